//! Reads a project as it was at a revision, by running `git`. It changes nothing in the repository.

use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::project::{CONFIG_FILE, Config, Format, Input, disk};
use crate::syntax::FileId;

/// The full name of the commit that a revision names.
pub fn commit(root: &Path, revision: &str) -> Result<String> {
    let shallow = ask(root, &["rev-parse", "--is-shallow-repository"], "")
        .with_context(|| format!("can't find the git repository of {}", root.display()))?;
    let found =
        git(root, &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")], "")?;
    if found.status.success() {
        return Ok(String::from_utf8(found.stdout)?.trim().to_owned());
    }
    if shallow.starts_with(b"true") {
        bail!(
            "there is no revision `{revision}` in this shallow clone; run `git fetch --unshallow`, or set \
             `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab"
        );
    }
    bail!("there is no revision `{revision}`; check its spelling, or get it with `git fetch`")
}

/// The files that `disk::list` would give if the commit were checked out.
pub fn inputs(root: &Path, commit: &str) -> Result<Vec<Input>> {
    let mut inputs = files(root, commit)?;
    let config = inputs.iter().find(|input| input.path == root.join(CONFIG_FILE));
    let excluded = disk::exclusions(root, config.and_then(|it| Config::read(FileId(0), &it.text).ok()).as_ref())?;
    let configs = inputs.iter().filter(|input| input.format == Format::Config);
    let inner: Vec<PathBuf> =
        configs.filter_map(|it| it.path.parent()).filter(|it| *it != root).map(Into::into).collect();
    inputs.retain(|Input { path, format, .. }| {
        let is_excluded = *format != Format::Config && excluded.matched_path_or_any_parents(path, false).is_ignore();
        !is_excluded && !inner.iter().any(|project| path.starts_with(project))
    });
    Ok(inputs)
}

/// The files of our formats below `folder`, in its submodules too, that are neither hidden nor ignored.
fn files(folder: &Path, commit: &str) -> Result<Vec<Input>> {
    let listing = String::from_utf8_lossy(&ask(folder, &["ls-tree", "-r", "-z", commit], "")?).into_owned();
    let (mut inputs, mut names) = (Vec::new(), Vec::new());
    for (about, name) in listing.split('\0').filter_map(|entry| entry.split_once('\t')) {
        match about.strip_prefix("160000 commit ") {
            _ if name.split('/').any(|part| part.starts_with('.')) => {}
            Some(commit) if folder.join(name).join(".git").exists() => inputs.extend(
                files(&folder.join(name), commit)
                    .with_context(|| format!("can't read the submodule {name}; run `git fetch` in it"))?,
            ),
            Some(_) => {}
            None => names.extend(Format::of(Path::new(name)).map(|format| (name, format))),
        }
    }
    let asked: String = names.iter().map(|(name, _)| format!("./{name}\0")).collect();
    let ignored = git(folder, &["check-ignore", "--no-index", "--stdin", "-z"], &asked)?.stdout;
    let ignored = String::from_utf8_lossy(&ignored);
    names.retain(|(name, _)| !ignored.split("\0").any(|it| it.strip_prefix("./") == Some(name)));
    if let Some((name, _)) = names.iter().find(|(name, _)| name.contains('\n')) {
        bail!("the revision has a file with a line break in its name, {name:?}");
    }
    let asked: String = names.iter().map(|(name, _)| format!("{commit}:./{name}\n")).collect();
    let mut answers = &ask(folder, &["cat-file", "--batch", "--follow-symlinks"], &asked)?[..];
    for (name, format) in names {
        let blob = next_blob(&mut answers).with_context(|| format!("can't read {name} at the revision"))?;
        inputs.extend(blob.map(|bytes| Input::decode(folder.join(name), format, bytes)));
    }
    Ok(inputs)
}

/// One answer of `cat-file --batch`; `None` for a link that leads to no file.
fn next_blob<'a>(answers: &mut &'a [u8]) -> Result<Option<&'a [u8]>> {
    let mut header = String::new();
    answers.read_line(&mut header)?;
    let mut fields = header.split_whitespace().rev();
    let size: usize = fields.next().and_then(|it| it.parse().ok()).context("git doesn't have it; run `git fetch`")?;
    let (blob, rest) = answers.split_at_checked(size + 1).context("git's answer is cut short")?;
    *answers = rest;
    let kind = fields.next();
    ensure!(kind != Some("symlink"), "it is a link out of the repository, so git doesn't know what it held");
    ensure!(!blob.starts_with(b"version https://git-lfs"), "it is kept in Git LFS, which `diff` doesn't read");
    Ok((kind == Some("blob")).then_some(&blob[..size]))
}

/// What a command prints that must succeed.
fn ask(folder: &Path, arguments: &[&str], input: &str) -> Result<Vec<u8>> {
    let output = git(folder, arguments, input)?;
    ensure!(output.status.success(), "git says: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(output.stdout)
}

fn git(folder: &Path, arguments: &[&str], input: &str) -> Result<Output> {
    let mut command = Command::new("git");
    // A hook sets these, and git would then take `folder` for the top of the repository.
    command.current_dir(folder).args(arguments).env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().context("can't run `git`, which `diff` needs; install it")?;
    let stdin = child.stdin.take();
    std::thread::scope(|scope| {
        // If git stops reading, its exit status says why.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        Ok(child.wait_with_output()?)
    })
}

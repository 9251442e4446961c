//! Sends diagnostics after every change, and tells the client to ask again for all else. Edits that come meanwhile
//! are taken together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::{Diagnostic, MessageType, Uri};

use super::capabilities::Abilities;
use super::convert::View;
use super::custom::DidRefresh;
use super::session::{Session, in_background};
use super::workspace::Workspace;
use crate::lint::{Problem, Severity};

/// For each lint and file.
const MOST_ERRORS: usize = 1000;
const MOST_WARNINGS: usize = 100;

type ByFile = BTreeMap<PathBuf, (Uri, Vec<Diagnostic>)>;

/// What the client has been told.
#[derive(Default)]
struct Told {
    workspace: Arc<Workspace>,
    by_project: BTreeMap<PathBuf, ByFile>,
}

pub async fn run(session: Arc<Session>, client: Client) {
    let mut told = Told::default();
    loop {
        session.changed.notified().await;
        let (workspace, abilities) = (session.workspace(), session.abilities());
        let mut by_project = BTreeMap::new();
        for root in workspace.projects.keys() {
            let found = match told.by_project.get(root).filter(|_| !has_changed(&told.workspace, &workspace, root)) {
                Some(found) => found.clone(),
                None => {
                    let (workspace, root) = (Arc::clone(&workspace), root.clone());
                    in_background(move || check(&workspace, &root, abilities)).await.unwrap_or_default()
                }
            };
            by_project.insert(root.clone(), found);
        }
        let old = std::mem::replace(&mut told, Told { workspace, by_project });
        for (uri, diagnostics, version) in news(&old, &told) {
            client.publish_diagnostics(uri, diagnostics, version).await;
        }
        for error in told.workspace.errors.iter().filter(|error| !old.workspace.errors.contains(error)) {
            client.show_message(MessageType::ERROR, format!("ontolens: {error}")).await;
        }
        if !revisions(&old.workspace).eq(revisions(&told.workspace)) {
            refresh(&client, abilities).await;
        }
        // Freeing a whole model must not hold up the replies.
        tokio::task::spawn_blocking(move || drop(old));
    }
}

fn revisions(workspace: &Workspace) -> impl Iterator<Item = u64> {
    workspace.projects.values().map(|project| project.changed_at)
}

fn has_changed(old: &Workspace, new: &Workspace, root: &Path) -> bool {
    let revision = |workspace: &Workspace| workspace.projects.get(root).map(|project| project.changed_at);
    revision(old) != revision(new)
}

fn check(workspace: &Workspace, root: &Path, abilities: Abilities) -> ByFile {
    let Some(view) = View::new(workspace, abilities, root) else { return ByFile::new() };
    let by_file = view.project.problems().iter().into_group_map_by(|problem| problem.diagnostic.place.file);
    let converted = by_file.into_iter().filter_map(|(file, problems)| {
        let path = view.snapshot.file(file).path.to_path_buf();
        let focus = workspace.documents.get(&path).map_or(0, |document| document.focus);
        Some((path, (view.uri(file)?, nearest(view, problems, focus))))
    });
    converted.collect()
}

/// A large ontology can have thousands of warnings, and sending them all would slow every keystroke. Of each lint,
/// those nearest the latest edit are sent, and the last of them says how many more there are.
fn nearest(view: View, problems: Vec<&Problem>, focus: u32) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (_, problems) in problems.into_iter().into_group_map_by(|problem| problem.diagnostic.code) {
        let most = if problems[0].severity == Severity::Error { MOST_ERRORS } else { MOST_WARNINGS };
        let distance = |(at, problem): &(usize, &&Problem)| (problem.diagnostic.place.span.line.abs_diff(focus), *at);
        let kept = problems.iter().enumerate().k_smallest_by_key(most, distance).sorted_by_key(|(at, _)| *at);
        found.extend(kept.map(|(_, problem)| view.diagnostic(problem)));
        if let Some(last) = found.last_mut().filter(|_| problems.len() > most) {
            last.message += &format!(" (and {} more like it, which `ontolens check` lists)", problems.len() - most);
        }
    }
    found.sort_by(|a, b| (a.range.start, &a.message).cmp(&(b.range.start, &b.message)));
    found
}

/// The documents that were opened or edited, and then the files whose diagnostics changed.
fn news(old: &Told, new: &Told) -> Vec<(Uri, Vec<Diagnostic>, Option<i32>)> {
    fn files(told: &Told) -> BTreeMap<&PathBuf, &(Uri, Vec<Diagnostic>)> {
        told.by_project.values().flatten().collect()
    }
    let (before, now, documents) = (files(old), files(new), &new.workspace.documents);
    let edited = documents.iter().filter(|(path, document)| {
        old.workspace.documents.get(*path).is_none_or(|old| old.changed_at != document.changed_at)
    });
    let differs = |path: &&PathBuf| before.get(path).map(|it| &it.1) != now.get(path).map(|it| &it.1);
    let paths = edited.map(|(path, _)| path).chain(now.keys().chain(before.keys()).copied().filter(differs));
    let message = |path: &PathBuf| {
        let document = documents.get(path);
        let uri = document.map(|it| &it.uri).or_else(|| Some(&now.get(path).or(before.get(path))?.0))?;
        Some((uri.clone(), now.get(path).map(|it| it.1.clone()).unwrap_or_default(), document.map(|it| it.version)))
    };
    paths.unique().filter_map(message).collect()
}

async fn refresh(client: &Client, abilities: Abilities) {
    if abilities.refresh_notifications {
        client.send_notification::<DidRefresh>(serde_json::Map::new()).await;
    }
    // These are requests, and a slow reply must not hold up the next diagnostics.
    let client = client.clone();
    tokio::spawn(async move {
        tokio::join!(
            async { abilities.refresh_lenses && client.code_lens_refresh().await.is_ok() },
            async { abilities.refresh_tokens && client.semantic_tokens_refresh().await.is_ok() },
            async { abilities.refresh_hints && client.inlay_hint_refresh().await.is_ok() },
        )
    });
}

//! The local files of OBO imports. Nothing is downloaded.

use std::path::{Path, PathBuf};

use quick_xml::events::{BytesStart, Event};
use ropey::Rope;

use super::disk::{self, Error};
use super::{Format, Input};
use crate::ontology::obo::Document;
use crate::syntax::FileId;

/// Where Protégé and ROBOT keep the local path of each address.
const CATALOG: &str = "catalog-v001.xml";

/// These files, and all that they import.
pub fn with_imports(mut inputs: Vec<Input>) -> Result<Vec<Input>, Error> {
    add_imports(&mut inputs, disk::read)?;
    Ok(inputs)
}

/// The same, for an editor, whose `read` knows of unsaved texts.
pub fn add_imports<E>(inputs: &mut Vec<Input>, mut read: impl FnMut(PathBuf) -> Result<Input, E>) -> Result<(), E> {
    let mut known: Vec<PathBuf> = inputs.iter().filter_map(|input| input.path.canonicalize().ok()).collect();
    let mut at = 0;
    while let Some(input) = inputs.get(at) {
        for path in imported(input) {
            if let Some(real) = path.canonicalize().ok().filter(|real| !known.contains(real)) {
                let is_plain = !path.components().any(|part| part == std::path::Component::ParentDir);
                inputs.push(read(if is_plain { path } else { real.clone() })?);
                known.push(real);
            }
        }
        at += 1;
    }
    Ok(())
}

fn imported(input: &Input) -> Vec<PathBuf> {
    let Some(folder) = input.path.parent().filter(|_| input.format == Format::Obo) else { return Vec::new() };
    let lines = input.text.lines().take_while(|line| line.get_byte(0) != Some(b'['));
    let header = Document::new(FileId(0), &lines.flat_map(|line| line.chunks()).collect::<Rope>());
    header.imports().filter_map(|address| locate(folder, &address.text())).collect()
}

/// An OWL import is taken from an OBO file of the same name.
fn locate(folder: &Path, address: &str) -> Option<PathBuf> {
    let local = catalogued(folder, address).unwrap_or_else(|| address.to_owned());
    let local = local.strip_prefix("file://").or_else(|| local.strip_prefix("file:")).unwrap_or(&local);
    let name = local.rsplit('/').next()?;
    let candidates = [folder.join(local), folder.join(name), folder.join("imports").join(name)];
    candidates.into_iter().map(|path| path.with_extension("obo")).find(|path| path.is_file())
}

fn catalogued(folder: &Path, address: &str) -> Option<String> {
    let catalog = std::fs::read_to_string(folder.join(CATALOG)).ok()?;
    let attribute = |tag: &BytesStart, name: &str| Some(tag.try_get_attribute(name).ok()??.value.to_string());
    let mut reader = quick_xml::Reader::from_str(&catalog);
    loop {
        match reader.read_event().ok()? {
            Event::Empty(tag) | Event::Start(tag) if attribute(&tag, "name").as_deref() == Some(address) => {
                return attribute(&tag, "uri");
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

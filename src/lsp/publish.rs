//! Sends diagnostics after every change, and tells the client to ask again for all else. Edits that come meanwhile
//! are taken together.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::{Diagnostic, MessageType, Uri};

use super::capabilities::Abilities;
use super::convert::View;
use super::custom::DidRefresh;
use super::session::{Session, in_background};
use super::workspace::Workspace;
use crate::lint;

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
    }
}

fn revisions(workspace: &Workspace) -> impl Iterator<Item = u64> {
    workspace.projects.values().map(|project| project.changed_at)
}

fn has_changed(old: &Workspace, new: &Workspace, root: &PathBuf) -> bool {
    let revision = |workspace: &Workspace| workspace.projects.get(root).map(|project| project.changed_at);
    revision(old) != revision(new)
}

fn check(workspace: &Workspace, root: &PathBuf, abilities: Abilities) -> ByFile {
    let view = View { workspace, abilities, snapshot: &workspace.projects[root].snapshot };
    let by_file = lint::check(view.snapshot).into_iter().into_group_map_by(|it| it.diagnostic.place.file);
    let converted = by_file.into_iter().filter_map(|(file, problems)| {
        let diagnostics = problems.iter().map(|problem| view.diagnostic(problem)).collect();
        Some((view.snapshot.file(file).path.to_path_buf(), (view.uri(file)?, diagnostics)))
    });
    converted.collect()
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

//! Routes each message to the workspace or to its handler.

use std::sync::Arc;

use serde_json::Value;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, ClientSocket, LanguageServer, LspService};

use super::capabilities::Abilities;
use super::convert::View;
use super::session::{Session, in_background};
use super::watch::Signal;
use super::workspace::{Workspace, path_of};
use super::{custom, requests};
use crate::ide;
use crate::syntax::FileId;

pub struct Server {
    client: Client,
    session: Arc<Session>,
}

pub fn service() -> (LspService<Server>, ClientSocket) {
    LspService::build(|client| Server { client, session: Arc::default() })
        .custom_method("ontolens/parse", Server::parse)
        .custom_method("ontolens/concepts", Server::concepts)
        .custom_method("ontolens/samples", Server::samples)
        .finish()
}

impl Server {
    async fn ask<T: Send + 'static>(&self, ask: impl FnOnce(&Workspace, Abilities) -> T + Send + 'static) -> Result<T> {
        let (workspace, abilities) = (self.session.workspace(), self.session.abilities());
        in_background(move || ask(&workspace, abilities)).await
    }

    async fn in_file<T: Send + 'static>(
        &self,
        document: TextDocumentIdentifier,
        ask: impl FnOnce(View, FileId) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.ask(move |workspace, abilities| {
            let (view, file) = View::of(workspace, abilities, &document.uri)?;
            ask(view, file)
        })
        .await
    }

    async fn at<T: Send + 'static>(
        &self,
        TextDocumentPositionParams { text_document, position }: TextDocumentPositionParams,
        ask: impl FnOnce(View, ide::Position) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.in_file(text_document, move |view, file| ask(view, view.cursor(file, position))).await
    }

    /// An edit after which other folders may need watching.
    fn rearrange(&self, edit: impl FnOnce(&mut Workspace)) {
        self.session.edit(edit);
        self.session.signal(Signal::DocumentsChanged);
    }

    async fn parse(&self, params: TextDocumentPositionParams) -> Result<Option<Value>> {
        self.at(params, custom::parse).await
    }

    async fn concepts(&self, scope: custom::Scope) -> Result<Vec<Value>> {
        self.ask(move |workspace, abilities| custom::concepts(workspace, abilities, &scope)).await
    }

    async fn samples(&self, scope: custom::Scope) -> Result<Vec<Value>> {
        self.ask(move |workspace, abilities| custom::samples(workspace, abilities, &scope)).await
    }
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let abilities = Abilities::of(&params);
        #[expect(deprecated, reason = "older clients send nothing else")]
        let folders = match params.workspace_folders {
            Some(folders) => folders.into_iter().map(|folder| folder.uri).collect(),
            None => Vec::from_iter(params.root_uri),
        };
        self.session.edit(|workspace| {
            workspace.encoding = abilities.encoding;
            workspace.folders = folders.iter().map(path_of).filter(|path| path.is_absolute()).collect();
        });
        self.session.start(self.client.clone(), abilities);
        Ok(InitializeResult {
            capabilities: abilities.offer(),
            server_info: Some(ServerInfo { name: "ontolens".into(), version: Some(env!("CARGO_PKG_VERSION").into()) }),
            offset_encoding: None,
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.rearrange(Workspace::discover);
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.rearrange(|workspace| workspace.open(params.text_document));
    }

    async fn did_change(
        &self,
        DidChangeTextDocumentParams { text_document, content_changes }: DidChangeTextDocumentParams,
    ) {
        self.session.edit(|workspace| workspace.change(&text_document.uri, text_document.version, &content_changes));
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.rearrange(Workspace::reload);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.rearrange(|workspace| workspace.close(&params.text_document.uri));
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.rearrange(Workspace::discover);
    }

    async fn did_change_workspace_folders(
        &self,
        DidChangeWorkspaceFoldersParams { event }: DidChangeWorkspaceFoldersParams,
    ) {
        self.rearrange(|workspace| {
            event.removed.iter().for_each(|folder| _ = workspace.folders.remove(&path_of(&folder.uri)));
            workspace.folders.extend(event.added.iter().map(|it| path_of(&it.uri)).filter(|it| it.is_absolute()));
            workspace.discover();
        });
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.in_file(params.text_document, requests::code_lenses).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.at(params.text_document_position, requests::completion).await
    }
}

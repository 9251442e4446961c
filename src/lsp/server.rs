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
use super::{custom, requests, symbols, transport};
use crate::ide;
use crate::syntax::FileId;

pub struct Server {
    client: Client,
    session: Arc<Session>,
}

pub fn service() -> (LspService<Server>, ClientSocket) {
    LspService::build(|client| Server { client, session: Arc::default() })
        .custom_method("ontolens/parse", Server::parse)
        .custom_method("ontolens/countedSamples", Server::counted_samples)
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

    async fn counted_samples(&self, params: TextDocumentPositionParams) -> Result<Option<Vec<Location>>> {
        self.at(params, custom::counted_samples).await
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
        self.in_file(params.text_document, requests::code_lenses).await?.into_iter().for_each(transport::reply_with);
        Ok(None)
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.at(params.text_document_position, requests::completion).await
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.at(params.text_document_position_params, requests::hover).await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        self.at(params.text_document_position_params, requests::definition).await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let with_declaration = params.context.include_declaration;
        let find = move |view: View, at| Some(view.locations(&ide::references(view.snapshot, at, with_declaration)));
        self.at(params.text_document_position, find).await
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at(params.text_document_position_params, requests::highlights).await
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        self.at(params, requests::prepare_rename).await?.transpose()
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let rename = move |view: View, at| Some(requests::rename(view, at, &params.new_name));
        self.at(params.text_document_position, rename).await?.transpose()
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let (range, only) = (params.range, params.context.only);
        self.in_file(params.text_document, move |view, file| {
            Some(requests::code_actions(view, file, range, only.as_deref()))
        })
        .await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.in_file(params.text_document, requests::formatting).await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.in_file(params.text_document, requests::folding_ranges).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.in_file(params.text_document, move |view, file| Some(requests::inlay_hints(view, file, params.range)))
            .await
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
        self.in_file(params.text_document, requests::semantic_tokens).await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.in_file(params.text_document, symbols::in_document).await
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        self.ask(move |workspace, abilities| Some(symbols::in_workspace(workspace, abilities, &params.query))).await
    }

    async fn prepare_type_hierarchy(
        &self,
        params: TypeHierarchyPrepareParams,
    ) -> Result<Option<Vec<TypeHierarchyItem>>> {
        self.at(params.text_document_position_params, symbols::prepare_hierarchy).await
    }

    async fn supertypes(&self, params: TypeHierarchySupertypesParams) -> Result<Option<Vec<TypeHierarchyItem>>> {
        self.ask(move |workspace, abilities| symbols::related(workspace, abilities, &params.item, ide::broader)).await
    }

    async fn subtypes(&self, params: TypeHierarchySubtypesParams) -> Result<Option<Vec<TypeHierarchyItem>>> {
        self.ask(move |workspace, abilities| symbols::related(workspace, abilities, &params.item, ide::narrower)).await
    }
}

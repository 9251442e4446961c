//! What the client can do, and what the server offers.

use serde_json::{Value, json};
use tower_lsp_server::ls_types::{InitializeParams, ServerCapabilities};

use super::buffer::Encoding;
use super::requests::TOKEN_TYPES;

/// All of them are optional.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub encoding: Encoding,
    pub snippets: bool,
    pub markdown: bool,
    pub nested_symbols: bool,
    pub refresh_lenses: bool,
    pub refresh_tokens: bool,
    pub refresh_hints: bool,
    pub refresh_notifications: bool,
}

impl Abilities {
    pub fn of(params: &InitializeParams) -> Self {
        let stated = json!(params.capabilities);
        let has = |pointer: &str| stated.pointer(pointer).is_some_and(|it| it == true);
        let lists = |pointer: &str, item: &str| {
            stated.pointer(pointer).and_then(Value::as_array).is_some_and(|items| items.iter().any(|it| it == item))
        };
        let options = params.initialization_options.as_ref();
        Self {
            encoding: if lists("/general/positionEncodings", "utf-8") { Encoding::Utf8 } else { Encoding::Utf16 },
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            markdown: lists("/textDocument/hover/contentFormat", "markdown"),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            refresh_lenses: has("/workspace/codeLens/refreshSupport"),
            refresh_tokens: has("/workspace/semanticTokens/refreshSupport"),
            refresh_hints: has("/workspace/inlayHint/refreshSupport"),
            refresh_notifications: options.is_some_and(|options| options["refreshNotifications"] == true),
        }
    }

    pub fn offer(self) -> ServerCapabilities {
        let offer = json!({
            "positionEncoding": if self.encoding == Encoding::Utf8 { "utf-8" } else { "utf-16" },
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            "completionProvider": { "triggerCharacters": ["/", ":", "|", "=", "<"] },
            "codeLensProvider": {},
            "codeActionProvider": true,
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "foldingRangeProvider": true,
            "documentFormattingProvider": true,
            "inlayHintProvider": true,
            "semanticTokensProvider": { "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": [] }, "full": true },
        });
        serde_json::from_value(offer).expect("these are the protocol's names")
    }
}

/// Adds to the result of `initialize` the one capability for which `ls-types` has no field.
pub fn with_type_hierarchy(mut result: Value) -> Value {
    result["capabilities"]["typeHierarchyProvider"] = true.into();
    result
}

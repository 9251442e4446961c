import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Position } from 'vscode-languageclient';

import { toLocation, toPosition, toRange } from './convert';
import type { Parse } from './protocol';
import { isServed, type Server } from './server';
import type { FromPanel, ToPanel } from './webview/messages';

const VIEW = 'ontolens.parse';

/**
 * The panel that draws the sample under the cursor. When the cursor leaves the samples it keeps the last one, so that
 * the user can mend the ontology and watch the arcs change.
 */
export class ParsePanel implements vscode.WebviewViewProvider {
  private view?: vscode.WebviewView;
  private shown?: { uri: string; position: Position; parse: Parse };
  private updates = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(
      vscode.window.registerWebviewViewProvider(VIEW, this),
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
      vscode.window.onDidChangeTextEditorSelection(() => this.update()),
      vscode.workspace.onDidChangeTextDocument(change => this.followEdit(change)),
      server.onDidChange(30, () => this.update()),
    );
  }

  /** Opens the panel, and moves the cursor to `place` if one is given. */
  async show(place?: { uri: string; position: Position }): Promise<void> {
    if (place) await select(new vscode.Location(vscode.Uri.parse(place.uri), toPosition(place.position)));
    await vscode.commands.executeCommand(`${VIEW}.focus`, { preserveFocus: true });
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    const root = this.context.extensionUri;
    const localResourceRoots = ['dist', 'media'].map(folder => vscode.Uri.joinPath(root, folder));
    view.webview.options = { enableScripts: true, localResourceRoots };
    view.webview.html = page(view.webview, root);
    view.webview.onDidReceiveMessage(async (message: FromPanel) => {
      const term = message.type === 'select' ? this.shown?.parse.terms[message.term] : undefined;
      if (this.shown && term) await select(toLocation({ uri: this.shown.uri, range: term.range }));
      this.update();
    });
    view.onDidDispose(() => (this.view = undefined));
  }

  /** One update at a time, so that a slow answer never replaces a newer one. A failed one leaves the last picture. */
  private update(): void {
    this.updates = this.updates.then(() => this.redraw()).catch(console.error);
  }

  private async redraw(): Promise<void> {
    if (!this.view?.visible) return;
    this.shown = (await this.parseAt(cursor())) ?? (await this.parseAt(this.shown));
    const message: ToPanel = this.shown ? { parse: this.shown.parse, current: currentTerm(this.shown) } : {};
    await this.view.webview.postMessage(message);
  }

  private async parseAt(place?: { uri: string; position: Position }): Promise<typeof this.shown> {
    if (!place) return undefined;
    const { uri, position } = place;
    const parse = await this.server.request('ontolens/parse', { textDocument: { uri }, position });
    return parse ? { uri, position, parse } : undefined;
  }

  /** Keeps to the same sample when lines are added or removed above it. */
  private followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (document.uri.toString() !== this.shown?.uri) return;
    let { line } = this.shown.position;
    for (const { range, text } of contentChanges) {
      const isAbove = range.end.isBeforeOrEqual(new vscode.Position(line, 0));
      if (isAbove) line += text.split('\n').length - 1 - (range.end.line - range.start.line);
    }
    this.shown.position = { line, character: this.shown.position.character };
  }
}

function cursor(): { uri: string; position: Position } | undefined {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !isServed(editor.document)) return undefined;
  const { line, character } = editor.selection.start;
  return { uri: editor.document.uri.toString(), position: { line, character } };
}

/** The last term that holds the position: between two that touch, the cursor is on the second. */
function currentTerm({ parse, position }: { parse: Parse; position: Position }): number {
  return parse.terms.findLastIndex(({ range }) => toRange(range).contains(toPosition(position)));
}

async function select({ uri, range }: vscode.Location): Promise<void> {
  const showsIt = (editor?: vscode.TextEditor) => editor?.document.uri.toString() === uri.toString();
  const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(showsIt);
  await vscode.window.showTextDocument(uri, { selection: range, viewColumn: editor?.viewColumn });
}

/** The page holds no text of the user's: that comes in messages, and is put in as text nodes. */
function page(webview: vscode.Webview, root: vscode.Uri): string {
  const address = (path: string) => webview.asWebviewUri(vscode.Uri.joinPath(root, path)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <link rel="stylesheet" href="${address('media/panel.css')}">
      </head>
      <body>
        <div id="diagram"></div>
        <div id="notes"></div>
        <script nonce="${nonce}" src="${address('dist/panel.js')}"></script>
      </body>
    </html>`;
}

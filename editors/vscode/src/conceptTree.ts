import * as vscode from 'vscode';

import { toLocation } from './convert';
import type { Concept } from './protocol';
import { isServed, type Server } from './server';

/** A concept at one of its places: the ontology is a graph, so it may have several. */
interface Node {
  concept: Concept;
  /** The ids from the top down, which keep the node expanded across edits. */
  path: string[];
}

const ICONS: Partial<Record<string, string>> = {
  group: 'folder',
  symptom: 'symbol-class',
  factor: 'symbol-event',
  disease: 'symbol-class',
  characteristic: 'symbol-field',
  values: 'symbol-enum',
  value: 'symbol-enum-member',
  normal: 'check',
};

/** The ontology of the file that was last edited. */
export class ConceptTree implements vscode.TreeDataProvider<Node> {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private textDocument?: { uri: string };

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    this.follow(vscode.window.activeTextEditor);
    context.subscriptions.push(
      this.changes,
      vscode.window.createTreeView('ontolens.concepts', { treeDataProvider: this, showCollapseAll: true }),
      vscode.window.onDidChangeActiveTextEditor(editor => this.follow(editor)),
      server.onDidChange(300, () => this.changes.fire(undefined)),
    );
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    const params = { textDocument: this.textDocument, parent: parent?.concept.id };
    const concepts = (await this.server.request('ontolens/concepts', params)) ?? [];
    return concepts.map(concept => ({ concept, path: [...(parent?.path ?? []), concept.id] }));
  }

  getTreeItem({ concept, path }: Node): vscode.TreeItem {
    const { Collapsed, None } = vscode.TreeItemCollapsibleState;
    const item = new vscode.TreeItem(concept.name, concept.hasChildren ? Collapsed : None);
    item.id = JSON.stringify(path);
    item.description = concept.detail;
    item.tooltip = [`${concept.kind} ${concept.name}`, concept.detail].join('\n').trim();
    item.iconPath = new vscode.ThemeIcon(ICONS[concept.kind] ?? 'symbol-class');
    if (concept.location) {
      const { uri, range } = toLocation(concept.location);
      item.command = {
        title: 'Open',
        command: 'vscode.open',
        arguments: [uri, { selection: range, preserveFocus: true }],
      };
    }
    return item;
  }

  private follow(editor?: vscode.TextEditor): void {
    if (!editor || !isServed(editor.document)) return;
    this.textDocument = { uri: editor.document.uri.toString() };
    this.changes.fire(undefined);
  }
}

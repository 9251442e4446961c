import * as vscode from 'vscode';
import type { Position } from 'vscode-languageclient';

import { ConceptTree } from './conceptTree';
import { toLocation, toPosition } from './convert';
import { createProject } from './createProject';
import { ParsePanel } from './parsePanel';
import { SampleTests } from './sampleTests';
import { Server } from './server';

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = (running = new Server(context));
  const panel = new ParsePanel(context, server);
  new ConceptTree(context, server);
  new SampleTests(context, server);
  context.subscriptions.push(
    vscode.commands.registerCommand('ontolens.showParse', (uri?: unknown, line?: number, character?: number) =>
      // A lens passes its place. A menu passes only the file, and means the cursor.
      panel.show(
        typeof uri === 'string' && line !== undefined
          ? { uri, position: { line, character: character ?? 0 } }
          : undefined,
      ),
    ),
    vscode.commands.registerCommand('ontolens.showSamples', (uri: string, line: number, character: number) =>
      showSamples(server, uri, { line, character }),
    ),
    vscode.commands.registerCommand('ontolens.createProject', () => createProject(context)),
    vscode.commands.registerCommand('ontolens.restart', () => server.restart()),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

async function showSamples(server: Server, uri: string, position: Position): Promise<void> {
  const locations = (await server.request('ontolens/countedSamples', { textDocument: { uri }, position })) ?? [];
  const place = [vscode.Uri.parse(uri), toPosition(position)];
  await vscode.commands.executeCommand('editor.action.showReferences', ...place, locations.map(toLocation));
}

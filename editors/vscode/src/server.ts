import * as vscode from 'vscode';
import { LanguageClient, State } from 'vscode-languageclient/node';

import { findProgram, SETTING } from './program';
import type { Requests } from './protocol';

/** Not other schemes: the old side of a git diff is no part of the project. */
const DOCUMENTS = ['ontolens', 'ontolens-samples', 'obo'].flatMap(language => [
  { language, scheme: 'file' },
  { language, scheme: 'untitled' },
]);

export function isServed(document: vscode.TextDocument): boolean {
  return vscode.languages.match(DOCUMENTS, document) > 0;
}

/** The language server, across restarts. */
export class Server {
  private readonly changes = new vscode.EventEmitter<void>();
  private readonly output = vscode.window.createOutputChannel('ontolens');
  private client?: LanguageClient;
  private restarts = Promise.resolve();

  constructor(private readonly context: vscode.ExtensionContext) {
    const watcher = vscode.workspace.onDidChangeConfiguration(async change => {
      if (change.affectsConfiguration(SETTING)) await this.restart();
    });
    context.subscriptions.push(this.changes, this.output, watcher);
  }

  /** Calls `listener` once the projects have stopped changing for `delay` milliseconds. */
  onDidChange(delay: number, listener: () => unknown): vscode.Disposable {
    let timer: NodeJS.Timeout | undefined;
    const subscription = this.changes.event(() => {
      clearTimeout(timer);
      timer = setTimeout(listener, delay);
    });
    return new vscode.Disposable(() => {
      clearTimeout(timer);
      subscription.dispose();
    });
  }

  /** Gives nothing while no server runs; `onDidChange` tells when one has started. */
  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result'] | undefined> {
    return this.client?.isRunning() ? this.client.sendRequest(method, params) : undefined;
  }

  /** Restarts wait for each other, so that two never leave two servers. */
  restart(): Promise<void> {
    this.restarts = this.restarts.then(async () => {
      await this.stop();
      await this.start();
    });
    return this.restarts;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => this.output.appendLine(String(error)));
  }

  private async start(): Promise<void> {
    const command = await findProgram(this.context);
    if (!command) return;
    const client = new LanguageClient(
      'ontolens',
      { command, args: ['lsp'] },
      {
        documentSelector: DOCUMENTS,
        outputChannel: this.output,
        initializationOptions: { refreshNotifications: true },
      },
    );
    client.onNotification('ontolens/didRefresh', () => this.changes.fire());
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Starting) this.changes.fire();
    });
    this.client = client;
    // The client shows the user why it could not start.
    await client.start().catch((error: unknown) => this.output.appendLine(String(error)));
  }
}

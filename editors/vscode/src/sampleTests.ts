import * as vscode from 'vscode';

import { toLocation, toRange } from './convert';
import type { Sample } from './protocol';
import type { Server } from './server';

/** The samples in the Test Explorer, under their files. The server has already parsed them, so a run only reports. */
export class SampleTests {
  private readonly controller = vscode.tests.createTestController('ontolens', 'ontolens samples');

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    const profile = this.controller.createRunProfile('Check', vscode.TestRunProfileKind.Run, (request, cancellation) =>
      this.start(request, cancellation),
    );
    profile.supportsContinuousRun = true;
    context.subscriptions.push(
      this.controller,
      server.onDidChange(300, async () => {
        this.controller.invalidateTestResults();
        await this.discover();
      }),
    );
  }

  private async start(request: vscode.TestRunRequest, cancellation: vscode.CancellationToken): Promise<void> {
    if (!request.continuous) return this.run(request);
    // With the same request, VS Code would add every rerun to the first run's results.
    const rerun = () => this.run(new vscode.TestRunRequest(request.include, request.exclude, request.profile, true));
    const watcher = this.server.onDidChange(500, rerun);
    cancellation.onCancellationRequested(() => void watcher.dispose());
    return rerun();
  }

  private async run(request: vscode.TestRunRequest): Promise<void> {
    const samples = await this.discover();
    const run = this.controller.createTestRun(request, undefined, !request.continuous);
    const counts = { passed: 0, failed: 0, unchecked: 0 };
    for (const [item, sample] of samples) {
      const isAmong = (items: readonly vscode.TestItem[]) =>
        items.some(({ id }) => id === item.id || id === item.parent?.id);
      if ((request.include && !isAmong(request.include)) || isAmong(request.exclude ?? [])) continue;
      if (sample.state === 'passed') run.passed(item);
      else if (sample.state === 'failed') run.failed(item, failure(sample));
      else run.skipped(item);
      counts[sample.state] += 1;
    }
    run.appendOutput(`${counts.passed} as expected, ${counts.failed} not, ${counts.unchecked} with no expectation\r\n`);
    run.end();
  }

  /** Brings the items up to date. Those that remain are kept, and with them their results. */
  private async discover(): Promise<Map<vscode.TestItem, Sample>> {
    const found = new Map<vscode.TestItem, Sample>();
    const files = new Map<vscode.TestItem, vscode.TestItem[]>();
    const ids = new Set<string>();
    for (const sample of (await this.server.request('ontolens/samples', {})) ?? []) {
      const uri = vscode.Uri.parse(sample.uri);
      const file = this.item(this.controller.items, sample.uri, vscode.workspace.asRelativePath(uri), uri);
      // By text, so that a result stays with its sample when lines are added above.
      let id = `${sample.uri} ${sample.text}`;
      if (ids.has(id)) id += ` ${sample.range.start.line}`;
      ids.add(id);
      const item = this.item(file.children, id, sample.text, uri);
      item.range = toRange(sample.range);
      item.description = sample.state === 'unchecked' ? 'no expectation' : undefined;
      found.set(item, sample);
      const siblings = files.get(file) ?? [];
      siblings.push(item);
      files.set(file, siblings);
    }
    for (const [file, items] of files) file.children.replace(items);
    this.controller.items.replace([...files.keys()]);
    return found;
  }

  private item(among: vscode.TestItemCollection, id: string, text: string, uri: vscode.Uri): vscode.TestItem {
    // VS Code would draw `$(name)` as an icon.
    const item = among.get(id) ?? this.controller.createTestItem(id, text.replace(/\$\([\w~-]+\)/g, '\\$&'), uri);
    among.add(item);
    return item;
  }
}

function failure(sample: Sample): vscode.TestMessage {
  const message = vscode.TestMessage.diff(sample.differences.join('\n'), sample.expected ?? '', sample.actual);
  message.location = toLocation(sample);
  return message;
}

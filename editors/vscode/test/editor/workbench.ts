/** A real VS Code (code-server in Chromium) with a clean profile, into which ontolens.vsix is installed. */

import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { type BrowserContextOptions, chromium, type FrameLocator, type Locator, type Page } from 'playwright-core';
import which from 'which';

/** Only a failure waits this long. */
const PATIENCE = 180_000;

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.editor.enablePreview': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.reduceMotion': 'on',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  // Or what a typed line break does would depend on how soon the server had answered.
  'editor.acceptSuggestionOnEnter': 'off',
  'files.autoSave': 'off',
  'git.enabled': false,
};

export class Workbench {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  get panel(): FrameLocator {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  lens(title: RegExp): Locator {
    return this.page.locator('.codelens-decoration a', { hasText: title }).filter({ visible: true }).first();
  }

  row(name: string | RegExp): Locator {
    return this.page.locator('.sidebar .monaco-list-row', { hasText: name }).first();
  }

  async expand(name: string): Promise<void> {
    await this.row(name).locator('.monaco-tl-twistie.collapsed').click();
  }

  async open(file: string): Promise<void> {
    await this.pick(file, file, this.page.locator(`.monaco-editor.focused[data-uri$="/${file}"]`));
  }

  /** Runs a command that does no harm if it is run twice, until `outcome` shows. */
  async run(command: string, outcome: Locator): Promise<void> {
    await this.pick(`>${command}`, command, outcome);
  }

  /** Puts the cursor at a line and column, from 1; without a column, at the line's end. */
  async goTo(line: number, column = 999): Promise<void> {
    const position = this.page.locator('.statusbar-item', { hasText: `Ln ${line},` });
    await this.pick(`:${line}:${column}`, `line ${line}`, position);
  }

  /** Presses `key` until `outcome` shows: a menu that opens before the server has caught up stays as it opened. */
  async pressUntil(key: string, outcome: Locator): Promise<void> {
    await retry(async timeout => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press(key);
      await outcome.waitFor({ timeout });
    });
  }

  /** The outcome is part of each attempt: the list may refill under the click, or an earlier action take the focus. */
  private async pick(query: string, label: string, outcome: Locator): Promise<void> {
    const widget = this.page.locator('.quick-input-widget');
    await retry(async timeout => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('F1');
      await widget.locator('input[type=text]').fill(query, { timeout });
      await widget.locator('.monaco-list-row', { hasText: label }).first().click({ timeout });
      await widget.waitFor({ state: 'hidden', timeout });
      await outcome.waitFor({ timeout });
    });
  }
}

async function retry(attempt: (timeout: number) => Promise<void>): Promise<void> {
  for (let timeout = PATIENCE / 32; timeout < PATIENCE; timeout *= 2) {
    try {
      await attempt(timeout);
      return;
    } catch {
      // The next attempt waits longer, and the last one reports.
    }
  }
  await attempt(PATIENCE);
}

/** Opens a copy of `project`, runs `session`, and leaves no process or file behind. */
export async function withWorkbench(
  project: string,
  session: (workbench: Workbench) => Promise<void>,
  screen: BrowserContextOptions = {},
): Promise<void> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'ontolens-vscode-')));
  const folder = join(home, 'complaints');
  cpSync(project, folder, { recursive: true });
  mkdirSync(join(home, 'data/User'), { recursive: true });
  writeFileSync(join(home, 'data/User/settings.json'), JSON.stringify(SETTINGS));

  const password = randomUUID();
  const env = {
    ...process.env,
    // It runs on the first `node` on PATH, and with another version than its own no extension starts.
    PATH: [dirname(which.sync('code-server')), process.env.PATH].join(delimiter),
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    EXTENSIONS_GALLERY: '{}',
    PASSWORD: password,
  };
  const profile = ['--user-data-dir', join(home, 'data'), '--extensions-dir', join(home, 'extensions')];
  execFileSync('code-server', [...profile, '--install-extension', 'ontolens.vsix'], { env });
  const disabled = ['telemetry', 'update-check', 'workspace-trust', 'proxy'].map(feature => `--disable-${feature}`);
  const flags = [...profile, ...disabled, '--bind-addr', '127.0.0.1:0'];
  const server = spawn('code-server', flags, { env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  // The whole group: it has started an extension host, and that a language server.
  const stop = () => server.pid && server.exitCode === null && process.kill(-server.pid, 'SIGKILL');
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, stop);
  try {
    const address = await addressIn(server.stdout);
    server.stdout.resume();
    await inBrowser(screen, async page => {
      await page.request.post(`${address}login`, { form: { password } });
      await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
      await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
      await session(new Workbench(page, folder));
    });
  } finally {
    stop();
    await exited;
    rmSync(home, { recursive: true, maxRetries: 10 });
  }
}

async function addressIn(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error('code-server ended before it listened');
}

async function inBrowser(screen: BrowserContextOptions, session: (page: Page) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({ executablePath: which.sync('chromium'), args: ['--disable-gpu'] });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...screen });
    page.setDefaultTimeout(PATIENCE);
    await session(page).catch(async (error: unknown) => {
      const path = join(tmpdir(), 'ontolens-vscode-failure.png');
      await page.screenshot({ path });
      throw new Error(`The screen is in ${path}`, { cause: error });
    });
  } finally {
    await browser.close();
  }
}

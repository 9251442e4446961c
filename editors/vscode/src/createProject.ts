import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as vscode from 'vscode';

import { findProgram } from './program';

const LANGUAGES = [
  { label: 'English', code: 'en' },
  { label: 'Русский', code: 'ru' },
  { label: 'Deutsch', code: 'de' },
];

/** Runs `ontolens init` in a folder that the user picks, and opens its samples. */
export async function createProject(context: vscode.ExtensionContext): Promise<void> {
  const program = await findProgram(context);
  if (!program) return;
  const language = await vscode.window.showQuickPick(LANGUAGES, { title: 'The language of your texts' });
  if (!language) return;
  const [folder] =
    (await vscode.window.showOpenDialog({
      title: 'A folder for the project',
      openLabel: 'Create Project Here',
      defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
      canSelectFiles: false,
      canSelectFolders: true,
    })) ?? [];
  if (!folder) return;
  await promisify(execFile)(program, ['init', '--lang', language.code, folder.fsPath]);
  const files = await vscode.workspace.fs.readDirectory(folder);
  const samples = files.find(([name]) => name.endsWith('.samples'));
  if (samples) await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, samples[0]));
}

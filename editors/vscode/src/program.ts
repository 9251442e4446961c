import * as os from 'node:os';
import * as path from 'node:path';
import * as vscode from 'vscode';
import which from 'which';

export const SETTING = 'ontolens.server.path';

/** The `ontolens` program: the setting's, or else the extension's own, or else the one on PATH. Says so if none. */
export async function findProgram(context: vscode.ExtensionContext): Promise<string | undefined> {
  const chosen = vscode.workspace.getConfiguration().get(SETTING, '').trim();
  const candidates = chosen ? [expand(chosen)] : [context.asAbsolutePath(path.join('server', 'ontolens')), 'ontolens'];
  for (const candidate of candidates) {
    const program = await which(candidate, { nothrow: true });
    if (program) return program;
  }
  void offerSetting(
    chosen
      ? `There is no program at ${chosen}. Correct the setting ${SETTING}, or clear it.`
      : 'This copy of the extension has no ontolens program, and there is none on PATH. Install the .vsix for your ' +
          'system from the ontolens releases, or say where the program is.',
  );
  return undefined;
}

async function offerSetting(problem: string): Promise<void> {
  if (await vscode.window.showErrorMessage(problem, 'Open Setting')) {
    await vscode.commands.executeCommand('workbench.action.openSettings', SETTING);
  }
}

function expand(chosen: string): string {
  const isBareName = path.basename(chosen) === chosen;
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
  return isBareName ? chosen : path.resolve(folder, chosen.replace(/^~(?=[/\\])/, os.homedir));
}

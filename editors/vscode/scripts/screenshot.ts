/** Takes docs/images/vscode.png: the English pack in a real VS Code, with the packaged extension. */

import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { withWorkbench, type Workbench } from '../test/editor/workbench';

const SAMPLES = `> Severe pain in lumbar and dorsal spine, worse on walking, no fever

> c/o chest pain radiating to the left arm for 2 days. Denies SOB.

> Throbing headache 7/10 since yesterday, feels wonky

> Mother has migraine. Possible concussion.

> Tingling in both feet at night
  Paresthesia
    Localization: Foot
      Bilateral
    Timing: Night
`;

const SETTINGS = {
  'workbench.colorTheme': 'Dark Modern',
  'breadcrumbs.enabled': false,
  'editor.occurrencesHighlight': 'off',
  'editor.lightbulb.enabled': 'off',
  'editor.inlayHints.enabled': 'off',
  'testing.gutterEnabled': false,
};

async function photograph(workbench: Workbench): Promise<void> {
  const { page, panel } = workbench;
  await workbench.open('clinic.samples');
  await workbench.lens(/Lumbar spine/).click();
  await panel.locator('.arc').first().waitFor();
  await workbench.run('ontolens: Focus on Ontology View', workbench.row('Complaints'));
  await workbench.expand('Complaints');
  await workbench.open('clinic.samples');
  await workbench.goTo(1, 19);
  await panel.locator('.term.current', { hasText: 'lumbar' }).waitFor();
  const sash = await page.locator('.part.panel').boundingBox();
  if (!sash) throw new Error('the panel is hidden');
  await page.mouse.move(sash.x + sash.width / 2, sash.y);
  await page.mouse.down();
  await page.mouse.move(sash.x + sash.width / 2, sash.y - 110);
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(2000);
  await page.screenshot({ path: '../../docs/images/vscode.png' });
}

const project = mkdtempSync(join(tmpdir(), 'ontolens-screenshot-'));
cpSync('../../rules/en', project, { recursive: true });
mkdirSync(join(project, '.vscode'));
writeFileSync(join(project, '.vscode/settings.json'), JSON.stringify(SETTINGS));
writeFileSync(join(project, 'clinic.samples'), SAMPLES);
void withWorkbench(project, photograph, { deviceScaleFactor: 1.5 }).finally(() => rmSync(project, { recursive: true }));

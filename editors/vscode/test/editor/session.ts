/** One session in a real VS Code, step by step, as a user would have it. */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { withWorkbench } from './workbench';

test('VS Code', context =>
  withWorkbench('../fixture', async workbench => {
    const { page, panel } = workbench;
    const { keyboard } = page;
    const errors = page.locator('.editor-instance .squiggly-error').first();
    const passed = (count: string) => page.locator('.sidebar .result-summary', { hasText: count });
    const suggestion = (text: string) => page.locator('.suggest-widget .monaco-list-row', { hasText: text }).first();

    /** Each step builds on the last, so the first failure ends the session. */
    const step = async (title: string, body: () => Promise<void>) => {
      let outcome: Promise<void> | undefined;
      await context.test(title, () => (outcome = body()));
      await outcome;
    };

    await step('a lens gives the finding and its value', async () => {
      await workbench.open('complaints.samples');
      await workbench.lens(/Pain.*Knee/).waitFor();
    });

    await step('a failed expectation is a diagnostic', () => errors.waitFor());

    await step('a lens opens the panel, which draws the arcs', async () => {
      await workbench.lens(/Pain.*Knee/).click();
      await panel.locator('.term.value', { hasText: 'knee' }).waitFor();
      await panel.locator('.arc text', { hasText: /site|Localization/ }).waitFor();
    });

    await step('the panel follows the cursor, and markup in a sample stays text', async () => {
      await workbench.goTo(10, 1);
      await panel.locator('.term', { hasText: 'onerror' }).first().waitFor();
      assert.equal(await panel.locator('img').count(), 0);
    });

    await step('samples run as tests', async () => {
      await workbench.run('Testing: Focus on Test Explorer View', workbench.row('complaints.samples'));
      await workbench.expand('complaints.samples');
      await workbench.run('Test: Run All Tests', passed('1/2'));
      await page.locator('.sidebar [aria-label*="Soreness in the shoulder (Failed)"]').waitFor();
    });

    await step('the tree leads to a declaration', async () => {
      await workbench.run('ontolens: Focus on Ontology View', workbench.row('Body'));
      await workbench.expand('Body');
      await workbench.row('Shoulder').click();
      await page.locator('.tab.active', { hasText: 'complaints.onto' }).waitFor();
      await page.locator('.monaco-editor[data-uri$="/complaints.onto"] .view-line', { hasText: 'Shoulder' }).waitFor();
    });

    await step('an unsaved synonym changes the arcs, the lens and the diagnostic of another file', async () => {
      await workbench.open('complaints.samples');
      await workbench.goTo(6, 4);
      await workbench.run('ontolens: Show Parse', panel.locator('.term.unknown', { hasText: 'Soreness' }));
      await workbench.open('complaints.onto');
      await workbench.goTo(11);
      await keyboard.type(' | soreness');
      await panel.locator('.term.finding', { hasText: 'Soreness' }).waitFor();
      await workbench.open('complaints.samples');
      await workbench.lens(/^Pain.*Shoulder/).waitFor();
      await errors.waitFor({ state: 'detached' });
    });

    await step('a continuous run follows the edits', async () => {
      await workbench.run('Testing: Focus on Test Explorer View', passed('1/2'));
      await workbench.run('Test: Start Continuous Run', passed('2/2'));
      await workbench.open('complaints.samples');
      await workbench.goTo(1);
      await keyboard.type(', knee ache');
      await passed('1/2').waitFor();
    });

    await step('a quick fix accepts the parse', async () => {
      await workbench.open('complaints.samples');
      await workbench.goTo(1, 3);
      await errors.waitFor();
      const accept = page.locator('.action-widget .monaco-list-row', { hasText: 'Accept' }).first();
      await workbench.pressUntil('Control+.', accept);
      // The menu ignores the mouse until it has moved, and Playwright would wait for that for ever.
      await accept.hover({ force: true });
      await accept.click();
      await errors.waitFor({ state: 'detached' });
    });

    await step("a rule's lens lists its samples", async () => {
      await workbench.open('complaints.rules');
      await workbench.lens(/2 samples/).click();
      await page.locator('.peekview-widget .monaco-list-row', { hasText: 'shoulder' }).waitFor();
      await keyboard.press('Escape');
    });

    await step('a path is completed', async () => {
      await workbench.open('complaints.rules');
      await workbench.goTo(2);
      await keyboard.type(' | Complaints/Nau');
      await workbench.pressUntil('Control+Space', suggestion('Nausea'));
      await suggestion('Nausea').click();
      await page.locator('.view-line', { hasText: 'Complaints/Nausea' }).waitFor();
    });

    await step('an OBO name is completed to its id', async () => {
      await workbench.open('signs.obo');
      await workbench.goTo(13);
      await keyboard.type('\n[Term]\nid: SIGN:0000003\nis_a: Urtic');
      await workbench.pressUntil('Control+Space', suggestion('Hives'));
      await suggestion('Hives').click();
      await page.locator('.view-line', { hasText: /SIGN:0000002\s!\sHives/ }).waitFor();
    });
  }));

/** Writes dist/: the two bundles, and the TextMate grammar. */

import { buildSync } from 'esbuild';
import { writeFileSync } from 'node:fs';

import { textMateGrammar } from './grammar';

const bundle = { bundle: true, minify: true, target: 'es2022' };
buildSync({ ...bundle, entryPoints: ['src/extension.ts'], outdir: 'dist', platform: 'node', external: ['vscode'] });
buildSync({ ...bundle, entryPoints: ['src/webview/panel.ts'], outdir: 'dist' });
writeFileSync('dist/ontolens.tmLanguage.json', JSON.stringify(textMateGrammar()));

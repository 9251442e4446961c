/** Writes dist/: the two bundles, the licences of the libraries in them, and the TextMate grammar. */

import { buildSync } from 'esbuild';
import { writeFileSync } from 'node:fs';

import { textMateGrammar } from './grammar';
import { notices } from './notices';

const bundle = { bundle: true, minify: true, target: 'es2022', outdir: 'dist', metafile: true } as const;
const built = [
  buildSync({ ...bundle, entryPoints: ['src/extension.ts'], platform: 'node', external: ['vscode'] }),
  buildSync({ ...bundle, entryPoints: ['src/webview/panel.ts'] }),
];
writeFileSync('dist/ThirdPartyNotices.txt', notices(built.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
writeFileSync('dist/ontolens.tmLanguage.json', JSON.stringify(textMateGrammar()));

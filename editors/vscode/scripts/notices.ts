/** The licence notices that must go with the libraries in a bundle, since minifying drops them. */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** One notice for each package that has one of these source files. */
export function notices(sources: string[]): string {
  const folders = sources.flatMap(source => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(source) ?? []);
  const all = [...new Set(folders.map(notice))].sort();
  return ['This extension includes the libraries below.\n', ...all].join(`\n${'-'.repeat(80)}\n\n`);
}

function notice(folder: string): string {
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  const { name, version } = JSON.parse(read('package.json')) as { name: string; version: string };
  const files = readdirSync(folder).filter(file => /^(licen[cs]e|copying|(third-?party-?)?notice)/i.test(file));
  if (files.length === 0) {
    throw new Error(`${name} is bundled, but ${folder} has no licence file`);
  }
  const texts = files.sort().map(file => read(file).replaceAll('\r\n', '\n').trim());
  return [`${name} ${version}`, ...texts].join('\n\n') + '\n';
}

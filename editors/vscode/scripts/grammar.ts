/** The TextMate grammar of `.onto` and `.rules`. Its keywords are read from the tree-sitter grammar. */

import treeSitter from '../../../ontology-schema/src/grammar.json';

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;

const include = (...names: string[]) => names.map(name => ({ include: `#${name}` }));
const token = (scope: string, match: string) => ({ name: `${scope}.ontolens`, match });
const name = (scope: string) => token(scope, String.raw`${QUOTED}|[^\s/|=#"*:][^/|=#"*:]*`);
const captures = (...scopes: string[]) =>
  Object.fromEntries(scopes.map((scope, at) => [at + 1, { name: `${scope}.ontolens` }]));

/** What follows the keyword, by the tree-sitter rule. Any other rule gets only its keyword coloured. */
const BODIES: Partial<Record<string, object[]>> = {
  declaration: [...include('synonyms'), name('entity.name.type')],
  reference: include('path'),
  implication: include('path'),
  list: include('words'),
  via: [token('entity.other.attribute-name', String.raw`Case=[^\s#]*`), token('string.unquoted', String.raw`[^\s|#]+`)],
  pattern: [
    token('string.quoted.double', QUOTED),
    { match: '<([^>]*)>', captures: { 1: { patterns: include('path') } } },
    token('entity.name.function', String.raw`@[\w-]+`),
    token('entity.other.attribute-name', String.raw`[\p{L}\d-]+(?=!?=|:)`),
    token('entity.name.type', String.raw`\b[A-Z][A-Z-]+\b`),
    token('keyword.operator', '[|=*+?!^$]'),
  ],
  setting: [token('string.unquoted', `(?:${QUOTED}|[^#"])+`)],
};

export function textMateGrammar() {
  const statements = Object.entries(treeSitter.rules).flatMap(([rule, body]) => {
    const keywords = keywordsIn(body);
    return keywords.length > 0 ? [statement(rule, keywords)] : [];
  });
  return {
    scopeName: 'source.ontolens',
    patterns: [...include('comment', 'sample', 'synonyms'), ...statements],
    repository: {
      comment: token('comment.line.number-sign', '#.*'),
      sample: {
        begin: String.raw`^(\s*)(>>?)(.*)`,
        beginCaptures: captures('meta.indent', 'keyword.control.sample', 'meta.sample'),
        while: String.raw`^(?=\s*$|\s*#|\s*>>|\1\s)`,
        patterns: [
          { match: String.raw`^\s*(>>?)(.*)`, captures: captures('keyword.control.sample', 'meta.sample') },
          token('entity.name.function.label', String.raw`[^\s#":][^#":]*(?=:\s)`),
          ...include('comment', 'path'),
        ],
      },
      synonyms: {
        begin: '=',
        beginCaptures: { 0: { name: 'keyword.operator.ontolens' } },
        end: '(?=#)|$',
        patterns: include('words'),
      },
      words: { patterns: [token('keyword.operator', String.raw`\|`), name('string.unquoted')] },
      path: {
        patterns: [
          token('string.regexp', String.raw`regex\s*${QUOTED}`),
          token('constant.numeric.id', String.raw`\b[A-Z]{2}\w*:[A-Z]*\d[\w.]*`),
          token('constant.character.escape.wildcard', String.raw`\*\*?`),
          token('keyword.operator', '[/|:]'),
          name('variable.other'),
        ],
      },
    },
  };
}

function statement(rule: string, keywords: string[]) {
  return {
    begin: String.raw`^\s*(${keywords.join('|')})(?=[\s/|=#"*:]|$)`,
    beginCaptures: captures(rule === 'declaration' ? 'storage.type' : 'keyword.control'),
    end: '(?=#)|$',
    patterns: BODIES[rule] ?? [],
  };
}

/** The strings of a tree-sitter rule that are aliased to `keyword`. */
export function keywordsIn(rule: unknown, inKeyword = false): string[] {
  if (typeof rule !== 'object' || rule === null) return [];
  const { type, value } = rule as { type?: string; value?: string };
  if (type === 'STRING') return inKeyword && value ? [value] : [];
  return Object.values(rule).flatMap(part => keywordsIn(part, inKeyword || (type === 'ALIAS' && value === 'keyword')));
}

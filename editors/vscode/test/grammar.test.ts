import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loadWASM, OnigScanner, OnigString } from 'vscode-oniguruma';
import { INITIAL, parseRawGrammar, Registry } from 'vscode-textmate';

import { textMateGrammar } from '../scripts/grammar';

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm'))).then(() => ({
    createOnigScanner: patterns => new OnigScanner(patterns),
    createOnigString: text => new OnigString(text),
  })),
  loadGrammar: scope => {
    const path = `syntaxes/${scope.replace('source.', '')}.tmLanguage.json`;
    const text = scope === 'source.ontolens' ? JSON.stringify(textMateGrammar()) : readFileSync(path, 'utf8');
    return Promise.resolve(parseRawGrammar(text, path));
  },
});

/** The last line, with each token that has a scope as `⟨text|the first word of its scope⟩`. */
async function coloured(language: string, ...lines: string[]): Promise<string> {
  const grammar = await registry.loadGrammar(`source.${language}`);
  assert(grammar);
  let [state, result] = [INITIAL, ''];
  for (const line of lines) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    const pieces = tokens.map(({ startIndex, endIndex, scopes }) => {
      const [text, scope] = [line.slice(startIndex, endIndex).trim(), scopes.at(-1)?.split('.')[0]];
      return text && scope !== 'source' && scope !== 'meta' ? `⟨${text}|${scope ?? ''}⟩` : text;
    });
    [state, result] = [ruleStack, pieces.filter(Boolean).join(' ')];
  }
  return result;
}

test("every keyword of the server's is coloured", async () => {
  const variants = /pub enum Keyword \{(.*?)\n\}/s.exec(readFileSync('../../src/syntax/keyword.rs', 'utf8'))?.[1];
  const keywords = variants?.match(/(?<=^ {4})\w+(?=,$)/gm)?.map(name => name.replace(/\B[A-Z]/g, '-$&').toLowerCase());
  assert(keywords?.includes('head-word'));
  for (const keyword of keywords ?? []) {
    assert.match(await coloured('ontolens', `  ${keyword} x`), new RegExp(`^⟨${keyword}\\|(keyword|storage)⟩`));
  }
});

const CASES: [title: string, language: string, lines: string[], expected: string][] = [
  [
    'a declaration',
    'ontolens',
    ['symptom Боль = "a # b" | ache # note'],
    '⟨symptom|storage⟩ ⟨Боль|entity⟩ ⟨=|keyword⟩ ⟨"a # b"|string⟩ ⟨||keyword⟩ ⟨ache|string⟩ ⟨# note|comment⟩',
  ],
  ['a pattern', 'ontolens', ['head Body/**'], '⟨head|keyword⟩ ⟨Body|variable⟩ ⟨/|keyword⟩ ⟨**|constant⟩'],
  [
    'a pattern of words',
    'ontolens',
    ['match @side? NN "#" <Body/*> # note'],
    '⟨match|keyword⟩ ⟨@side|entity⟩ ⟨?|keyword⟩ ⟨NN|entity⟩ ⟨"#"|string⟩ < ⟨Body|variable⟩ ⟨/|keyword⟩ ⟨*|constant⟩ > ⟨# note|comment⟩',
  ],
  ['a word that only begins like a keyword', 'ontolens', ['headache'], 'headache'],
  ['a sample, whose # is text', 'ontolens', ['> bed # 4'], '⟨>|keyword⟩ bed # 4'],
  ['an expectation', 'ontolens', ['> a', '>> b', '  head: Left'], '⟨head|entity⟩ ⟨:|keyword⟩ ⟨Left|variable⟩'],
  ['a statement after a sample', 'ontolens', ['  > a', '    B', '  value C'], '⟨value|storage⟩ ⟨C|entity⟩'],
  ['a pasted line', 'ontolens-samples', ['> a', '  B', 'head hurts # 4'], 'head hurts # 4'],
  ['an expectation among samples', 'ontolens-samples', ['> a', '  Pain'], '⟨Pain|variable⟩'],
  ['an OBO parent', 'obo', ['is_a: HP:1 ! Pain'], '⟨is_a|keyword⟩ : ⟨HP:1|constant⟩ ⟨! Pain|comment⟩'],
  ['an OBO definition', 'obo', ['def: "Ouch!" []'], '⟨def|keyword⟩ : ⟨"|string⟩ ⟨Ouch!|string⟩ ⟨"|string⟩ []'],
];

for (const [title, language, lines, expected] of CASES) {
  test(title, async () => assert.equal(await coloured(language, ...lines), expected));
}

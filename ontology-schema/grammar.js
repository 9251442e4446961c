/**
 * @file The language of ontolens: `.onto`, `.rules` and `.samples` files
 * @license MIT OR Apache-2.0
 *
 * Every line is parsed on its own, and every line parses: the parts of a statement are optional, and whatever is
 * left over is `invalid`. So one bad line hides nothing else. Indentation is read by the consumer.
 */

/// <reference types="tree-sitter-cli/dsl" />

const DECLARATIONS = [
  'group', 'symptom', 'factor', 'disease', 'characteristic', 'values', 'value', 'normal',
  'attach', 'join', 'cue', 'chunk', 'repair', 'section', 'extract',
  'preposition', 'conjunction', 'filler', 'word', 'unit', 'numeral', 'bound', 'abbreviation',
];
const REFERENCES = ['use', 'is', 'deprecated', 'head', 'tail', 'part', 'frame'];
const LISTS = ['head-word', 'tail-word', 'head-kind', 'tail-kind', 'before', 'leading', 'after', 'answer',
  'except', 'until', 'unless', 'through', 'contrast', 'as', 'governs'];
const SETTINGS = [
  'code', 'definition', 'role', 'number', 'interval', 'neutral', 'required', 'status', 'order', 'reach', 'shared',
  'makes', 'level', 'lines', 'model', 'support', 'confidence',
];
/** Their text has a syntax of its own, which the rule compiler reads. */
const PATTERNS = ['match', 'branch', 'add', 'rewrite', 'chunks'];

const QUOTED = /"([^"\\\r\n]|\\[^\r\n])*"/;

const keyword = ($, words) => field('keyword', alias(words.length > 1 ? choice(...words) : words[0], $.keyword));

/** Items between bars, any of which may be missing. */
const alternatives = item => choice(seq(item, repeat(seq('|', optional(item)))), repeat1(seq('|', optional(item))));

const path = ($, first) => seq(first, repeat(seq('/', optional($._segment))));

module.exports = grammar({
  name: 'ontolens',

  extras: _ => [/[ \t\u00a0\ufeff]/],

  rules: {
    source_file: $ => seq(repeat(seq(optional($._line), /\r\n|\r|\n/)), optional($._line)),

    _line: $ => choice(
      seq($._statement, optional(choice($.comment, $.invalid))),
      $.sample,
      $.continuation,
      $.comment,
      $.invalid,
    ),

    _statement: $ => choice(
      $.declaration, $.synonyms, $.reference, $.implication, $.list, $.setting, $.pattern, $.via, $.expectation,
    ),

    declaration: $ => seq(keyword($, DECLARATIONS), optional(field('name', $.name)), optional($.synonyms)),

    synonyms: $ => seq('=', optional(alternatives($.name))),

    reference: $ => seq(keyword($, REFERENCES), optional(alternatives(choice($.path, $.regex)))),

    implication: $ => seq(keyword($, ['implies']), optional(seq($.path, optional(seq(':', optional($.path)))))),

    list: $ => seq(keyword($, LISTS), optional(alternatives($.name))),

    setting: $ => seq(keyword($, SETTINGS), optional($.value)),

    pattern: $ => seq(keyword($, PATTERNS), optional($.value)),

    via: $ => seq(keyword($, ['via']), optional(alternatives(choice($.preposition, $.star))), optional($.case)),

    preposition: $ => choice(repeat1($._word), $._quoted),

    case: _ => /Case=[^\s#]*/,

    expectation: $ => seq(alias($._leading_path, $.path), optional(seq(':', optional($.path)))),

    sample: $ => seq('>', optional($.text)),

    continuation: $ => seq('>>', optional($.text)),

    path: $ => path($, $._segment),

    _segment: $ => choice($.name, $.id, $.star, $.double_star),

    // The first word of a line is a token of its own, so that a keyword can win over it.
    _leading_path: $ => path($, choice(alias($._leading_name, $.name), $.id)),

    _leading_name: $ => choice(seq($._word, optional($._bare)), $._quoted),

    name: $ => choice($._bare, $._quoted),

    regex: _ => token(seq('regex', /[ \t]*/, QUOTED)),

    id: _ => /[A-Z]{2}[A-Za-z0-9_]*:[A-Z]*[0-9][A-Za-z0-9_.]*/,

    star: _ => '*',

    double_star: _ => '**',

    value: _ => token(seq(choice(/[^\s#"\u00a0\ufeff]/, QUOTED), repeat(choice(/[^#"\r\n]/, QUOTED)))),

    text: _ => /[^\s\u00a0\ufeff][^\r\n]*/,

    comment: _ => /#[^\r\n]*/,

    invalid: _ => seq(token(prec(-1, /[^ \t\r\n\u00a0\ufeff]/)), optional(/[^ \t\r\n\u00a0\ufeff][^\r\n]*/)),

    _word: _ => /[^\s\/|=#"*:>\u00a0\ufeff][^\s\/|=#"*:\u00a0]*/,

    _bare: _ => /[^\s\/|=#"*:\u00a0\ufeff]([^\r\n\/|=#"*:]*[^\s\/|=#"*:\u00a0])?/,

    _quoted: _ => QUOTED,
  },
});

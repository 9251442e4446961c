/** The script of the parse panel. */

import type { Parse } from '../protocol';
import { drawDiagram } from './diagram';
import { html } from './dom';
import type { FromPanel, ToPanel } from './messages';

const HINT = 'Put the cursor on a sample: a line of a .samples file, or any line that starts with “>”.';

const editor = acquireVsCodeApi();
const send = (message: FromPanel) => editor.postMessage(message);

let shown: ToPanel = {};

window.addEventListener('message', ({ data }: MessageEvent<ToPanel>) => {
  shown = data;
  draw();
});
window.addEventListener('resize', draw);
document.addEventListener('click', ({ target }) => {
  const term = target instanceof Element ? target.closest<HTMLElement>('[data-term]')?.dataset.term : undefined;
  // Not after a drag, which selects text to copy.
  if (term && !getSelection()?.toString()) send({ type: 'select', term: Number(term) });
});
send({ type: 'ready' });

function draw(): void {
  const { parse, current } = shown;
  const [diagram, notes] = [document.getElementById('diagram'), document.getElementById('notes')];
  if (!diagram || !notes) return;
  notes.replaceChildren(...(parse ? sections(parse, current) : []));
  if (parse) drawDiagram(diagram, parse, current);
  else diagram.replaceChildren(html('p', 'hint', HINT));
}

function sections(parse: Parse, current?: number): HTMLElement[] {
  const section = (title: string, body: HTMLElement) => html('section', '', html('h2', '', title), body);
  return [
    section('Why', reasons(parse, current)),
    section('Findings', html('pre', '', parse.outline)),
    ...(parse.details ?? []).map(({ title, text }) => section(title, html('pre', '', text))),
  ];
}

/** The term under the cursor comes first, to be seen in a low panel. */
function reasons({ terms }: Parse, current?: number): HTMLElement {
  const list = html('ul', '');
  for (const [index, term] of terms.entries()) {
    const item = html('li', term.kind, html('b', '', term.text), ...withCode(term.explanation));
    item.dataset.term = String(index);
    item.classList.toggle('current', index === current);
    if (index === current) list.prepend(item);
    else if (term.kind !== 'function') list.append(item);
  }
  return list;
}

/** The server puts the names of rules between backticks. */
function withCode(text: string): (HTMLElement | string)[] {
  return text.split(/`([^`]+)`/).map((piece, at) => (at % 2 === 1 ? html('code', '', piece) : piece));
}

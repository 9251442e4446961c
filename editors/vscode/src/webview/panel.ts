/** The script of the parse panel. */

import type { Parse } from '../protocol';
import { drawDiagram } from './diagram';
import { html } from './dom';
import type { FromPanel, ToPanel } from './messages';

const HINT = 'Put the cursor on a sample: a line of a .samples file, or any line that starts with “>”.';

const editor = acquireVsCodeApi();
const send = (message: FromPanel) => editor.postMessage(message);

window.addEventListener('message', ({ data: { parse, current } }: MessageEvent<ToPanel>) => {
  const [diagram, notes] = [document.getElementById('diagram'), document.getElementById('notes')];
  if (!diagram || !notes) return;
  if (parse) drawDiagram(diagram, parse, current);
  else diagram.replaceChildren(html('p', 'hint', HINT));
  notes.replaceChildren(...(parse ? sections(parse, current) : []));
});

document.addEventListener('click', ({ target }) => {
  const term = target instanceof Element ? target.closest<HTMLElement>('[data-term]')?.dataset.term : undefined;
  if (term) send({ type: 'select', term: Number(term) });
});

send({ type: 'ready' });

function sections(parse: Parse, current?: number): HTMLElement[] {
  const section = (title: string, body: HTMLElement) => html('section', '', html('h2', '', title), body);
  return [
    section('Findings', html('pre', '', parse.outline)),
    section('Why', reasons(parse, current)),
    ...(parse.details ?? []).map(({ title, text }) => section(title, html('pre', '', text))),
  ];
}

function reasons({ terms }: Parse, current?: number): HTMLElement {
  const rows = terms.flatMap((term, index) => {
    if (term.kind === 'function' && index !== current) return [];
    const row = html('tr', term.kind, html('th', 'words', term.text), html('td', '', term.explanation));
    row.classList.toggle('current', index === current);
    row.dataset.term = String(index);
    return [row];
  });
  return html('table', '', ...rows);
}

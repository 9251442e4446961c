import type { Parse, Term } from '../protocol';
import { html, svg } from './dom';
import { type Arc, layOut } from './layout';

const LEVEL_HEIGHT = 24;
const CORNER = 10;
const LABEL_MARGIN = 2 * CORNER + 8;
/** A wider sentence shrinks to this, and then scrolls. */
const SMALLEST_ZOOM = 0.8;

/** Draws the terms in a row, with their links as arcs above. `container` must be on the page, to be measured. */
export function drawDiagram(container: HTMLElement, parse: Parse, current?: number): void {
  const boxes = parse.terms.map((term, index) => termBox(term, index, index === current));
  const arcs = layOut(parse.links);
  const height = LEVEL_HEIGHT * Math.max(0, ...arcs.map(arc => arc.level)) + 12;
  const canvas = svg('svg', { height, 'aria-hidden': 'true' });
  const sentence = html('div', 'sentence', canvas, html('div', 'terms', ...boxes));
  container.replaceChildren(sentence);

  const placed = arcs.flatMap(arc => {
    const [head, tail] = [boxes[arc.link.head], boxes[arc.link.tail]];
    return head && tail ? [{ arc, head, tail, label: svg('text', {}, arc.link.label || (arc.link.rule ?? '')) }] : [];
  });
  for (const { arc, head, tail, label } of placed) {
    canvas.append(label);
    const [from, to] = feet(arc, head, tail);
    const missing = label.getBoundingClientRect().width + LABEL_MARGIN - Math.abs(to - from);
    const right = from < to ? tail : head;
    if (missing > 0) right.style.marginLeft = `${parseFloat(getComputedStyle(right).marginLeft) + missing}px`;
  }
  // Only now do the terms stand still.
  for (const { arc, head, tail, label } of placed) {
    const isCurrent = arc.link.head === current || arc.link.tail === current;
    const shapes = arcShapes(feet(arc, head, tail), height, height - arc.level * LEVEL_HEIGHT, label);
    canvas.append(svg('g', { class: isCurrent ? 'arc current' : 'arc' }, ...shapes));
  }
  const fit = (container.clientWidth - 1) / sentence.offsetWidth;
  sentence.style.zoom = String(Math.min(1, Math.max(SMALLEST_ZOOM, fit)));
  const box = boxes[current ?? -1];
  if (box) scrollAcrossTo(container, box);
}

/** Not `scrollIntoView`, which would also scroll the page away from the notes that the user is reading. */
function scrollAcrossTo(container: HTMLElement, box: HTMLElement): void {
  const [outer, inner] = [container.getBoundingClientRect(), box.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right) {
    container.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
}

function termBox(term: Term, index: number, isCurrent: boolean): HTMLElement {
  const box = html('button', `term ${term.kind}`, html('span', 'words', term.text));
  const name = term.kind === 'unknown' ? 'unknown' : term.name;
  if (name && term.kind !== 'function' && name.toLowerCase() !== term.text.toLowerCase())
    box.append(html('span', 'name', name));
  if (term.status && term.status !== 'present') box.append(html('span', 'status', term.status));
  box.classList.toggle('current', isCurrent);
  box.dataset.term = String(index);
  box.title = term.explanation;
  return box;
}

function feet({ atHead, atTail }: Arc, head: HTMLElement, tail: HTMLElement): [number, number] {
  return [head.offsetLeft + head.offsetWidth * atHead, tail.offsetLeft + tail.offsetWidth * atTail];
}

function arcShapes([from, to]: [number, number], ground: number, top: number, label: Element): Element[] {
  const turn = Math.sign(to - from) * CORNER;
  const up = `M${from} ${ground} V${top + CORNER} q0 ${-CORNER} ${turn} ${-CORNER}`;
  const down = `H${to - turn} q${turn} 0 ${turn} ${CORNER} V${ground - 5}`;
  const [middle, width] = [(from + to) / 2, label.textContent ? label.getBoundingClientRect().width + 8 : 0];
  label.setAttribute('x', String(middle));
  label.setAttribute('y', String(top));
  return [
    svg('path', { class: 'line', d: `${up} ${down}` }),
    svg('path', { class: 'arrow', d: `M${to} ${ground} l-4 -7 h8 z` }),
    svg('rect', { x: middle - width / 2, y: top - 8, width, height: 16 }),
    label,
  ];
}

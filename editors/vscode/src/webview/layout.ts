/** Where the arcs go, apart from how they are drawn. */

import type { Link } from '../protocol';

export interface Arc {
  link: Link;
  /** From 1. An arc is higher than every shorter one that it overlaps. */
  level: number;
  /** Where it leaves its head and meets its tail, from 0 (the term's left edge) to 1. */
  atHead: number;
  atTail: number;
}

/** The terms are in the order of the text. */
export function layOut(links: Link[]): Arc[] {
  const arcs: Arc[] = [];
  for (const link of links.toSorted((a, b) => length(a) - length(b))) {
    const level = 1 + Math.max(0, ...arcs.filter(arc => overlap(arc.link, link)).map(arc => arc.level));
    arcs.push({ link, level, atHead: foot(links, link, link.head), atTail: foot(links, link, link.tail) });
  }
  return arcs;
}

const first = ({ head, tail }: Link) => Math.min(head, tail);
const last = ({ head, tail }: Link) => Math.max(head, tail);
const length = (link: Link) => last(link) - first(link);
const overlap = (a: Link, b: Link) => first(a) < last(b) && first(b) < last(a);

/** Spreads the arcs of one term along it, the longest in the middle, so that nested arcs don't cross. */
function foot(links: Link[], link: Link, term: number): number {
  const order = ({ head, tail }: Link) => 1 / (head + tail - 2 * term);
  const all = links.filter(({ head, tail }) => head === term || tail === term).sort((a, b) => order(a) - order(b));
  return (all.indexOf(link) + 1) / (all.length + 1);
}

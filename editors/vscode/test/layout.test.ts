import assert from 'node:assert/strict';
import { test } from 'node:test';

import { layOut } from '../src/webview/layout';

/** The arcs, in the order of the pairs of head and tail. */
function arcsOf(...pairs: [number, number][]) {
  const links = pairs.map(([head, tail]) => ({ head, tail, label: '' }));
  return layOut(links).sort((a, b) => links.indexOf(a.link) - links.indexOf(b.link));
}

const levels = (...pairs: [number, number][]) => arcsOf(...pairs).map(arc => arc.level);

test('arcs that only touch share a level', () => {
  assert.deepEqual(levels([1, 0], [1, 2], [2, 3]), [1, 1, 1]);
});

test('an arc passes above those inside it', () => {
  assert.deepEqual(levels([0, 4], [0, 2], [2, 1], [4, 3]), [3, 2, 1, 1]);
});

test('crossing arcs get different levels', () => {
  assert.deepEqual(levels([0, 2], [1, 3]), [1, 2]);
});

test("a term's longer arcs start nearer its middle", () => {
  const starts = arcsOf([2, 1], [2, 0], [2, 4], [2, 3]).map(arc => arc.atHead);
  assert.deepEqual(starts, [0.2, 0.4, 0.6, 0.8]);
});

import type { Parse } from '../protocol';

export interface ToPanel {
  /** Missing until the cursor has been on a sample. */
  parse?: Parse;
  /** The index of the term under the cursor, or -1. */
  current?: number;
}

export type FromPanel = { type: 'ready' } | { type: 'select'; term: number };

/** The server's own messages, as docs/server.md describes them. */

import type { Location, Range, TextDocumentIdentifier, TextDocumentPositionParams } from 'vscode-languageclient';

export interface Requests {
  'ontolens/parse': { params: TextDocumentPositionParams; result: Parse | null };
  'ontolens/countedSamples': { params: TextDocumentPositionParams; result: Location[] | null };
  'ontolens/concepts': { params: { textDocument?: TextDocumentIdentifier; parent?: string }; result: Concept[] };
  'ontolens/samples': { params: { textDocument?: TextDocumentIdentifier }; result: Sample[] };
}

export interface Parse {
  text: string;
  range: Range;
  /** The parse, written as an expectation. */
  outline: string;
  terms: Term[];
  links: Link[];
  details?: { title: string; text: string }[];
}

export interface Term {
  text: string;
  range: Range;
  kind: 'finding' | 'value' | 'characteristic' | 'group' | 'function' | 'unknown';
  name?: string;
  role?: string;
  status?: string;
  explanation: string;
}

/** `head` and `tail` are indices into the terms. */
export interface Link {
  head: number;
  tail: number;
  label: string;
  rule?: string;
}

export interface Concept {
  id: string;
  name: string;
  kind: string;
  detail?: string;
  location?: Location;
  hasChildren: boolean;
}

export interface Sample {
  uri: string;
  range: Range;
  text: string;
  state: 'passed' | 'failed' | 'unchecked';
  differences: string[];
  expected?: string;
  actual: string;
}

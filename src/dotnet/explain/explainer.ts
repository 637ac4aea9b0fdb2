import { Cursor } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import type { Layout } from '../../binary/layout.ts';
import { layoutSpans } from '../../binary/layout-spans.ts';
import type { Placement } from '../../binary/placement.ts';
import { type Region, reworded, type Span } from '../../binary/spans.ts';
import { hex } from '../../binary/text.ts';
import { formatToken, NIL, type Token } from '../metadata/token.ts';
import { DebugType } from '../pe/debug-directory.ts';
import type { Image } from '../pe/image.ts';
import { machineOf } from '../pe/machine.ts';
import { readyToRunSectionName } from '../pe/ready-to-run.ts';
import type { CellText } from './cell-text.ts';
import { shorten } from './value-text.ts';

const RELOCATION_KINDS: Readonly<Record<number, string>> = { 0: 'filler', 3: '32 bits', 10: '64 bits' };

/**
 * What all the regions of one file share. A fault is reported and the work goes on with the next cell, entry or
 * body, so that the span at an offset never depends on damage before it.
 */
export class Explainer {
  readonly bytes: Uint8Array;
  /** These two are set as far as the file could be opened. */
  image: Image | undefined;
  text: CellText | undefined;
  readonly #onFault: (fault: FormatError) => void;
  readonly #reported = new Set<string>();
  /** Whether the ordinary reader refuses the file. */
  isRefused = false;

  constructor(bytes: Uint8Array, onFault: (fault: FormatError) => void) {
    this.bytes = bytes;
    this.#onFault = onFault;
  }

  /** Runs the ordinary, strict reader. What stops that is the one fault to report: the rest would be its echoes. */
  checkOpens(open: () => unknown): void {
    this.isRefused = this.attempt(open) === undefined;
  }

  /** For a `catch` block. A fault is reported once, and any other kind of error passes through. */
  report(error: unknown): void {
    if (!(error instanceof FormatError)) throw error;
    const key = `${error.offset} ${error.expected}`;
    if (this.isRefused || this.#reported.has(key)) return;
    this.#reported.add(key);
    this.#onFault(error);
  }

  attempt<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }

  /** `source` is where the token is written. */
  token(token: Token, source: number, structure: string): string {
    try {
      const name = token === NIL ? 'none' : this.text?.row(this.text.metadata.check(token, source, structure));
      return name === undefined ? formatToken(token) : `${formatToken(token)} ${name}`;
    } catch (error) {
      this.report(error);
      return formatToken(token);
    }
  }

  /** An RVA, and the file offset that it leads to. */
  address(rva: number): string {
    const offset = this.image?.storedAt(rva);
    return offset === undefined ? hex(rva) : `${hex(rva)} (offset ${hex(offset)})`;
  }

  /** The fields of a structure, as far as they lie before `end`. Whoever found the structure has reported a cut. */
  *fields(layout: Layout<unknown>, offset: number, end: number, path: string): Generator<Span> {
    const input = new Cursor(this.bytes, offset, end);
    try {
      for (const span of layoutSpans(layout, input, path, (refers, value) => this.#reference(refers, value))) {
        yield reworded(span, shorten(span.value));
      }
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
    }
  }

  region({ layout, offset, end, path }: Placement): Region {
    return { offset, size: end - offset, path, spans: () => this.fields(layout, offset, end, path) };
  }

  #reference(refers: string, value: number): string {
    const number = hex(value);
    switch (refers) {
      case 'rva':
        return this.address(value);
      // A header's token may be one of another file, or an address, so one that names no row is no fault.
      case 'token':
        return this.text?.metadata.has(value as Token) ? this.token(value as Token, 0, '') : formatToken(value);
      case 'machine': {
        const machine = machineOf(value);
        return [number, machine?.processor, machine?.system].filter(Boolean).join(' ');
      }
      case 'debugType':
        return `${value} ${Object.entries(DebugType).find(([, type]) => type === value)?.[0] ?? 'unknown'}`;
      case 'readyToRunSection':
        return `${value} ${readyToRunSectionName(value)}`;
      case 'relocation':
        return `${RELOCATION_KINDS[value >> 12] ?? `kind ${value >> 12}`} at page offset ${hex(value & 0xfff)}`;
      default:
        return number;
    }
  }
}

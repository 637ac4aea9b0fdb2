/** A text as the scanner reads it: UTF-8, of which only names and strings are ever decoded. */
import { firstIndexWhere } from '../../../binary/search.ts';
import { decodeTextFile, decodeUtf8, encodingOf } from '../../../binary/text.ts';
import { encodeUtf8 } from '../../writer/primitives.ts';

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const LONGEST_RUN = 64;

/** Some characters past ASCII in a row. */
interface Run {
  readonly start: number;
  readonly end: number;
  /** How many more bytes than UTF-16 code units the text has up to `end`. */
  readonly excess: number;
}

export function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

function utf8Of(content: string | Uint8Array): Uint8Array {
  if (typeof content === 'string') return encodeUtf8(content);
  if (encodingOf(content) !== 'utf-8') return encodeUtf8(decodeTextFile(content));
  const start = BYTE_ORDER_MARK.every((byte, i) => content[i] === byte) ? BYTE_ORDER_MARK.length : 0;
  // Not `subarray`, which keeps a subclass: the scanner is quickest with one kind of array.
  return new Uint8Array(content.buffer, content.byteOffset + start, content.length - start);
}

export class Utf8Text {
  /** As it was given. Bytes are UTF-8, or UTF-16 with a byte order mark. */
  readonly content: string | Uint8Array;
  readonly bytes: Uint8Array;
  readonly view: DataView;
  #runs: Run[] | undefined;
  #isMisencoded: boolean | undefined;

  constructor(content: string | Uint8Array) {
    this.content = content;
    this.bytes = utf8Of(content);
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
  }

  /** Whether a U+FFFD in the text may stand for bytes of some other encoding, and not for itself. */
  get isMisencoded(): boolean {
    this.#isMisencoded ??= typeof this.content !== 'string' && !isWellEncoded(this.content);
    return this.#isMisencoded;
  }

  /** A string is asked itself, since it may hold half a surrogate pair, which UTF-8 cannot. */
  slice(start: number, end: number): string {
    const { content } = this;
    if (typeof content === 'string') return content.slice(this.unitOffset(start), this.unitOffset(end));
    return decodeUtf8(this.bytes.subarray(start, end));
  }

  /** Empty at the end of the text. */
  characterAt(start: number): string {
    const first = this.bytes[start];
    return first < 0x80 ? String.fromCharCode(first) : decodeUtf8(this.bytes.subarray(start, this.characterEnd(start)));
  }

  characterEnd(start: number): number {
    const { bytes } = this;
    const most = start + Math.min(Math.clz32(~bytes[start] << 24), 4);
    let end = start + 1;
    while (end < most && isContinuation(bytes[end])) end++;
    return end;
  }

  /** Whether the text has `ascii` at `start`. */
  has(ascii: string, start: number): boolean {
    for (let i = 0; i < ascii.length; i++) if (this.bytes[start + i] !== ascii.charCodeAt(i)) return false;
    return true;
  }

  /** Where the next CR or LF is, or `limit` if none comes before that. */
  lineEnd(start: number, limit: number): number {
    const { bytes, view } = this;
    let at = start;
    for (; ; at++) {
      // Four bytes at a time, while none is below 14.
      for (; at + 4 <= limit; at += 4) {
        const four = view.getInt32(at, true);
        if (((four - 0x0e0e0e0e) & ~four & -0x7f7f7f80) !== 0) break;
      }
      while (at < limit && bytes[at] >= 0x0e) at++;
      if (at >= limit || bytes[at] === 0x0a || bytes[at] === 0x0d) return at;
    }
  }

  /** An offset in bytes as one in UTF-16 code units. */
  unitOffset(at: number): number {
    this.#runs ??= this.#findRuns();
    const runs = this.#runs;
    if (runs.length === 0) return at;
    const next = firstIndexWhere(runs.length, (i) => runs[i].end > at);
    const start = Math.min(runs[next]?.start ?? at, at);
    const inside = start < at ? decodeUtf8(this.bytes.subarray(start, at)).length : 0;
    return start - (next === 0 ? 0 : runs[next - 1].excess) + inside;
  }

  #findRuns(): Run[] {
    const { bytes, content } = this;
    const runs: Run[] = [];
    if (typeof content === 'string' && content.length === bytes.length) return runs;
    for (let at = 0, excess = 0; at < bytes.length; ) {
      if (bytes[at] < 0x80) at++;
      else {
        const start = at;
        while (bytes[at] >= 0x80 && at - start < LONGEST_RUN) at = this.characterEnd(at);
        excess += at - start - decodeUtf8(bytes.subarray(start, at)).length;
        runs.push({ start, end: at, excess });
      }
    }
    return runs;
  }
}

function isWellEncoded(content: Uint8Array): boolean {
  try {
    new TextDecoder(encodingOf(content), { fatal: true }).decode(content);
    return true;
  } catch {
    return false;
  }
}

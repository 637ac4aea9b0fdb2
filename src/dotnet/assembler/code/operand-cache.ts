/**
 * References to types and members are most of a listing's text, and most of them are repeats. So the rest of an
 * operand's line is looked up first, and only text that has not been seen is parsed.
 */
import type { Handle } from '../declarations.ts';
import type { Job } from '../job.ts';
import { hashWith } from '../text/words.ts';

const LONGEST_LINE = 2000;

/** Hashing every character would cost as much as is saved. Of two lines with one hash, only the later is kept. */
const HASH_STRIDE = 3;

interface Known {
  readonly line: string;
  readonly read: (job: Job) => Handle;
  readonly handle: Handle;
  readonly length: number;
  /** Where it names a generic parameter or `.this`: the `job.scope` in which it was read. Otherwise -1. */
  readonly scope: number;
}

export class OperandCache {
  readonly #job: Job;
  readonly #known = new Map<number, Known>();
  #generation = 0;
  /** The end of the last line that was looked at, kept so that a very long one is searched once. */
  #lineEnd = -1;

  constructor(job: Job) {
    this.#job = job;
  }

  /** Takes the current token, which is an instruction or a directive, and gives what `read` makes of what follows. */
  after(read: (job: Job) => Handle): Handle {
    const job = this.#job;
    const { tokens } = job;
    const { text, generation } = tokens;
    if (generation !== this.#generation) {
      this.#known.clear();
      this.#generation = generation;
      this.#lineEnd = -1;
    }
    let start = tokens.end;
    while (text.charCodeAt(start) === 0x20) start++;
    if (this.#lineEnd < start) {
      const found = text.indexOf('\n', start);
      this.#lineEnd = found < 0 ? text.length : found;
    }
    const end = this.#lineEnd - start > LONGEST_LINE ? start : this.#lineEnd;
    let hash = end - start;
    for (let at = end - 1; at >= start; at -= HASH_STRIDE) hash = hashWith(hash, text.charCodeAt(at));
    const line = text.slice(start, end);
    const known = this.#known.get(hash);
    if (
      known !== undefined &&
      known.read === read &&
      known.line === line &&
      (known.scope < 0 || known.scope === job.scope)
    ) {
      tokens.skipTo(start + known.length);
      return known.handle;
    }
    const {
      scopeUses,
      diagnostics: { errorCount },
    } = job;
    tokens.next();
    const handle = read(job);
    const length = tokens.previousEnd - tokens.file.base - start;
    const isPlain = tokens.generation === generation && job.diagnostics.errorCount === errorCount;
    if (isPlain && length > 0 && length <= line.length) {
      this.#known.set(hash, { line, read, handle, length, scope: job.scopeUses === scopeUses ? -1 : job.scope });
    }
    return handle;
  }
}

/**
 * References to types and members are most of a listing's text, and most of them are repeats. So such a piece of text
 * is looked up first, and only one that has not been seen is parsed. The memo knows no grammar: it guesses where the
 * piece ends, and keeps an answer only if the parser stayed inside the guess.
 */
import { LIMITS } from '../../binary/limits.ts';
import { Spellings } from '../../binary/spellings.ts';
import type { Job } from './job.ts';

const LONGEST_OPERAND = 2000;
/** No statement starts with one of these, so after an operand's line it is the rest of that operand. */
const CONTINUATIONS = new Set(['[', '<', '*', '&', '/', '.', 'pinned', 'modreq', 'modopt']);

interface Known<Value> {
  value: Value | undefined;
  /** How many bytes the parser took. */
  length: number;
  /** The `tokens.generation` in which it was read, or -1 for none. */
  generation: number;
  /** Where it names a generic parameter or `.this`: the `job.scope` in which it was read. Otherwise -1. */
  scope: number;
  /** Up to this `tokens.depth`, it is sure to be within the limit of nesting. */
  depth: number;
}

/** What one rule of the grammar has made of each piece of text. */
export class Memo<Value> {
  readonly #job: Job;
  readonly #read: (job: Job) => Value;
  readonly #spellings = new Spellings();
  readonly #known: Known<Value>[] = [];
  /** The place up to which the last operand's line was searched. Only the first on a line is looked up. */
  #searched = 0;

  constructor(job: Job, read: (job: Job) => Value) {
    this.#job = job;
    this.#read = read;
  }

  /** Takes the current token, which is an instruction or a directive, and gives what the rule makes of what follows. */
  operand(): Value {
    const { tokens } = this.#job;
    const { text, end: after, place, generation } = tokens;
    const { bytes } = text;
    const limit = Math.min(after + LONGEST_OPERAND, bytes.length);
    let start = after;
    while (start < limit && bytes[start] === 0x20) start++;
    // After an included file, places are lower again.
    const isFirst = place >= this.#searched || place < this.#searched - LONGEST_OPERAND;
    let end = text.lineEnd(start, isFirst ? limit : start);
    // ildasm gives each parameter a line.
    while (end + 2 < limit && bytes[end - 1] === 0x2c) end = text.lineEnd(end + 2, limit);
    if (isFirst) this.#searched = place + end - after;
    const value = this.between(start, end < limit ? end : start);
    if (tokens.word?.opcode !== undefined || !CONTINUATIONS.has(tokens.key) || tokens.generation !== generation)
      return value;
    tokens.skipTo(after);
    return this.#read(this.#job);
  }

  /** What the rule makes of the text from `start`, where the current token or the next starts, up to `end` at most. */
  between(start: number, end: number): Value {
    const job = this.#job;
    const { tokens } = job;
    const number = this.#spellings.numberOf(tokens.text.view, start, end);
    if (number === this.#known.length)
      this.#known.push({ value: undefined, length: 0, generation: -1, scope: -1, depth: 0 });
    const known = this.#known[number];
    const scope = job.earlyParameters === undefined ? job.scope : -1;
    const holds = known.generation === tokens.generation && known.depth >= tokens.depth;
    if (!holds || (known.scope !== scope && known.scope >= 0)) return this.#learn(known, start, end);
    job.scopeUses += known.scope < 0 ? 0 : 1;
    tokens.skipTo(start + known.length);
    return known.value as Value;
  }

  #learn(known: Known<Value>, start: number, end: number): Value {
    const job = this.#job;
    const { tokens, diagnostics, scopeUses } = job;
    const { generation } = tokens;
    const { count } = diagnostics;
    if (tokens.start < start) tokens.next();
    const value = this.#read(job);
    const length = tokens.previousEnd - tokens.file.base - start;
    const usesScope = job.scopeUses !== scopeUses;
    const isPlain = tokens.generation === generation && !tokens.isInMacro && diagnostics.count === count;
    if (isPlain && length > 0 && start + length <= end && !(usesScope && job.earlyParameters !== undefined)) {
      known.value = value;
      known.length = length;
      // A level takes a byte at least.
      known.depth = Math.max(tokens.depth, LIMITS.nesting.most - length);
      known.generation = generation;
      known.scope = usesScope ? job.scope : -1;
    }
    return value;
  }
}

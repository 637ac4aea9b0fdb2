import { compareText } from '../../binary/text.ts';

const MOST_LARGEST = 10;
const TOTALS = ['files', 'bytes', 'types', 'fields', 'methods', 'instructions'] as const;

export interface Sized {
  readonly name: string;
  /** Of instructions. */
  readonly bytes: number;
}

export interface Stats extends Readonly<Record<(typeof TOTALS)[number], number>> {
  /** By mnemonic, the commonest first. A CIL prefix is an instruction. */
  readonly opcodes: Readonly<Record<string, number>>;
  /** The parts of `bytes`, the largest first. */
  readonly space: Readonly<Record<string, number>>;
  readonly largestTypes: readonly Sized[];
  readonly largestMethods: readonly Sized[];
}

/** Names break ties, so that the order of the inputs makes no difference. */
function largerFirst(a: Sized, b: Sized): number {
  return b.bytes - a.bytes || compareText(a.name, b.name);
}

/** The few largest of any number of things. */
export class Largest {
  readonly items: Sized[] = [];

  /** `name` is asked for only if the thing may be kept. */
  offer(bytes: number, name: () => string): void {
    if (bytes === 0 || bytes < (this.items[MOST_LARGEST - 1]?.bytes ?? 0)) return;
    this.items.push({ name: name(), bytes });
    this.items.sort(largerFirst).splice(MOST_LARGEST);
  }
}

export function addCount(sums: Map<string, number>, name: string, count: number): void {
  sums.set(name, (sums.get(name) ?? 0) + count);
}

function ranked(sums: Map<string, number>): Record<string, number> {
  const items = Array.from(sums, ([name, bytes]) => ({ name, bytes })).filter(({ bytes }) => bytes > 0);
  return Object.fromEntries(items.sort(largerFirst).map(({ name, bytes }) => [name, bytes]));
}

/** A module's counts are not worth making into records, of which each would have a shape of its own. */
export interface StatsPart extends Omit<Stats, 'opcodes' | 'space'> {
  readonly opcodes: Iterable<readonly [string, number]>;
  readonly space: Iterable<readonly [string, number]>;
}

export class StatsSum {
  readonly #totals = { files: 0, bytes: 0, types: 0, fields: 0, methods: 0, instructions: 0 };
  readonly #opcodes = new Map<string, number>();
  readonly #space = new Map<string, number>();
  readonly #types = new Largest();
  readonly #methods = new Largest();

  add(part: StatsPart): void {
    for (const total of TOTALS) this.#totals[total] += part[total];
    for (const [name, count] of part.opcodes) addCount(this.#opcodes, name, count);
    for (const [name, size] of part.space) addCount(this.#space, name, size);
    for (const { name, bytes } of part.largestTypes) this.#types.offer(bytes, () => name);
    for (const { name, bytes } of part.largestMethods) this.#methods.offer(bytes, () => name);
  }

  get total(): Stats {
    return {
      ...this.#totals,
      opcodes: ranked(this.#opcodes),
      space: ranked(this.#space),
      largestTypes: this.#types.items,
      largestMethods: this.#methods.items,
    };
  }
}

export function sumStats(parts: Iterable<StatsPart>): Stats {
  const sum = new StatsSum();
  for (const part of parts) sum.add(part);
  return sum.total;
}

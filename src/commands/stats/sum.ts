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

export function sumStats(parts: Iterable<Stats>): Stats {
  const totals = { files: 0, bytes: 0, types: 0, fields: 0, methods: 0, instructions: 0 };
  const opcodes = new Map<string, number>();
  const space = new Map<string, number>();
  const types = new Largest();
  const methods = new Largest();
  for (const part of parts) {
    for (const total of TOTALS) totals[total] += part[total];
    for (const name in part.opcodes) addCount(opcodes, name, part.opcodes[name]);
    for (const name in part.space) addCount(space, name, part.space[name]);
    for (const { name, bytes } of part.largestTypes) types.offer(bytes, () => name);
    for (const { name, bytes } of part.largestMethods) methods.offer(bytes, () => name);
  }
  return {
    ...totals,
    opcodes: ranked(opcodes),
    space: ranked(space),
    largestTypes: types.items,
    largestMethods: methods.items,
  };
}

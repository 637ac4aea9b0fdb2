/** What the host gives a program: docs/engine.md describes each option. */
import type { Host } from '../runtime/kernel.ts';
import type { Budgets } from '../runtime/meter.ts';
import { ValueError } from './errors.ts';

/** A JavaScript value on its way to or from the guest. Only the method's signature says what it is. */
// biome-ignore lint/suspicious/noExplicitAny: callers know the signature, and should not have to cast each result
export type HostValue = any;

/** An instance method's body gets the object first. */
export type HostBody = (...args: HostValue[]) => HostValue;

export interface ProgramOptions {
  /** Files that lie beside an assembly that is given as bytes, by name: its references, modules and PDB. */
  readonly files?: Readonly<Record<string, Uint8Array>>;
  /** By method selector. */
  readonly bodies?: Readonly<Record<string, HostBody>>;
  /** All of the input, or a function that gives the next piece and `undefined` at the end. */
  readonly stdin?: string | (() => string | undefined);
  readonly stdout?: (text: string) => void;
  readonly stderr?: (text: string) => void;
  /** Milliseconds since 1970. */
  readonly now?: () => number;
  /** Makes every `new Random()` and the like repeatable. */
  readonly seed?: number;
  /** For each call from the host. `Infinity` lifts one. */
  readonly budgets?: Budgets;
  /** Count allocations by site and type. */
  readonly profile?: boolean;
}

const BUDGET_NAMES = ['steps', 'milliseconds', 'memory'];
/** One long step, such as a copy of a large array, is why there is a limit of time as well. */
export const DEFAULT_BUDGETS: Budgets = { steps: 1e9, milliseconds: 10_000 };

/** A mistyped budget must not pass for none. With no limit of steps or time, code need not be metered. */
export function budgetsOf(given: Budgets = {}, defaults: Budgets = DEFAULT_BUDGETS): Budgets {
  for (const [name, value] of Object.entries(given)) {
    if (!BUDGET_NAMES.includes(name)) throw new ValueError(`budgets.${name} is none of ${BUDGET_NAMES.join(', ')}`);
    if (value !== undefined && !(typeof value === 'number' && value > 0)) {
      throw new ValueError(`budgets.${name}: expected a number above 0, found ${String(value)}`);
    }
  }
  const { steps = defaults.steps, milliseconds = defaults.milliseconds, memory } = given;
  const finite = (limit: number | undefined): number | undefined => (Number.isFinite(limit) ? limit : undefined);
  return { steps: finite(steps), milliseconds: finite(milliseconds), memory };
}

/** The golden ratio's step visits every int32. */
const SEED_STEP = 0x9e3779b9;
const SECRETS_DRAWN = 256;

/** Generators whose seeds are evenly spaced begin with evenly spaced numbers, so each bit is made to depend on all. */
function scrambled(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** Secret words come from the platform's secure source, which is slow to load and to ask. */
function randomWordsOf(seed: number | undefined): Host['randomWord'] {
  let next = seed ?? Math.random() * 2 ** 32;
  const secrets: number[] = [];
  return (isSecret) => {
    if (isSecret && seed === undefined) {
      if (secrets.length === 0) secrets.push(...crypto.getRandomValues(new Int32Array(SECRETS_DRAWN)));
      return secrets.pop() as number;
    }
    next = (next + SEED_STEP) | 0;
    return scrambled(next);
  };
}

export function hostOf({ stdin = '', stdout, stderr, now, seed }: ProgramOptions): Host {
  const pieces = typeof stdin === 'string' && stdin !== '' ? [stdin] : [];
  return {
    write: (stream, text) => (stream === 'out' ? stdout : stderr)?.(text),
    read: () => {
      const piece = (typeof stdin === 'string' ? pieces.pop() : stdin()) ?? undefined;
      if (piece === undefined || typeof piece === 'string') return piece;
      throw new ValueError(`stdin: expected a string, or undefined at the end, found a value of type ${typeof piece}`);
    },
    now: () => (now === undefined ? performance.timeOrigin + performance.now() : Number(now())),
    randomWord: randomWordsOf(seed),
  };
}

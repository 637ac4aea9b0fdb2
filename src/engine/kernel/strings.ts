import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { Base, Code, GuestString, Key, Slot } from '../runtime/values.ts';

/** FNV-1a. .NET seeds its own hash at random, so no program can rely on the values. */
function hashOf(string: GuestString): number {
  if (string.hash !== 0) return string.hash;
  const { text } = string;
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  string.hash = hash;
  return hash;
}

function difference({ text: a }: GuestString, { text: b }: GuestString): number {
  const shared = Math.min(a.length, b.length);
  let i = 0;
  while (i < shared && a.charCodeAt(i) === b.charCodeAt(i)) i++;
  return i < shared ? a.charCodeAt(i) - b.charCodeAt(i) : a.length - b.length;
}

/** A call of `indexOf` costs as much as looking at this many characters. */
const SHORT_SEARCH = 16;

function find({ text }: GuestString, value: GuestString, start: number, count: number): number {
  if (count <= SHORT_SEARCH && value.text.length === 1) {
    const code = value.text.charCodeAt(0);
    for (let at = start; at < start + count; at++) if (text.charCodeAt(at) === code) return at;
    return -1;
  }
  return (start + count === text.length ? text : text.slice(0, start + count)).indexOf(value.text, start);
}

function findLast({ text }: GuestString, value: GuestString, start: number, count: number): number {
  const found = text.slice(start, start + count).lastIndexOf(value.text);
  return found < 0 ? -1 : start + found;
}

function copyCharacters({ text }: GuestString, start: number, base: Base, key: Key, count: number): void {
  for (let i = 0; i < count; i++) base[stepKey(key, i)] = text.charCodeAt(start + i);
}

function equals(a: GuestString | null, b: GuestString | null): number {
  return a === b || (a !== null && b !== null && a.text === b.text) ? 1 : 0;
}

/** Shorter strings take no longer to go through than some steps do. */
const LONG_TEXT = 1024;

export function stringBodies(kernel: Kernel): KernelBodies {
  /** For a body that may go through all of its first argument. */
  const scanning =
    (body: Code) =>
    ({ runtime }: RuntimeMethod): Code =>
      runtime.metering === 'none'
        ? body
        : (string: GuestString | null, a: Slot, b: Slot, c: Slot, d: Slot) => {
            if (string !== null && string.text.length > LONG_TEXT) kernel.spend(string.text.length);
            return body(string, a, b, c, d);
          };
  return {
    Equals: scanning(equals),
    GetHashCode: () => hashOf,
    Difference: scanning(difference),
    Find: scanning(find),
    FindLast: scanning(findLast),
    CopyCore: scanning(copyCharacters),
    InternCore: () => (value: GuestString, adds: number) =>
      adds || kernel.isInterned(value.text) ? kernel.intern(value.text, value) : null,
  };
}

import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import { stepKey } from '../runtime/memory.ts';
import type { Base, GuestString, Key } from '../runtime/values.ts';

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

export function stringBodies(kernel: Kernel): KernelBodies {
  return {
    Equals: () => (a: GuestString | null, b: GuestString | null) =>
      a === b || (a !== null && b !== null && a.text === b.text) ? 1 : 0,
    GetHashCode: () => hashOf,
    Difference: () => difference,
    Find: () => find,
    FindLast: () => findLast,
    CopyCore: () => copyCharacters,
    InternCore: () => (value: GuestString, adds: number) =>
      adds || kernel.isInterned(value.text) ? kernel.intern(value.text, value) : null,
  };
}

import { hex } from './text.ts';

/** A flag's bits, or `[mask, value]` for one choice of a field several bits wide (a visibility, a layout). */
export type FlagBits = number | readonly [mask: number, value: number];

/** Flags by the names that their specification gives them, in the order in which they are shown. */
export type FlagTable = Readonly<Record<string, FlagBits>>;

export function hasFlag(flags: number, bits: FlagBits): boolean {
  return typeof bits === 'number' ? (flags & bits) !== 0 : (flags & bits[0]) >>> 0 === bits[1];
}

/** The name of each flag that is set, then any bits that the table does not know, in hexadecimal. */
export function flagNames(flags: number, table: FlagTable): string[] {
  const names: string[] = [];
  let unknown = flags;
  for (const name in table) {
    const bits = table[name];
    if (!hasFlag(flags, bits)) continue;
    names.push(name);
    unknown &= ~(typeof bits === 'number' ? bits : bits[0]);
  }
  if (unknown !== 0) names.push(hex(unknown >>> 0));
  return names;
}

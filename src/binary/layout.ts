/*
 * A layout describes a structure once, in its specification's field names. It carries a `read` function, and its
 * `shape` is plain data that other jobs walk: `layout-spans.ts` derives `explain` from it, and `write-layout.ts`
 * turns the value that `read` returned back into the same bytes, because the value holds every field but the counts.
 */
import type { Cursor } from './cursor.ts';
import { FormatError, within } from './errors.ts';
import type { FlagTable } from './flags.ts';
import { checkLimit } from './limits.ts';

/** What a field is for. Only `explain` and the generated reference look at it. */
export interface Note {
  /** One line, in plain words. */
  readonly meaning?: string;
  readonly flags?: FlagTable;
  /** What the number points into, in a vocabulary that the platform owns: `Utf8`, `rva`. */
  readonly refers?: string;
  /** The bytes are UTF-8, up to the first zero. */
  readonly text?: boolean;
  /** How to show bytes that are neither UTF-8 nor opaque: a GUID, UTF-16. */
  readonly show?: (bytes: Uint8Array) => string;
}

export type Fields = Readonly<Record<string, Layout<unknown>>>;

export type Shape =
  | { readonly kind: 'number'; readonly size: number; readonly bigEndian: boolean; readonly note: Note }
  | { readonly kind: 'bytes'; readonly size: number; readonly note: Note }
  | {
      readonly kind: 'blob';
      /** Missing when the bytes run to the end of the structure that holds them. */
      readonly length?: { readonly name: string; readonly layout: Layout<number> };
      readonly note: Note;
    }
  | { readonly kind: 'struct'; readonly fields: Fields }
  | { readonly kind: 'repeat'; readonly count: number; readonly item: Layout<unknown> }
  | {
      readonly kind: 'list';
      readonly countName: string;
      readonly count: Layout<number>;
      readonly item: Layout<unknown>;
    }
  | {
      readonly kind: 'union';
      readonly tagName: string;
      readonly tag: Layout<number>;
      readonly select: (tag: number, offset: number) => Layout<unknown>;
    }
  | { readonly kind: 'recursive'; readonly target: () => Layout<unknown> };

export interface Layout<Value> {
  readonly shape: Shape;
  read(input: Cursor): Value;
}

export type ValueOf<L> = L extends Layout<infer Value> ? Value : never;
export type StructOf<F extends Fields> = { readonly [Name in keyof F]: ValueOf<F[Name]> };

type NumberLayout<Value> = (note?: string | Note) => Layout<Value>;

function noteOf(note: string | Note): Note {
  return typeof note === 'string' ? { meaning: note } : note;
}

function numberOf<Value>(size: number, bigEndian: boolean, read: (input: Cursor) => Value): NumberLayout<Value> {
  return (note = {}) => ({ shape: { kind: 'number', size, bigEndian, note: noteOf(note) }, read });
}

export const uint8: NumberLayout<number> = numberOf(1, false, (input) => input.u8());
export const uint16be: NumberLayout<number> = numberOf(2, true, (input) => input.u16be());
export const uint32be: NumberLayout<number> = numberOf(4, true, (input) => input.u32be());
export const uint16le: NumberLayout<number> = numberOf(2, false, (input) => input.u16le());
export const uint32le: NumberLayout<number> = numberOf(4, false, (input) => input.u32le());
export const uint64le: NumberLayout<bigint> = numberOf(8, false, (input) => input.u64le());

/** `size` bytes, read as a view of the file. */
export function byteArray(size: number, note: string | Note = {}): Layout<Uint8Array> {
  return { shape: { kind: 'bytes', size, note: noteOf(note) }, read: (input) => input.take(size) };
}

/** A length, which specifications name as a field of its own, and then that many bytes as a view of the file. */
export function blob(lengthName: string, length: Layout<number>, note: string | Note): Layout<Uint8Array> {
  return {
    shape: { kind: 'blob', length: { name: lengthName, layout: length }, note: noteOf(note) },
    read: (input) => input.take(length.read(input)),
  };
}

/** All the bytes that are left of the enclosing structure. */
export function remainder(note: string | Note): Layout<Uint8Array> {
  return { shape: { kind: 'blob', note: noteOf(note) }, read: (input) => input.take(input.remaining) };
}

export function struct<F extends Fields>(fields: F): Layout<StructOf<F>> {
  const names = Object.keys(fields);
  const layouts = Object.values(fields);
  function read(input: Cursor): StructOf<F> {
    const value: Record<string, unknown> = {};
    let i = 0;
    try {
      for (; i < names.length; i++) value[names[i]] = layouts[i].read(input);
    } catch (error) {
      throw within(error, names[i]);
    }
    return value as StructOf<F>;
  }
  return { shape: { kind: 'struct', fields }, read };
}

/** The array grows as items are read, so a false count costs no more memory than the bytes behind it. */
function readItems<Item>(input: Cursor, count: number, item: Layout<Item>): Item[] {
  const items: Item[] = [];
  try {
    while (items.length < count) items.push(item.read(input));
  } catch (error) {
    throw within(error, `[${items.length}]`);
  }
  return items;
}

/** A number of items that is known beforehand. */
export function repeat<Item>(count: number, item: Layout<Item>): Layout<readonly Item[]> {
  return { shape: { kind: 'repeat', count, item }, read: (input) => readItems(input, count, item) };
}

/** A count, which specifications name as a field of its own, and then that many items. */
export function list<Item>(countName: string, count: Layout<number>, item: Layout<Item>): Layout<readonly Item[]> {
  return {
    shape: { kind: 'list', countName, count, item },
    read: (input) => readItems(input, count.read(input), item),
  };
}

/** A tag, and then the struct that the tag chooses. The value is that struct with the tag as one more field. */
export function union<Value extends object>(
  tagName: string,
  tag: Layout<number>,
  expected: string,
  choose: (tag: number) => Layout<object> | undefined,
): Layout<Value> {
  function select(value: number, offset: number): Layout<object> {
    const chosen = choose(value);
    if (chosen === undefined) throw new FormatError({ offset, structure: tagName, expected, found: `${value}` });
    return chosen;
  }
  function read(input: Cursor): Value {
    const offset = input.position;
    const tagValue = tag.read(input);
    const value = select(tagValue, offset).read(input) as Record<string, unknown>;
    value[tagName] = tagValue;
    return value as Value;
  }
  return { shape: { kind: 'union', tagName, tag, select }, read };
}

/** Lets a structure hold itself, down to the nesting limit. */
export function recursive<Value>(target: () => Layout<Value>): Layout<Value> {
  function read(input: Cursor): Value {
    checkLimit('nesting', ++input.depth, input.position);
    const value = target().read(input);
    input.depth--;
    return value;
  }
  return { shape: { kind: 'recursive', target }, read };
}

/** Reads a structure and names it in any error. */
export function readNamed<Value>(layout: Layout<Value>, input: Cursor, name: string): Value {
  try {
    return layout.read(input);
  } catch (error) {
    throw within(error, name);
  }
}

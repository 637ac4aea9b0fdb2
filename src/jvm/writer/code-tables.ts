/* The attributes of Code that point at instructions, with labels in place of offsets. */
import type { TypeAnnotationInfo } from '../classfile/annotation-layouts.ts';
import type { AttributeValue } from '../classfile/attribute-layouts.ts';
import type { Attribute } from '../classfile/attributes.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import type { AttributeItem } from './attribute-list.ts';
import type { CodeNode, Handler, Label } from './code-nodes.ts';
import type { CodeDecoder } from './decode-code.ts';
import type { PoolBuilder } from './pool-builder.ts';

export interface LineNumber {
  start: Label;
  line: number;
}

interface Range {
  start: Label;
  end: Label;
}

export interface Variable extends Range {
  slot: number;
  name: string;
  /** A descriptor in `variables`, and a generic signature in `genericVariables`. */
  type: string;
  /** Where the source has the two texts. */
  readonly indexes?: readonly [name: PoolIndex, type: PoolIndex];
}

/** Whichever of `at`, `ranges` and `handler` its kind of target has stands for the offsets in `info.target_info`. */
export interface CodeTypeAnnotation {
  info: TypeAnnotationInfo;
  at?: CodeNode;
  ranges?: (Range & { slot: number })[];
  handler?: Handler;
}

type CharacterRangeInfo = AttributeValue<'CharacterRangeTable'>['character_range_table'][number];

/** A row that has lost its place, because its label or instruction is no longer in the code, is not written. */
export interface CodeTables {
  lineNumbers: LineNumber[];
  variables: Variable[];
  genericVariables: Variable[];
  visibleTypeAnnotations: CodeTypeAnnotation[];
  invisibleTypeAnnotations: CodeTypeAnnotation[];
  /** From `javac -Xjcov`. */
  characterRanges: (Range & { readonly info: CharacterRangeInfo })[];
}

/** Where things are in the code that is written. Undefined for what is not there. */
export interface Places {
  readonly pool: PoolBuilder;
  /** The offset of any node. */
  find(node: CodeNode): number | undefined;
  /** The offset of a node that has its instruction after it. */
  start(node: CodeNode): number | undefined;
  row(handler: Handler): number | undefined;
}

interface Table<Row, Info> {
  readonly attribute: string;
  /** The one field of the attribute. */
  readonly field: string;
  decode(info: Info, code: CodeDecoder): Row;
  encode(row: Row, places: Places): Info | undefined;
}

interface RangeInfo {
  readonly start_pc: number;
  readonly length: number;
  readonly index: number;
}

function decodeRange({ start_pc, length, index }: RangeInfo, code: CodeDecoder): Range & { slot: number } {
  return { start: code.labelAt(start_pc), end: code.labelAt(start_pc + length), slot: index };
}

function encodeRange({ start, end, slot }: Range & { slot: number }, places: Places): RangeInfo | undefined {
  const [from, to] = [places.find(start), places.find(end)];
  if (from === undefined || to === undefined || (from === to && places.start(start) === undefined)) return undefined;
  return { start_pc: from, length: to - from, index: slot };
}

function variables<Type extends string>(
  attribute: string,
  field: string,
  typeField: Type,
): Table<Variable, RangeInfo & Record<Type | 'name_index', PoolIndex>> {
  return {
    attribute,
    field,
    decode(info, code) {
      const { start, end, slot } = decodeRange(info, code);
      const indexes = [info.name_index, info[typeField]] as const;
      return { start, end, slot, name: code.pool.text(indexes[0]), type: code.pool.text(indexes[1]), indexes };
    },
    encode(row, places) {
      const range = encodeRange(row, places);
      if (range === undefined) return undefined;
      const name_index = places.pool.utf8(row.name, row.indexes?.[0]);
      const type = { [typeField]: places.pool.utf8(row.type, row.indexes?.[1]) } as Record<Type, PoolIndex>;
      return Object.assign(range, { name_index }, type);
    },
  };
}

function typeAnnotations(attribute: string): Table<CodeTypeAnnotation, TypeAnnotationInfo> {
  return {
    attribute,
    field: 'annotations',
    decode(info, code) {
      const { offset, table, exception_table_index: row } = info.target_info;
      if (offset !== undefined) return { info, at: code.nodeAt(offset) };
      if (table !== undefined) return { info, ranges: table.map((range) => decodeRange(range, code)) };
      return { info, handler: row === undefined ? undefined : code.handlers[row] };
    },
    encode({ info, at, ranges, handler }, places) {
      const moved = {
        ...(at && { offset: places.find(at) }),
        ...(ranges && { table: ranges.flatMap((range) => encodeRange(range, places) ?? []) }),
        ...(handler && { exception_table_index: places.row(handler) }),
      };
      const isLost = Object.values<unknown>(moved).includes(undefined);
      return isLost ? undefined : { ...info, target_info: { ...info.target_info, ...moved } };
    },
  };
}

const lineNumbers: Table<LineNumber, { start_pc: number; line_number: number }> = {
  attribute: 'LineNumberTable',
  field: 'line_number_table',
  decode: ({ start_pc, line_number }, code) => ({ start: code.labelAt(start_pc), line: line_number }),
  encode({ start, line }, places) {
    const start_pc = places.start(start);
    return start_pc === undefined ? undefined : { start_pc, line_number: line };
  },
};

/** Its `end_pc` is the last byte of the range, not the first after it. */
const characterRanges: Table<CodeTables['characterRanges'][number], CharacterRangeInfo> = {
  attribute: 'CharacterRangeTable',
  field: 'character_range_table',
  decode: (info, code) => ({ info, start: code.labelAt(info.start_pc), end: code.labelAt(info.end_pc + 1) }),
  encode({ info, start, end }, places) {
    const [from, to] = [places.start(start), places.find(end)];
    return from === undefined || !to ? undefined : { ...info, start_pc: from, end_pc: to - 1 };
  },
};

const TABLES = Object.entries({
  lineNumbers,
  variables: variables('LocalVariableTable', 'local_variable_table', 'descriptor_index'),
  genericVariables: variables('LocalVariableTypeTable', 'local_variable_type_table', 'signature_index'),
  visibleTypeAnnotations: typeAnnotations('RuntimeVisibleTypeAnnotations'),
  invisibleTypeAnnotations: typeAnnotations('RuntimeInvisibleTypeAnnotations'),
  characterRanges,
}) as [keyof CodeTables, Table<object, object>][];

/** Fills `tables` from the attributes of the source, and tells how many rows each attribute had. */
export function decodeTables(
  tables: CodeTables,
  items: readonly AttributeItem[],
  code: CodeDecoder,
): Map<AttributeItem, number> {
  const sizes = new Map<AttributeItem, number>();
  for (const item of items) {
    const [name, table] = TABLES.find(([, { attribute }]) => attribute === item.name) ?? [];
    if (name === undefined || table === undefined) continue;
    const infos = ((item.source as Attribute).decode() as Record<string, object[]>)[table.field];
    for (const info of infos) (tables[name] as object[]).push(table.decode(info, code));
    sizes.set(item, infos.length);
  }
  return sizes;
}

/** `items` with the rows of `tables`. A table that the source split over several attributes is split the same way. */
export function encodeTables(
  tables: CodeTables,
  items: readonly AttributeItem[],
  sizes: ReadonlyMap<AttributeItem, number>,
  places: Places,
): readonly AttributeItem[] {
  let result = items;
  for (const [name, { attribute, field, encode }] of TABLES) {
    const last = result.findLast((item) => item.name === attribute);
    if (last === undefined && tables[name].length === 0) continue;
    const infos = tables[name].map((row) => encode(row, places)).filter((info) => info !== undefined);
    let taken = 0;
    result = (last ? result : [...result, { name: attribute }]).flatMap((item) => {
      if (item.name !== attribute) return item;
      const size = sizes.get(item);
      const rows = infos.slice(taken, item === last || size === undefined ? undefined : taken + size);
      taken += rows.length;
      return rows.length === 0 && size !== 0 ? [] : { ...item, content: { [field]: rows } };
    });
  }
  return result;
}

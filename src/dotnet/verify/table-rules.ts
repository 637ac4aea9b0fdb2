/** The rules of ECMA-335 II.22 that have one shape for every table: cells that decode, owners, order and duplicates. */

import { keep } from '../../binary/maps.ts';
import { hexBytes } from '../../binary/text.ts';
import type { CellValue } from '../metadata/accessors.ts';
import type { BlobOffset, StringOffset } from '../metadata/heaps.ts';
import type { Metadata } from '../metadata/metadata.ts';
import { type ColumnSchema, type SCHEMA, SORT_KEYS } from '../metadata/schema.ts';
import type { Column, TableRows } from '../metadata/table.ts';
import type { TableName } from '../metadata/table-number.ts';
import { NIL, rowOf, type Token } from '../metadata/token.ts';
import { ACCESS_MASK } from '../types/access.ts';
import type { ModuleCheck } from './module-check.ts';

type ColumnsByTable<Extra = never> = {
  readonly [Name in TableName]?: readonly (keyof (typeof SCHEMA)[Name]['columns'] | Extra)[];
};

/** Every other name and index must be there. C++/CLI leaves the names of its native imports empty. */
const MAY_BE_EMPTY: ColumnsByTable = {
  TypeRef: ['ResolutionScope', 'TypeNamespace'],
  TypeDef: ['TypeNamespace', 'Extends'],
  Param: ['Name'],
  Event: ['EventType'],
  ModuleRef: ['Name'],
  ImplMap: ['ImportName'],
  Assembly: ['Culture'],
  AssemblyRef: ['Culture'],
  ExportedType: ['TypeNamespace'],
  ManifestResource: ['Implementation'],
  GenericParam: ['Name'],
  MethodDebugInformation: ['Document'],
  LocalScope: ['ImportScope'],
  ImportScope: ['Parent'],
};

/** At most three. `owner` is the type that has the row. Compilers repeat TypeRef, TypeSpec and MethodSpec rows, which is harmless. */
const UNIQUE_BY: ColumnsByTable<'owner'> = {
  TypeDef: ['TypeNamespace', 'TypeName'],
  Field: ['owner', 'Name', 'Signature'],
  MethodDef: ['owner', 'Name', 'Signature'],
  Constant: ['Parent'],
  FieldMarshal: ['Parent'],
  ClassLayout: ['Parent'],
  FieldLayout: ['Field'],
  EventMap: ['Parent'],
  Event: ['owner', 'Name'],
  PropertyMap: ['Parent'],
  Property: ['owner', 'Name', 'Type'],
  ImplMap: ['MemberForwarded'],
  FieldRVA: ['Field'],
  File: ['Name'],
  ExportedType: ['Implementation', 'TypeNamespace', 'TypeName'],
  ManifestResource: ['Name'],
  NestedClass: ['NestedClass'],
  GenericParam: ['Owner', 'Number'],
};

function columnNames(facts: ColumnsByTable<'owner'>, table: TableRows): readonly string[] {
  return facts[table.name] ?? [];
}

function checkCells(check: ModuleCheck, column: Column): void {
  const { blobs } = check.module.metadata;
  const { table, name, schema } = column;
  const read = (table as unknown as Record<string, (row: Token) => CellValue>)[name];
  const isNeeded = !columnNames(MAY_BE_EMPTY, table).includes(name);
  for (const row of table.tokens()) {
    const value = read(row);
    if (schema.kind === 'blob') check.spend(blobs.cursor(value as BlobOffset).remaining);
    else if (isNeeded && value === '') throw column.fault(row, 'a name', 'an empty string');
    else if (isNeeded && value === NIL) throw column.fault(row, 'a row', 'none');
  }
}

function checkOwners(metadata: Metadata, column: Column): void {
  const members: TableRows = metadata.tables[(column.schema as ColumnSchema<'list'>).table];
  const list = metadata.list(column);
  const isOwned = new Uint8Array(members.count + 1);
  for (const owner of column.table.tokens()) {
    for (const member of list.membersOf(owner)) {
      if (isOwned[rowOf(member)]++) throw column.fault(owner, 'rows of its own', `${members.pathOf(member)} again`);
    }
  }
  // An edit deletes a row by taking it out of the pointer table.
  const orphan = list.runTable === members ? isOwned.indexOf(0, 1) : -1;
  if (orphan < 0) return;
  const [first] = Object.values(members.columns);
  throw first.fault(members.token(orphan), `a row that some ${column.table.name} lists`, 'one that none does');
}

/** Tells whether every cell can be read. Each column reports only its first fault. */
export function checkAllCells(check: ModuleCheck): boolean {
  const { metadata, tables } = check.module;
  for (const table of Object.values<TableRows>(tables)) {
    for (const column of Object.values(table.columns)) {
      const { kind } = column.schema;
      if (kind !== 'number')
        check.attempt(() => (kind === 'list' ? checkOwners(metadata, column) : checkCells(check, column)));
    }
  }
  return check.errors.size === 0;
}

function checkOrder({ tableStream }: Metadata, table: TableRows): void {
  const name = SORT_KEYS[table.name];
  if (name === undefined || tableStream.name !== '#~') return;
  const column = table.columns[name];
  for (let row = 2; row <= table.count; row++) {
    if (column.raw(table.token(row)) >= column.raw(table.token(row - 1))) continue;
    throw column.fault(table.token(row), `rows in the order of ${name}`, `one that belongs before row ${row - 1}`);
  }
}

/** Gives cells with equal content one number, so that a key is short however long its names are. */
function contentNumbers(metadata: Metadata, column: Column | undefined): (row: Token) => number {
  if (column === undefined) return (row) => metadata.ownerOf(row);
  const { kind } = column.schema;
  if (kind !== 'string' && kind !== 'blob') return (row) => column.raw(row);
  const byOffset = new Map<number, number>();
  const byContent = new Map<string, number>();
  const contentAt = (at: number): string =>
    kind === 'string' ? metadata.strings.get(at as StringOffset) : hexBytes(metadata.blobs.bytes(at as BlobOffset));
  return (row) => {
    const at = column.raw(row);
    const known = byOffset.get(at);
    if (known !== undefined) return known;
    const content = contentAt(at);
    return keep(byOffset, at, byContent.get(content) ?? keep(byContent, content, at));
  };
}

function checkUnique(metadata: Metadata, table: TableRows): void {
  const names = columnNames(UNIQUE_BY, table);
  if (names.length === 0) return;
  const parts = names.map((name) => contentNumbers(metadata, table.columns[name]));
  const hasAccess = table.name === 'Field' || table.name === 'MethodDef';
  const last = parts.pop() as (row: Token) => number;
  /** By all but the last part: the one row that has them, or several by their last. That spares reading most blobs. */
  const seen = new Map<number | string, Token | Map<number, Token>>();
  for (const row of table.tokens()) {
    // A compiler-controlled member is known by its token alone.
    if (hasAccess && (table.columns.Flags.raw(row) & ACCESS_MASK) === 0) continue;
    // C# 14 can repeat the nested type of an extension block, which the runtime lets pass.
    if (table.name === 'TypeDef' && metadata.ownerOf(row) !== NIL) continue;
    const key = parts.length < 2 ? (parts.at(0)?.(row) ?? 0) : `${parts[0](row)} ${parts[1](row)}`;
    const others = seen.get(key) ?? keep(seen, key, row);
    if (others === row) continue;
    const byLast = typeof others === 'number' ? new Map([[last(others), others]]) : others;
    seen.set(key, byLast);
    const first = byLast.get(last(row)) ?? keep(byLast, last(row), row);
    if (first === row) continue;
    const column = table.columns[names[names.length - 1]];
    throw column.fault(row, `no two rows with the same ${names.join(', ')}`, `a repeat of row ${rowOf(first)}`);
  }
}

export function checkTables(check: ModuleCheck): void {
  const { metadata, tables } = check.module;
  for (const table of Object.values<TableRows>(tables)) {
    check.attempt(() => checkOrder(metadata, table));
    check.attempt(() => checkUnique(metadata, table));
  }
  for (const table of [tables.Module, tables.Assembly] as TableRows[]) {
    check.attempt(() => {
      if (table.count > 1) throw table.columns.Name.fault(table.token(2), 'one row', `${table.count}`);
    });
  }
}

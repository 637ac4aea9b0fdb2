import { hex, hexBytes } from '../../binary/text.ts';
import { CellText } from '../../dotnet/explain/cell-text.ts';
import { cellOf, targetsOf } from '../../dotnet/metadata/accessors.ts';
import type { BlobOffset, GuidIndex, UserStringOffset } from '../../dotnet/metadata/heaps.ts';
import type { Metadata } from '../../dotnet/metadata/metadata.ts';
import { SCHEMA } from '../../dotnet/metadata/schema.ts';
import type { Column, TableRows } from '../../dotnet/metadata/table.ts';
import { type TableName, TableNumber } from '../../dotnet/metadata/table-number.ts';
import { formatToken, makeToken, NIL, rowOf, type Token, tableOf, USER_STRING } from '../../dotnet/metadata/token.ts';
import { GUID_SIZE } from '../../dotnet/pe/windows-types.ts';
import { stringLiteral } from '../../dotnet/types/csharp/literal.ts';
import { entityText } from '../../dotnet/types/csharp/token-text.ts';
import type { ModuleDefinition } from '../../dotnet/types/module-definition.ts';
import type { MemberDefinition } from '../../dotnet/types/type-definition.ts';
import { type DotnetModuleView, selectedTokens } from '../../workspace/dotnet-view.ts';
import { InputError } from '../../workspace/input-error.ts';
import type { Selected } from '../../workspace/selection.ts';
import {
  type RawFile,
  type RawLink,
  type RawRow,
  type RawTable,
  type RawValue,
  type RowDetail,
  unnumberedTable,
} from './raw-table.ts';

/** Names from textbooks and from the runtime's own tools. */
const ALIASES: Partial<Record<TableName, readonly string[]>> = {
  Module: ['ModuleDef'],
  Field: ['FieldDef'],
  MethodDef: ['Method'],
  Param: ['ParamDef'],
  Property: ['PropertyDef'],
  Event: ['EventDef'],
  Assembly: ['AssemblyDef'],
  File: ['FileDef'],
  ExportedType: ['ExportedTypeDef', 'ExportedTypesDef'],
  ManifestResource: ['ManifestResourceDef'],
};

function rawValue(metadata: Metadata, column: Column, token: Token): RawValue {
  const value = cellOf(column, token);
  const { kind } = column.schema;
  if (kind === 'blob') return hexBytes(metadata.blobs.bytes(value as BlobOffset));
  if (kind === 'index' || kind === 'coded') return value === NIL ? undefined : formatToken(value as Token);
  return value;
}

const HEAP_NAMES = { string: '#Strings', blob: '#Blob', guid: '#GUID' } as const;

function linkOf(metadata: Metadata, column: Column, token: Token): Omit<RawLink, 'column'> | undefined {
  const { kind } = column.schema;
  const raw = column.raw(token);
  if (kind === 'number' || raw === 0) return undefined;
  if (kind === 'string' || kind === 'blob' || kind === 'guid') return { table: HEAP_NAMES[kind], key: raw };
  const key =
    kind === 'list' ? makeToken(metadata.list(column).runTable.number, raw) : (cellOf(column, token) as Token);
  return metadata.has(key) ? { table: (metadata.table(tableOf(key)) as TableRows).name, key } : undefined;
}

function tableRow(text: CellText, table: TableRows, token: Token): RawRow {
  const columns = Object.values(table.columns);
  return {
    key: token,
    offset: table.offset + table.indexOf(token) * table.rowSize,
    links: () =>
      columns.flatMap((column, i) => {
        const link = linkOf(text.metadata, column, token);
        return link === undefined ? [] : { column: i + 1, ...link };
      }),
    values() {
      const values: Record<string, RawValue> = { token: formatToken(token) };
      for (const column of columns) values[column.name] = rawValue(text.metadata, column, token);
      return values;
    },
    texts: () => [
      formatToken(token),
      ...columns.map((column) =>
        column.schema.kind === 'string' ? (cellOf(column, token) as string) : text.cell(column, token),
      ),
    ],
  };
}

function metadataTable(text: CellText, table: TableRows, wanted: ReadonlySet<Token> | undefined): RawTable {
  const isWanted = (token: Token): boolean =>
    wanted === undefined || wanted.has(token) || targetsOf(table, token).some(({ target }) => wanted.has(target));
  return {
    table: table.name,
    number: table.number,
    meaning: SCHEMA[table.name].meaning,
    columns: ['token', ...Object.keys(table.columns)],
    aliases: ALIASES[table.name] ?? [],
    count: () => (wanted === undefined ? table.count : [...table].filter(isWanted).length),
    *rows() {
      for (const token of table) if (isWanted(token)) yield tableRow(text, table, token);
    },
  };
}

function heapRow(
  { start }: { start: number },
  offset: number,
  value: string,
  shown: (value: string) => string,
): RawRow {
  return {
    key: offset,
    offset: start + offset,
    values: () => ({ offset, value }),
    texts: () => [hex(offset), shown(value)],
  };
}

function userStringRow({ userStrings }: Metadata, offset: UserStringOffset): RawRow {
  const key = (USER_STRING << 24) | offset;
  const token = formatToken(key);
  const value = userStrings.get(offset);
  return {
    key,
    offset: userStrings.start + offset,
    values: () => ({ token, offset, value }),
    texts: () => [token, stringLiteral(value)],
  };
}

function heapTables(metadata: Metadata): RawTable[] {
  const { strings, userStrings, blobs, guids } = metadata;
  const guidIndexes = (): GuidIndex[] => Array.from({ length: guids.size / GUID_SIZE }, (_, i) => (i + 1) as GuidIndex);
  return [
    unnumberedTable(
      ['#Strings', 'String'],
      'Names, in UTF-8.',
      ['offset', 'value'],
      () => strings.offsets(),
      (offset) => heapRow(strings, offset, strings.get(offset), stringLiteral),
    ),
    unnumberedTable(
      ['#US', 'UserStrings', 'UserString'],
      'The literals that ldstr loads.',
      ['token', 'value'],
      () => userStrings.offsets(),
      (offset) => userStringRow(metadata, offset),
    ),
    unnumberedTable(
      ['#Blob', 'Blobs'],
      'Signatures, constants, attribute arguments and keys.',
      ['offset', 'value'],
      () => blobs.offsets(),
      (offset) => heapRow(blobs, offset, hexBytes(blobs.bytes(offset)), (digits) => digits.replace(/..(?!$)/g, '$& ')),
    ),
    unnumberedTable(['#GUID', 'GUIDs'], 'GUIDs, counted from 1.', ['index', 'value'], guidIndexes, (index) => ({
      key: index,
      offset: guids.start + (index - 1) * GUID_SIZE,
      values: () => ({ index, value: guids.get(index) }),
      texts: () => [`${index}`, `${guids.get(index)}`],
    })),
  ];
}

/** The selected types, or their selected methods, with the members and parameters that belong to them. */
function wantedRows(metadata: Metadata, selected: readonly Selected[]): Set<Token> {
  const { types, methods } = selectedTokens(selected);
  const members = selected.flatMap(({ type, methods }) => methods ?? type.members);
  const parameters = [...methods].flatMap((method) => metadata.paramsOf(method));
  return new Set([...types, ...members.map((member) => (member.definition as MemberDefinition).token), ...parameters]);
}

function resolutionOf(module: ModuleDefinition, token: Token): string | undefined {
  const entity = module.lookup(token);
  if (entity === undefined || entity.kind === 'type' || !('resolution' in entity)) return undefined;
  const { definition, failure, caveat } = entity.resolution;
  if (failure !== undefined) return `unknown: ${failure.message}`;
  let found: string;
  if (definition instanceof Uint8Array) found = `${definition.length} bytes`;
  else if (!('token' in definition)) found = 'a method that the runtime supplies';
  else found = `${entityText(definition)} in ${(definition.kind === 'module' ? definition : definition.module).path}`;
  return caveat === undefined ? found : `${found} (${caveat})`;
}

/** Without a `view` it is the metadata of a Portable PDB. */
export function dotnetTables(metadata: Metadata, view?: DotnetModuleView, selected?: readonly Selected[]): RawFile {
  const text = new CellText(view?.definition ?? metadata);
  const wanted = selected && wantedRows(metadata, selected);
  const ofThisKind = Object.values<TableRows>(metadata.tables).filter(
    ({ number, count }) => count > 0 || number >= TableNumber.Document === (view === undefined),
  );
  const heaps = heapTables(metadata);
  const describe = (token: Token): Pick<RowDetail, 'table' | 'row'> => {
    const table = metadata.table(tableOf(token)) as TableRows;
    return { table: metadataTable(text, table, undefined), row: tableRow(text, table, token) };
  };

  function detail(number: number): RowDetail {
    const token = number as Token;
    const offset = rowOf(token) as UserStringOffset;
    if (tableOf(token) === USER_STRING && metadata.userStrings.has(offset)) {
      return { table: heaps[1], row: userStringRow(metadata, offset), targets: [], resolution: undefined };
    }
    const table = metadata.table(tableOf(token));
    if (!table?.has(token)) {
      const reason = table ? `${table.name} has ${table.count} rows` : 'its top byte names no table';
      throw new InputError(`there is no token ${formatToken(token)}: ${reason}`);
    }
    const targets = targetsOf(table, token)
      .filter(({ target }) => metadata.has(target))
      .map(({ column, target }) => ({ column, ...describe(target) }));
    return { ...describe(token), targets, resolution: view && resolutionOf(view.definition, token) };
  }

  return { tables: [...ofThisKind.map((table) => metadataTable(text, table, wanted)), ...heaps], detail };
}

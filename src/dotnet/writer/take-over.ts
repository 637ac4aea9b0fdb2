/** Makes a builder from an existing module, in which every token and heap offset means what it does in the file. */
import { hasFlag } from '../../binary/flags.ts';
import { CODED_INDEXES } from '../metadata/coded-index.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Column, TableRows } from '../metadata/table.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { HeapSizes } from '../metadata/table-stream.ts';
import { makeToken, NIL, rowOf, type Token } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import { GUID_SIZE } from '../pe/windows-types.ts';
import { BlobHeapBuilder, type HeapBuilders, StringHeapBuilder, UserStringHeapBuilder } from './heap-builders.ts';
import { ModuleBuilder } from './module-builder.ts';
import { checkTables } from './source-tables.ts';
import type { TableBuilder } from './table-builder.ts';

import { refuseNativeCode, takeOverImage } from './take-over-image.ts';

function copyHeaps({ bytes, strings, blobs, userStrings, guids }: Metadata): HeapBuilders {
  const content = ({ start, size }: { start: number; size: number }): Uint8Array => bytes.subarray(start, start + size);
  return {
    strings: new StringHeapBuilder(content(strings)),
    blobs: new BlobHeapBuilder(content(blobs)),
    userStrings: new UserStringHeapBuilder(content(userStrings)),
    guids: Array.from({ length: Math.floor(guids.size / GUID_SIZE) }, (_, i) =>
      content({ start: guids.start + i * GUID_SIZE, size: GUID_SIZE }),
    ),
  };
}

function cellsOf(column: Column): Uint32Array<ArrayBuffer> {
  const { schema } = column;
  const cells = column.rawCells();
  if (schema.kind === 'index') return cells.map((row) => makeToken(TableNumber[schema.table], row));
  return schema.kind === 'coded' ? cells.map((cell) => CODED_INDEXES[schema.index].decode(cell) ?? NIL) : cells;
}

/** `parent` is the column that has the owner, where the list is in a map table. */
function takeOwners(metadata: Metadata, members: TableBuilder, list: Column, parent?: (row: Token) => Token): void {
  const runs = metadata.list(list);
  const { count } = members;
  members.owners?.takeFrom(() => {
    const owners = new Uint32Array(count + 1);
    owners.set(runs.allOwners(), 1);
    return parent ? owners.map((row) => row && parent(row as Token)) : owners;
  });
  if (runs.runTable.name === members.name) return;
  members.places = new Uint32Array(count + 1);
  const inOrder = [...list.table].flatMap((row) => runs.membersOf(row));
  for (const [place, member] of inOrder.entries()) members.places[rowOf(member)] = place;
}

/** An editor that cannot take a row out renames it, and the runtime then skips it. */
function removeDeletedRows(module: ModuleBuilder): void {
  const { TypeDef, Field, MethodDef, Property, Event, ExportedType, CustomAttribute } = module.tables;
  for (const table of [TypeDef, Field, MethodDef, Property, Event, ExportedType] as TableBuilder[]) {
    const column = table.name.includes('Type') ? 'TypeName' : 'Name';
    for (const row of table) if ((table.get(row, column) as string).startsWith('_Deleted')) table.remove(row);
  }
  for (const row of CustomAttribute.where('Parent', NIL)) CustomAttribute.remove(row);
}

/** Refuses an image with native code of its own, which could not be moved. Precompiled code is left behind. */
export function takeOver(source: DotnetModule): ModuleBuilder {
  const { metadata, tables } = source;
  refuseNativeCode(source);
  const module = new ModuleBuilder({ source, heaps: copyHeaps(metadata) });
  module.changes.reshaped = !checkTables(metadata);
  for (const table of module.allTables) {
    const rows = metadata.table(table.number) as TableRows;
    table.count = rows.count;
    for (const column of table.columns) column.takeFrom(() => cellsOf(rows.columns[column.name]));
  }
  const { TypeDef, MethodDef, PropertyMap, EventMap } = tables;

  const built = (name: 'Field' | 'MethodDef' | 'Param' | 'Property' | 'Event'): TableBuilder =>
    module.table(tables[name].number) as TableBuilder;
  takeOwners(metadata, built('Field'), TypeDef.columns.FieldList);
  takeOwners(metadata, built('MethodDef'), TypeDef.columns.MethodList);
  takeOwners(metadata, built('Param'), MethodDef.columns.ParamList);
  takeOwners(metadata, built('Property'), PropertyMap.columns.PropertyList, PropertyMap.Parent);
  takeOwners(metadata, built('Event'), EventMap.columns.EventList, EventMap.Parent);
  if (hasFlag(metadata.tableHeader.HeapSizes, HeapSizes.HasDeletedRows)) removeDeletedRows(module);

  if (TypeDef.count === 0) module.tables.TypeDef.add({ TypeName: '<Module>' });

  module.metadataVersion = metadata.root.version;
  module.entryPoint = source.entryPoint;
  takeOverImage(source, module);
  return module;
}

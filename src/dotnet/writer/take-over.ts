/** Makes a builder from an existing module, in which every token and heap offset means what it does in the file. */
import { hasFlag } from '../../binary/flags.ts';
import { cellOf } from '../metadata/accessors.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Column, TableRows } from '../metadata/table.ts';
import { HeapSizes } from '../metadata/table-stream.ts';
import { NIL, rowOf, type Token } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import { GUID_SIZE } from '../pe/windows-types.ts';
import { BlobHeapBuilder, type HeapBuilders, StringHeapBuilder, UserStringHeapBuilder } from './heap-builders.ts';
import { ModuleBuilder } from './module-builder.ts';
import type { ColumnBuilder, TableBuilder } from './table-builder.ts';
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

function copyColumn(column: Column): Uint32Array<ArrayBuffer> {
  const { table, schema } = column;
  const cells = new Uint32Array(table.count + 1);
  const before = table.token(0);
  if (schema.kind === 'index' || schema.kind === 'coded') {
    const target: (row: Token) => Token = Reflect.get(table, column.name);
    for (let row = 1; row < cells.length; row++) cells[row] = target((before + row) as Token);
    return cells;
  }
  let largest = 0;
  for (let row = 1; row < cells.length; row++) {
    cells[row] = column.raw((before + row) as Token);
    if (cells[row] > cells[largest]) largest = row;
  }
  // The accessor fails for an offset outside its heap.
  if (largest > 0) cellOf(column, table.token(largest));
  return cells;
}

/** `ownerOf` turns a row of the table with the list into the owner: for a map table they differ. */
function copyOwners(
  metadata: Metadata,
  members: TableBuilder,
  list: Column,
  ownerOf = (row: Token): Token => row,
): void {
  const runs = metadata.list(list);
  const owners = new Uint32Array(members.count + 1);
  const places = runs.runTable.name === members.name ? undefined : new Uint32Array(members.count + 1);
  let place = 0;
  for (let row = 1; row <= list.table.count; row++) {
    const holder = list.table.token(row);
    for (const member of runs.membersOf(holder)) {
      owners[rowOf(member)] = ownerOf(holder);
      if (places !== undefined) places[rowOf(member)] = place++;
    }
  }
  (members.owners as ColumnBuilder).cells = owners;
  members.places = places;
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
  for (const table of module.allTables) {
    const rows = metadata.table(table.number) as TableRows;
    table.count = rows.count;
    for (const column of table.columns) column.cells = copyColumn(rows.columns[column.name]);
  }
  const { TypeDef, MethodDef, PropertyMap, EventMap } = tables;
  if (TypeDef.count === 0) module.tables.TypeDef.add({ TypeName: '<Module>' });
  const built = (name: 'Field' | 'MethodDef' | 'Param' | 'Property' | 'Event'): TableBuilder =>
    module.table(tables[name].number) as TableBuilder;
  copyOwners(metadata, built('Field'), TypeDef.columns.FieldList);
  copyOwners(metadata, built('MethodDef'), TypeDef.columns.MethodList);
  copyOwners(metadata, built('Param'), MethodDef.columns.ParamList);
  copyOwners(metadata, built('Property'), PropertyMap.columns.PropertyList, PropertyMap.Parent);
  copyOwners(metadata, built('Event'), EventMap.columns.EventList, EventMap.Parent);
  if (hasFlag(metadata.tableHeader.HeapSizes, HeapSizes.HasDeletedRows)) removeDeletedRows(module);

  module.metadataVersion = metadata.root.version;
  module.entryPoint = source.entryPoint;
  takeOverImage(source, module);
  return module;
}

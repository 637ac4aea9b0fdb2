/** Turns a builder's tables into the cells of a file. ECMA-335 II.24 */
import type { ByteWriter } from '../../binary/byte-writer.ts';
import { memoized } from '../../binary/maps.ts';
import { writing } from '../../binary/write-error.ts';
import { SORT_KEYS } from '../metadata/schema.ts';
import { type TableName, TableNumber } from '../metadata/table-number.ts';
import { makeToken, rowOf, type Token, tableOf, USER_STRING } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import { GUID_SIZE } from '../pe/windows-types.ts';
import { isAlias } from '../signatures/ilasm-alias.ts';
import type { ColumnBuilder } from './column-builder.ts';
import { emptyHeaps, type HeapBuilders } from './heap-builders.ts';
import { type Cells, heapStreams, type TableStreamBytes, tableStream, writeRoot } from './metadata-streams.ts';
import type { ModuleBuilder } from './module-builder.ts';
import type { Renumbering } from './renumbering.ts';
import { mapSignature } from './signature-writer.ts';
import { copyTableStream } from './source-tables.ts';
import type { TableBuilder } from './table-builder.ts';

/** The cells that hold addresses, by position in the file's table. */
interface Addresses {
  readonly bodies: Uint32Array;
  readonly resources: Uint32Array;
}

/** Where the cells are that can only be filled in later. */
export interface MetadataPlaces {
  readonly mvid: number;
  /** The RVA cell of a FieldRVA row, by its position. */
  fieldAddress(index: number): number;
}

interface WrittenTables extends TableStreamBytes {
  /** The MVID's place in `#GUID`, from 1. */
  readonly mvid: number;
}

export class MetadataWriter {
  /** The heaps are made anew, so that nothing that was removed or replaced stays in the file. */
  readonly rebuildsHeaps: boolean;
  readonly #module: ModuleBuilder;
  readonly #renumbering: Renumbering;
  readonly #heaps: HeapBuilders;
  /** By old offset, the new one. Many rows share an entry. */
  readonly #moved = {
    string: new Map<number, number>(),
    blob: new Map<number, number>(),
    signature: new Map<number, number>(),
    typeSpec: new Map<number, number>(),
  };

  constructor(module: ModuleBuilder, renumbering: Renumbering) {
    this.rebuildsHeaps = module.changes.discarded;
    this.#module = module;
    this.#renumbering = renumbering;
    this.#heaps = this.rebuildsHeaps ? emptyHeaps() : { ...module.heaps, guids: [] };
  }

  /** What an instruction's operand is in the file. */
  readonly mapOperand = (token: Token): Token => {
    if (tableOf(token) !== USER_STRING) return this.#renumbering.map(token);
    if (!this.rebuildsHeaps || rowOf(token) === 0) return token;
    const offset = this.#heaps.userStrings.add(this.#module.heaps.userStrings.get(rowOf(token)));
    return ((USER_STRING << 24) | offset) as Token;
  };

  /** The bodies must have been through `mapOperand` by now. */
  write(out: ByteWriter, addresses: Addresses): MetadataPlaces {
    const heaps = this.#heaps;
    const mustEncode = this.rebuildsHeaps || this.#module.changes.reshaped;
    const { bytes, fieldAddress, mvid } = mustEncode ? this.#encodeTables(addresses) : this.#copyTables(addresses);
    const offsets = writeRoot(out, this.#module.metadataVersion, { '#~': bytes, ...heapStreams(heaps) });
    return {
      mvid: offsets['#GUID'] + GUID_SIZE * (mvid - 1),
      fieldAddress: (index) => offsets['#~'] + fieldAddress(index),
    };
  }

  #copyTables({ bodies, resources }: Addresses): WrittenTables {
    const module = this.#module;
    const replaced: Record<string, Cells> = { MethodDef: { RVA: bodies }, ManifestResource: { Offset: resources } };
    for (const { name, columns, count } of module.allTables) {
      for (const column of columns.filter(({ isChanged }) => isChanged)) {
        replaced[name] = { ...replaced[name], [column.name]: column.cells.subarray(1, count + 1) };
      }
    }
    for (const guid of module.heaps.guids) this.#heaps.guids.push(guid);
    const mvid = module.tables.Module.column('Mvid').cells[1];
    return { ...copyTableStream((module.source as DotnetModule).metadata, replaced), mvid };
  }

  #encodeTables(addresses: Addresses): WrittenTables {
    const tables = this.#allCells(addresses);
    const { Mvid } = tables.Module;
    Mvid[0] ||= this.#heaps.guids.push(new Uint8Array(GUID_SIZE));
    return { ...tableStream(tables, this.#heaps, Object.keys(SORT_KEYS) as TableName[]), mvid: Mvid[0] };
  }

  #allCells({ bodies, resources }: Addresses): Record<string, Cells> {
    const module = this.#module;
    const tables: Record<string, Cells> = {};
    for (const table of module.allTables) {
      tables[table.name] = Object.fromEntries(
        table.columns.map((column) => [column.name, this.#cellsOf(table, column)]),
      );
    }
    const { TypeDef, MethodDef, ManifestResource } = tables;
    MethodDef.RVA = bodies;
    ManifestResource.Offset = resources;
    TypeDef.FieldList = this.#listStarts('Field', TypeDef.Flags.length);
    TypeDef.MethodList = this.#listStarts('MethodDef', TypeDef.Flags.length);
    MethodDef.ParamList = this.#listStarts('Param', MethodDef.Flags.length);
    tables.PropertyMap = this.#mapTable('Property');
    tables.EventMap = this.#mapTable('Event');
    return tables;
  }

  /** The file's row of each member's owner, in the order of the file. */
  #ownersOf(name: 'Field' | 'MethodDef' | 'Param' | 'Property' | 'Event'): Uint32Array {
    const table = this.#module.table(TableNumber[name]) as TableBuilder;
    return this.#cellsOf(table, table.owners as ColumnBuilder);
  }

  #listStarts(name: 'Field' | 'MethodDef' | 'Param', ownerCount: number): Uint32Array {
    const owners = this.#ownersOf(name);
    const starts = new Uint32Array(ownerCount);
    for (let i = 0, member = 0; i < ownerCount; i++) {
      while (member < owners.length && owners[member] <= i) member++;
      starts[i] = member + 1;
    }
    return starts;
  }

  #mapTable(name: 'Property' | 'Event'): Cells {
    const owners = this.#ownersOf(name);
    const firsts = owners.map((_, i) => i).filter((i) => owners[i] !== (i === 0 ? 0 : owners[i - 1]));
    return { Parent: firsts.map((i) => owners[i]), [`${name}List`]: firsts.map((i) => i + 1) };
  }

  #cellsOf(table: TableBuilder, column: ColumnBuilder): Uint32Array {
    const rows = this.#renumbering.rowsOf(table.name);
    const { cells } = column;
    if (rows.length === 0) return rows;
    const convert = this.#converter(column);
    if (convert === undefined && !this.#renumbering.isMoved(table.number)) return cells.subarray(1, rows.length + 1);
    const result = new Uint32Array(rows.length);
    let i = 0;
    try {
      if (convert === undefined) for (; i < rows.length; i++) result[i] = cells[rows[i]];
      else for (; i < rows.length; i++) result[i] = cells[rows[i]] === 0 ? 0 : convert(cells[rows[i]]);
    } catch (error) {
      throw writing(error, `${this.#describe(table, rows[i])} (${table.name}.${column.name})`);
    }
    return result;
  }

  /** A row with no name of its own goes by that of the row that it is about. */
  #describe(table: TableBuilder, row: number): string {
    const key = SORT_KEYS[table.name];
    const token = makeToken(table.number, row);
    return this.#module.describe((key && (table.get(token, key) as Token)) || token);
  }

  /** Undefined when the cells stay as they are. */
  #converter(column: ColumnBuilder): ((cell: number) => number) | undefined {
    const { schema } = column;
    const renumbering = this.#renumbering;
    const from = this.#module.heaps;
    const to = this.#heaps;
    if (schema.kind === 'index' || schema.kind === 'coded') return (cell) => renumbering.cell(column, cell as Token);
    if (schema.kind === 'guid') return (cell) => to.guids.push(from.guids[cell - 1]);
    if (schema.kind === 'blob') return this.#blobConverter(schema.content);
    if (schema.kind !== 'string' || !this.rebuildsHeaps) return undefined;
    return memoized((cell) => to.strings.add(from.strings.get(cell)), this.#moved.string);
  }

  #blobConverter(content: string): ((cell: number) => number) | undefined {
    const renumbering = this.#renumbering;
    const from = this.#module.heaps.blobs;
    const to = this.#heaps.blobs;
    const kept = this.rebuildsHeaps ? memoized((cell: number) => to.add(from.get(cell)), this.#moved.blob) : undefined;
    if (content !== 'signature' && content !== 'typeSpec') return kept;
    const mapped = memoized(
      (cell: number) => to.add(mapSignature(from.get(cell), content, renumbering.map)),
      this.#moved[content],
    );
    if (this.rebuildsHeaps && renumbering.moves('TypeDef', 'TypeRef', 'TypeSpec')) return mapped;
    if (content === 'signature' || !renumbering.moves('Field', 'MethodDef', 'MemberRef', 'MethodSpec')) return kept;
    // Of all blobs, only those of `ilasm`'s aliases name members.
    return (cell) => (isAlias(from.get(cell)) ? mapped(cell) : (kept?.(cell) ?? cell));
  }
}

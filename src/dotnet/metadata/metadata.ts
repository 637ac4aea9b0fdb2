import { Cursor } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { byteArray, struct, uint32le, uint64le, type ValueOf } from '../../binary/layout.ts';
import { keep } from '../../binary/maps.ts';
import { type Placement, readPlaced } from '../../binary/placement.ts';
import { type Tables, withAccessors } from './accessors.ts';
import { BlobHeap, GuidHeap, type Heaps, StringHeap, UserStringHeap } from './heaps.ts';
import { MemberList } from './member-list.ts';
import { type MetadataRoot, readMetadataRoot, type Stream } from './root.ts';
import type { Column, TableRows } from './table.ts';
import { type RowCounts, TableNumber, tableName } from './table-number.ts';
import { readRowCounts, readTableStream, type TableStreamHeader } from './table-stream.ts';
import { formatToken, NIL, type Token, tableOf } from './token.ts';

/** Portable PDB, "#Pdb stream" */
export const PDB_HEADER = struct({
  Id: byteArray(20, "A GUID and a stamp, which the assembly's debug directory repeats."),
  EntryPoint: uint32le({ meaning: 'The entry point that the user wrote, or 0.', refers: 'token' }),
  ReferencedTypeSystemTables: uint64le("One bit for each of the assembly's tables whose row count follows."),
});

function orNil(row: Token, parent: (row: Token) => Token): Token {
  return row === NIL ? NIL : parent(row);
}

/** The tables and heaps of an assembly or of a Portable PDB. Opening them reads the headers and no row. */
export class Metadata implements Heaps {
  readonly bytes: Uint8Array;
  readonly root: MetadataRoot;
  /** `#~` or `#-`. */
  readonly tableStream: Stream;
  readonly tableHeader: TableStreamHeader;
  readonly pdbHeader: ValueOf<typeof PDB_HEADER> | undefined;
  readonly strings: StringHeap;
  readonly userStrings: UserStringHeap;
  readonly blobs: BlobHeap;
  readonly guids: GuidHeap;
  readonly tables: Tables;
  readonly #isUncompressed: boolean;
  readonly #byNumber: TableRows[] = [];
  readonly #lists = new Map<Column, MemberList>();
  // The lists that are asked about most, which are spared the search.
  #fields: MemberList | undefined;
  #methods: MemberList | undefined;
  #params: MemberList | undefined;

  /** The metadata is `bytes[offset..offset + size)`. With a `log`, streams and tables that run past it are cut short. */
  constructor(bytes: Uint8Array, offset = 0, size: number = bytes.length - offset, log?: Placement[]) {
    this.bytes = bytes;
    this.root = readMetadataRoot(new Cursor(bytes, offset, offset + size), log);
    this.#isUncompressed = this.root.streams.find(({ name }) => name === '#~' || name === '#-')?.name === '#-';
    this.strings = this.#heap(StringHeap, '#Strings');
    this.userStrings = this.#heap(UserStringHeap, '#US');
    this.blobs = this.#heap(BlobHeap, '#Blob');
    this.guids = this.#heap(GuidHeap, '#GUID');

    let externalRows: RowCounts = {};
    const pdbStream = this.#stream('#Pdb');
    if (pdbStream !== undefined) {
      const input = this.#cursor(pdbStream);
      this.pdbHeader = readPlaced(PDB_HEADER, input, '#Pdb', log);
      const present = this.pdbHeader.ReferencedTypeSystemTables;
      externalRows = readRowCounts(present, input.position - 8, input, '#Pdb.TypeSystemTableRows', log);
    }

    const tableStream = this.#stream(this.#isUncompressed ? '#-' : '#~');
    if (tableStream === undefined) {
      const found = this.root.streams.map((stream) => stream.name).join(', ') || 'no stream';
      throw new FormatError({ offset, structure: 'metadata_root', expected: 'a #~ or #- stream', found });
    }
    const options = { name: tableStream.name, allWide: this.#stream('#JTD') !== undefined, externalRows };
    const { header, tables } = readTableStream(this.#cursor(tableStream), options, log);
    const rowCounts: number[] = [];
    for (const table of tables) {
      this.#byNumber[table.number] = table;
      rowCounts[table.number] = externalRows[table.name] ?? table.count;
    }
    this.tableStream = tableStream;
    this.tableHeader = header;
    this.tables = withAccessors(tables, this, rowCounts);
  }

  table(number: number): TableRows | undefined {
    return this.#byNumber[number];
  }

  has(token: Token): boolean {
    return this.table(tableOf(token))?.has(token) ?? false;
  }

  /** For a token found outside the tables, at `offset`: in an instruction, a signature or a header. */
  check(token: Token, offset: number, structure = ''): Token {
    if (this.has(token)) return token;
    const expected = this.table(tableOf(token))?.bounds ?? 'the token of a row';
    throw new FormatError({ offset, structure, expected, found: `token ${formatToken(token)}` });
  }

  /** The runs of a list column, such as `tables.LocalScope.columns.VariableList`. */
  list(column: Column): MemberList {
    return this.#lists.get(column) ?? keep(this.#lists, column, new MemberList(column, this.tables));
  }

  fieldsOf(type: Token): Token[] {
    return this.#fieldList().membersOf(type);
  }

  methodsOf(type: Token): Token[] {
    return this.#methodList().membersOf(type);
  }

  /** Param rows. A parameter need not have one, and the return value may: go by `Sequence`. */
  paramsOf(method: Token): Token[] {
    return this.#paramList().membersOf(method);
  }

  propertiesOf(type: Token): Token[] {
    const { Parent, PropertyList } = this.tables.PropertyMap.columns;
    return this.#mapped(Parent, PropertyList, type);
  }

  eventsOf(type: Token): Token[] {
    const { Parent, EventList } = this.tables.EventMap.columns;
    return this.#mapped(Parent, EventList, type);
  }

  nestedTypesOf(type: Token): Token[] {
    const { NestedClass } = this.tables;
    return NestedClass.where('EnclosingClass', type)
      .map(NestedClass.NestedClass)
      .filter((nested) => nested !== NIL);
  }

  /**
   * The type that declares a field, method, property, event or nested type, or the method that has a Param.
   * `NIL` when there is none. Enclosing types may form a cycle in a damaged file: count against the nesting limit.
   */
  ownerOf(token: Token): Token {
    const { PropertyMap, EventMap, NestedClass } = this.tables;
    switch (tableOf(token)) {
      case TableNumber.Field:
        return this.#fieldList().ownerOf(token);
      case TableNumber.MethodDef:
        return this.#methodList().ownerOf(token);
      case TableNumber.Param:
        return this.#paramList().ownerOf(token);
      case TableNumber.Property:
        return orNil(this.list(PropertyMap.columns.PropertyList).ownerOf(token), PropertyMap.Parent);
      case TableNumber.Event:
        return orNil(this.list(EventMap.columns.EventList).ownerOf(token), EventMap.Parent);
      case TableNumber.TypeDef:
        return orNil(NestedClass.columns.NestedClass.firstPointingAt(token), NestedClass.EnclosingClass);
      default:
        throw new TypeError(`a ${tableName(tableOf(token))} row has no owner`);
    }
  }

  /**
   * Of two streams with one name the runtime uses the later. Its reader for `#-` is another, which uses the
   * earlier and ignores case. Obfuscators rely on both.
   */
  #stream(name: string): Stream | undefined {
    const { streams } = this.root;
    if (!this.#isUncompressed) return streams.findLast((stream) => stream.name === name);
    return streams.find((stream) => stream.name.toUpperCase() === name.toUpperCase());
  }

  /** The members that a map table gives a type. Nearly always it has one row for it, or none. */
  #mapped(parents: Column, runs: Column, type: Token): Token[] {
    const maps = parents.rowsPointingAt(type);
    if (maps.length === 1) return this.list(runs).membersOf(maps[0]);
    return maps.flatMap((map) => this.list(runs).membersOf(map));
  }

  #fieldList(): MemberList {
    this.#fields ??= this.list(this.tables.TypeDef.columns.FieldList);
    return this.#fields;
  }

  #methodList(): MemberList {
    this.#methods ??= this.list(this.tables.TypeDef.columns.MethodList);
    return this.#methods;
  }

  #paramList(): MemberList {
    this.#params ??= this.list(this.tables.MethodDef.columns.ParamList);
    return this.#params;
  }

  #cursor(stream: Stream): Cursor {
    return new Cursor(this.bytes, stream.offset, stream.offset + stream.size);
  }

  #heap<H>(Heap: new (name: string, file: Uint8Array, start: number, size: number) => H, name: string): H {
    const stream = this.#stream(name);
    return new Heap(name, this.bytes, stream?.offset ?? this.root.offset, stream?.size ?? 0);
  }
}

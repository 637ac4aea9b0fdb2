/** Writes small modules with the byte patterns that no compiler makes. ECMA-335 II.24 and II.25 */
import { CODED_INDEXES } from '../../src/dotnet/metadata/coded-index.ts';
import { type ColumnSchema, SCHEMA } from '../../src/dotnet/metadata/schema.ts';
import { TABLE_NAMES, type TableName, TableNumber } from '../../src/dotnet/metadata/table-number.ts';
import { makeToken, NIL, rowOf, type Token } from '../../src/dotnet/metadata/token.ts';

type Bytes = Uint8Array | readonly number[];
/** Text or bytes go into their heap. A number is written as it is, except that an index column takes a token. */
type Cell = number | string | Bytes;
type Row<Name extends TableName> = { [Column in keyof (typeof SCHEMA)[Name]['columns']]?: Cell };

interface MetadataOptions {
  tableStream?: '#~' | '#-';
  version?: string;
  extraData?: boolean;
  /** Adds a `#JTD` stream. */
  allWide?: boolean;
  reverseStreams?: boolean;
  /** Names and contents, after the usual streams. */
  moreStreams?: [string, Uint8Array][];
}

interface ImageOptions extends MetadataOptions {
  machine?: number;
  pe32Plus?: boolean;
  runtimeFlags?: number;
  entryPoint?: number;
  /** Data directories by number, each an address from `data` and a size. */
  directories?: Record<number, readonly [number, number]>;
  managedNativeHeader?: readonly [number, number];
}

const SECTION_RVA = 0x2000;
const CLI_HEADER_SIZE = 72;
const PE_HEADERS_SIZE = 0x200;

export function concat(...parts: Bytes[]): Uint8Array {
  return new Uint8Array(
    Buffer.concat(parts.map((part) => (part instanceof Uint8Array ? part : Uint8Array.from(part)))),
  );
}
export const u16 = (...values: number[]): number[] => values.flatMap((value) => [value & 0xff, (value >>> 8) & 0xff]);
export const u32 = (...values: number[]): number[] => values.flatMap((value) => u16(value, value >>> 16));
export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);
const zeros = (size: number): Uint8Array => new Uint8Array(size);
const aligned = (bytes: Bytes, to = 4): Uint8Array => concat(bytes, zeros(-bytes.length & (to - 1)));

export function compressed(value: number): number[] {
  if (value < 0x80) return [value];
  return value < 0x4000 ? u16(value | 0x8000).reverse() : u32(value | 0xc000_0000).reverse();
}

class Area {
  readonly #parts: Bytes[] = [];
  size = 0;

  constructor(start: Bytes) {
    this.add(start);
  }

  add(...parts: Bytes[]): number {
    const offset = this.size;
    for (const part of parts) this.size += part.length;
    this.#parts.push(...parts);
    return offset;
  }

  get bytes(): Uint8Array {
    return aligned(concat(...this.#parts));
  }
}

/** Starts with a Module row and the `<Module>` type. */
export class ModuleBuilder {
  readonly #rows = new Map<TableName, number[][]>(TABLE_NAMES.map((name) => [name, []]));
  readonly #strings = new Area([0]);
  readonly #blobs = new Area([0]);
  readonly #userStrings = new Area([0]);
  readonly #data = new Area([]);

  constructor(name = 'Built.dll') {
    this.add('Module', { Name: name, Mvid: 1 });
    this.add('TypeDef', { TypeName: '<Module>' });
  }

  string(text: string | Bytes): number {
    return this.#strings.add(typeof text === 'string' ? utf8(text) : text, [0]);
  }

  blob(bytes: Bytes): number {
    return this.#blobs.add(compressed(bytes.length), bytes);
  }

  /** Returns the operand of an `ldstr`. */
  userString(text: string): number {
    return 0x7000_0000 | this.#userStrings.add(compressed(2 * text.length + 1), Buffer.from(text, 'utf16le'), [0]);
  }

  /** Puts bytes in the section and returns their address. */
  data(bytes: Bytes): number {
    return SECTION_RVA + CLI_HEADER_SIZE + this.#data.add(aligned(bytes));
  }

  /** The address of a body with a tiny header. */
  body(code: Bytes): number {
    return this.data(concat([(code.length << 2) | 2], code));
  }

  /** A list column that is left out starts after the rows added so far, so add an owner and then its members. */
  add<Name extends TableName>(table: Name, row: Row<Name> = {}): Token {
    const cells = Object.entries<ColumnSchema>(SCHEMA[table].columns).map(([name, column]) =>
      this.#encode(column, (row as Record<string, Cell>)[name]),
    );
    return makeToken(TableNumber[table], (this.#rows.get(table) as number[][]).push(cells));
  }

  #count(table: TableName | undefined): number {
    return table === undefined ? 0 : (this.#rows.get(table) as number[][]).length;
  }

  #encode(column: ColumnSchema, cell: Cell | undefined): number {
    if (cell === undefined) return column.kind === 'list' ? this.#count(column.table) + 1 : 0;
    if (typeof cell !== 'number') return column.kind === 'string' ? this.string(cell) : this.blob(cell as Bytes);
    if (column.kind === 'coded' && cell !== NIL) return CODED_INDEXES[column.index].encode(cell as Token);
    return column.kind === 'index' ? rowOf(cell as Token) : cell;
  }

  #isWide(column: ColumnSchema): boolean {
    if (column.kind === 'string') return this.#strings.size > 0xffff;
    if (column.kind === 'blob') return this.#blobs.size > 0xffff;
    if (column.kind === 'index' || column.kind === 'list') return this.#count(column.table) > 0xffff;
    if (column.kind !== 'coded') return false;
    const { tables, tagBits } = CODED_INDEXES[column.index];
    return tables.some((table) => this.#count(table) * 2 ** tagBits > 0xffff);
  }

  #tables({ extraData, allWide }: MetadataOptions): Uint8Array {
    const present = TABLE_NAMES.filter((name) => this.#count(name) > 0);
    const valid = zeros(8);
    for (const name of present) valid[TableNumber[name] >> 3] |= 1 << (TableNumber[name] & 7);
    const heapSizes =
      (this.#strings.size > 0xffff ? 1 : 0) | (this.#blobs.size > 0xffff ? 4 : 0) | (extraData ? 0x40 : 0);
    const tables = present.map((name) => {
      const widths = Object.values<ColumnSchema>(SCHEMA[name].columns).map((column) =>
        column.kind === 'number' ? column.size : allWide || this.#isWide(column) ? 4 : 2,
      );
      const bytes: number[] = [];
      for (const row of this.#rows.get(name) as number[][]) {
        row.forEach((cell, i) => {
          for (let byte = 0; byte < widths[i]; byte++) bytes.push(cell >>> (8 * byte));
        });
      }
      return bytes;
    });
    const counts = u32(...present.map((name) => this.#count(name)));
    const extra = extraData ? u32(0xdeadbeef) : [];
    return aligned(concat(u32(0), [2, 0, heapSizes, 1], valid, zeros(8), counts, extra, ...tables));
  }

  /** The metadata alone, from its root. */
  metadata(options: MetadataOptions = {}): Uint8Array {
    const streams: [string, Uint8Array][] = [
      [options.tableStream ?? '#~', this.#tables(options)],
      ['#Strings', this.#strings.bytes],
      ['#US', this.#userStrings.bytes],
      ['#GUID', zeros(16).map((_, i) => i)],
      ['#Blob', this.#blobs.bytes],
    ];
    streams.push(...(options.moreStreams ?? []));
    if (options.allWide) streams.push(['#JTD', zeros(0)]);
    if (options.reverseStreams) streams.reverse();
    const { version: text = 'v4.0.30319' } = options;
    const version = text === '' ? [] : aligned(utf8(`${text}\0`));
    const start = concat(utf8('BSJB'), u16(1, 1), u32(0, version.length), version, u16(0, streams.length));
    const names = streams.map(([name]) => aligned(utf8(`${name}\0`)));
    let offset = names.reduce((sum, name) => sum + 8 + name.length, start.length);
    const headers = streams.map(([, bytes], i) => {
      offset += bytes.length;
      return concat(u32(offset - bytes.length, bytes.length), names[i]);
    });
    return concat(start, ...headers, ...streams.map(([, bytes]) => bytes));
  }

  #section(options: ImageOptions): Uint8Array {
    const metadata = this.metadata(options);
    const { runtimeFlags = 1, entryPoint = 0, managedNativeHeader = [0, 0] } = options;
    const root = SECTION_RVA + CLI_HEADER_SIZE + this.#data.size;
    const header = [...u32(CLI_HEADER_SIZE), ...u16(2, 5), ...u32(root, metadata.length, runtimeFlags, entryPoint)];
    return concat(header, zeros(40), u32(...managedNativeHeader), this.#data.bytes, metadata);
  }

  /** A PE file with one section. */
  pe(options: ImageOptions = {}): Uint8Array {
    const content = this.#section(options);
    const section = aligned(content, PE_HEADERS_SIZE);
    const { pe32Plus, machine = pe32Plus ? 0x8664 : 0x14c } = options;
    const word = (value: number): number[] => (pe32Plus ? u32(value, 0) : u32(value));
    const directories = { ...options.directories, 14: [SECTION_RVA, CLI_HEADER_SIZE] } as Record<number, number[]>;
    const optional = concat(
      u16(pe32Plus ? 0x20b : 0x10b, 8),
      u32(section.length, 0, 0, 0, SECTION_RVA),
      pe32Plus ? u32(0x8000_0000, 1) : u32(0, 0x40_0000),
      u32(SECTION_RVA, PE_HEADERS_SIZE),
      u16(4, 0, 0, 0, 4, 0),
      u32(0, SECTION_RVA + ((content.length + 0x1fff) & ~0x1fff), PE_HEADERS_SIZE, 0),
      u16(3, 0x8540),
      [0x10_0000, 0x1000, 0x10_0000, 0x1000].flatMap(word),
      u32(0, 16),
      ...Array.from({ length: 16 }, (_, i) => u32(...(directories[i] ?? [0, 0]))),
    );
    const headers = concat(
      utf8('MZ'),
      zeros(58),
      u32(64),
      utf8('PE\0\0'),
      u16(machine, 1),
      zeros(12),
      u16(optional.length, 0x2022),
      optional,
      utf8('.text\0\0\0'),
      u32(content.length, SECTION_RVA, section.length, PE_HEADERS_SIZE, 0, 0, 0, 0x6000_0020),
    );
    return concat(aligned(headers, PE_HEADERS_SIZE), section);
  }

  /** A bare Webcil file; see `wrapInWasm`. */
  webcil(version: 0 | 1, options: ImageOptions = {}): Uint8Array {
    const section = this.#section(options);
    const header = concat(
      utf8('WbIL'),
      u16(version, 0, 1, 0),
      u32(SECTION_RVA, CLI_HEADER_SIZE, 0, 0),
      zeros(4 * version),
    );
    return concat(header, u32(section.length, SECTION_RVA, section.length, header.length + 16), section);
  }
}

function leb128(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)];
}

/** A wasm module with two passive data segments, the payload's size and the payload, and then a custom section. */
export function wrapInWasm(webcil: Uint8Array): Uint8Array {
  const data = concat([2, 1, 4], u32(webcil.length), [1], leb128(webcil.length), webcil);
  return concat(utf8('\0asm'), u32(1), [12, 1, 2], [11], leb128(data.length), data, [0, 5, 4], utf8('tail'));
}

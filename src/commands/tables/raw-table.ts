export type RawValue = string | number | undefined;

/** An index in a cell. */
export interface RawLink {
  /** A position among the row's `texts`. */
  readonly column: number;
  readonly table: string;
  /** It leads to the last row whose `key` is no greater: a name may be the tail of another. */
  readonly key: number;
}

export interface RawRow {
  /** The token, index or offset by which other rows point at it. */
  readonly key?: number;
  /** Of its first byte in the file. */
  readonly offset?: number;
  links?(): readonly RawLink[];
  /** By column name. A string column holds its text, an index a token, and a blob its bytes in hexadecimal. */
  values(): Readonly<Record<string, RawValue>>;
  /** For each of the table's `columns`, the cell and what it stands for, in words. */
  texts(): readonly string[];
}

/** A metadata table, a heap, or one of a class file's tables. */
export interface RawTable {
  readonly table: string;
  /** Only metadata tables have one. */
  readonly number: number | undefined;
  readonly meaning: string;
  readonly columns: readonly string[];
  /** Other names that people use for it. */
  readonly aliases: readonly string[];
  count(): number;
  rows(): Iterable<RawRow>;
}

/** A table that has no number: a heap, or one of a class file's. The first name is its own. */
export function unnumberedTable<Item>(
  [table, ...aliases]: readonly string[],
  meaning: string,
  columns: readonly string[],
  items: () => Iterable<Item>,
  rowOf: (item: Item, position: number) => RawRow,
): RawTable {
  return {
    table,
    number: undefined,
    meaning,
    columns,
    aliases,
    count: () => [...items()].length,
    *rows() {
      let position = 0;
      for (const item of items()) yield rowOf(item, position++);
    },
  };
}

export interface RowDetail {
  readonly table: RawTable;
  readonly row: RawRow;
  /** The rows that its cells point at. */
  readonly targets: readonly { readonly column: string; readonly table: RawTable; readonly row: RawRow }[];
  /** For a reference: the definition that it leads to and its file, or why it leads nowhere. */
  readonly resolution: string | undefined;
}

/** The raw structures of one file. */
export interface RawFile {
  readonly tables: readonly RawTable[];
  /** By a metadata token, or an index of the constant pool. */
  detail(token: number): RowDetail;
}

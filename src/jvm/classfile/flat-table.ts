import { u16be } from '../../binary/cursor.ts';
import type { Layout } from '../../binary/layout.ts';
import type { Attribute } from './attributes.ts';
import { ATTRIBUTE_HEADER_SIZE } from './field-layouts.ts';

/**
 * Reads an attribute that is one table of two-byte fields without making an object for each row.
 * The positions of the fields come from the attribute's layout.
 */
export class FlatTable<Row> {
  readonly rowSize: number;
  /** The distance of each field from the start of its row. */
  readonly columns: Readonly<Record<keyof Row, number>>;

  constructor(layout: Layout<Readonly<Record<string, readonly Row[]>>>) {
    const [list] = layout.shape.kind === 'struct' ? Object.values(layout.shape.fields) : [];
    if (list?.shape.kind !== 'list' || list.shape.item.shape.kind !== 'struct') throw new TypeError('not a flat table');
    const names = Object.keys(list.shape.item.shape.fields);
    this.rowSize = 2 * names.length;
    this.columns = Object.fromEntries(names.map((name, position) => [name, 2 * position])) as Record<keyof Row, number>;
  }

  firstRow(attribute: Attribute): number {
    return firstRowOf(attribute, this.rowSize);
  }
}

/** Where the rows of such an attribute start. They fill the rest of it, and it must be in its proper place. */
export function firstRowOf(attribute: Attribute, rowSize: number): number {
  const first = attribute.offset + ATTRIBUTE_HEADER_SIZE + 2;
  const count = u16be(attribute.pool.bytes, first - 2);
  // Decoding says which field is wrong.
  if (first + count * rowSize !== attribute.offset + attribute.size) attribute.decode();
  return first;
}

/* The kinds of field that class-file structures are made of. */
import { Cursor } from '../../binary/cursor.ts';
import { blob, type Layout, list, struct, uint16be, uint32be } from '../../binary/layout.ts';
import type { ConstantPool } from './constant-pool.ts';
import { OR_ZERO, type PoolIndex, Refers, type TagSet } from './pool-tags.ts';

/** A cursor through which every pool index is checked as it is read, so that a decoded value holds no bad one. */
export class PoolCursor extends Cursor {
  readonly pool: ConstantPool;

  constructor(pool: ConstantPool, position: number, end?: number) {
    super(pool.bytes, position, end);
    this.pool = pool;
  }
}

function indexOf(allowed: TagSet, refers: string, meaning: string): Layout<PoolIndex> {
  return {
    shape: uint16be({ meaning, refers }).shape,
    read: (input) =>
      input instanceof PoolCursor ? input.pool.indexAt(input.skip(2), allowed) : (input.u16be() as PoolIndex),
  };
}

export function index(refers: keyof typeof Refers, meaning: string): Layout<PoolIndex> {
  return indexOf(Refers[refers], refers, meaning);
}

export function indexOrZero(refers: keyof typeof Refers, meaning: string): Layout<PoolIndex> {
  return indexOf(Refers[refers] | OR_ZERO, refers, meaning);
}

const COUNT = uint16be('How many entries follow.');

/** A two-byte count and that many items. */
export function table<Item>(countName: string, item: Layout<Item>): Layout<readonly Item[]> {
  return list(countName, COUNT, item);
}

/** JVMS 4.7. The name chooses the layout of `info` from `ATTRIBUTES`. */
export const ATTRIBUTE_TABLE = table(
  'attributes_count',
  struct({
    attribute_name_index: index('Utf8', 'The name of the attribute, which decides how its bytes are read.'),
    info: blob('attribute_length', uint32be('The size of the attribute after this field.'), {
      refers: 'attribute',
      meaning: 'An attribute that the specification does not define here. The JVM ignores it.',
    }),
  }),
);

/** The size of `attribute_name_index` and `attribute_length`. */
export const ATTRIBUTE_HEADER_SIZE = 6;

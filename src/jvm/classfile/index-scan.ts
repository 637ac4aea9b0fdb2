/* Finds the pool indexes in a structure by walking its layout, and makes no object for what it passes. */
import { FormatError, within } from '../../binary/errors.ts';
import { type Layout, readNamed } from '../../binary/layout.ts';
import { checkLimit } from '../../binary/limits.ts';
import { checkNothingLeft } from './attributes.ts';
import { PoolCursor } from './field-layouts.ts';
import { type PoolIndex, Refers } from './pool-tags.ts';

/** `field` is the name of the field that holds the index, or the mnemonic of the instruction. It is not called for 0. */
export type Visit = (index: PoolIndex, offset: number, field: string) => void;

type Scan = (input: PoolCursor, visit: Visit) => void;

function isIndex({ shape }: Layout<unknown>): boolean {
  return shape.kind === 'number' && (shape.note.refers ?? '') in Refers;
}

/** The size of a structure that holds no index and never varies; otherwise NaN. */
function plainSize(layout: Layout<unknown>): number {
  const { shape } = layout;
  if (shape.kind === 'struct') return Object.values(shape.fields).reduce((sum, field) => sum + plainSize(field), 0);
  return shape.kind === 'number' && !isIndex(layout) ? shape.size : Number.NaN;
}

function scanItems(count: (input: PoolCursor) => number, item: Layout<unknown>, field: string): Scan {
  const size = plainSize(item);
  if (size >= 0) return (input) => input.skip(size * count(input));
  const scan = compileScan(item, field);
  return (input, visit) => {
    for (let left = count(input); left > 0; left--) scan(input, visit);
  };
}

export function compileScan(layout: Layout<unknown>, field: string): Scan {
  const { shape } = layout;
  if (isIndex(layout)) {
    return (input, visit) => {
      const index = layout.read(input) as PoolIndex;
      if (index !== 0) visit(index, input.position - 2, field);
    };
  }
  switch (shape.kind) {
    case 'struct': {
      const scans = Object.entries(shape.fields).map(([name, each]) => compileScan(each, name));
      return (input, visit) => {
        for (let i = 0; i < scans.length; i++) scans[i](input, visit);
      };
    }
    case 'repeat':
      return scanItems(() => shape.count, shape.item, field);
    case 'list':
      return scanItems(shape.count.read, shape.item, field);
    case 'union': {
      const byTag = new Array<Scan | undefined>(256).fill(undefined);
      return (input, visit) => {
        const tag = shape.tag.read(input);
        byTag[tag] ??= scanOf(shape.select(tag, input.position));
        byTag[tag](input, visit);
      };
    }
    case 'recursive':
      return (input, visit) => {
        checkLimit('nesting', ++input.depth, input.position);
        scanOf(shape.target())(input, visit);
        input.depth--;
      };
    case 'blob':
      return (input) => input.skip(shape.length ? shape.length.layout.read(input) : input.remaining);
    default:
      return (input) => input.skip(shape.size);
  }
}

const SCANS = new Map<Layout<unknown>, Scan>();

function scanOf(layout: Layout<unknown>): Scan {
  let scan = SCANS.get(layout);
  if (scan === undefined) {
    scan = compileScan(layout, '');
    SCANS.set(layout, scan);
  }
  return scan;
}

/** A scan keeps no path, so after a fault the layout reads the structure again and says where it is. */
export function scanStructure(layout: Layout<unknown>, input: PoolCursor, visit: Visit, path: () => string): void {
  const start = input.position;
  try {
    scanOf(layout)(input, visit);
    checkNothingLeft(input.position, input.end, 'attribute');
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    readNamed(layout, new PoolCursor(input.pool, start, input.end), path());
    throw error.structure === '' ? within(error, path()) : error;
  }
}

/*
 * Finds every pool index in a class file, by walking the layouts of its structures. Renaming and compacting patch those
 * places in a copy of the file, and so never have to decode a class.
 */
import { FormatError, within } from '../../binary/errors.ts';
import { type Layout, readNamed } from '../../binary/layout.ts';
import { checkLimit } from '../../binary/limits.ts';
import { attributeLayout } from '../classfile/attribute-layouts.ts';
import { type Attribute, type AttributeOwner, checkNothingLeft } from '../classfile/attributes.ts';
import { type ClassFile, recordComponents } from '../classfile/class-file.ts';
import { CLASS_BODY, POOL_ENTRY, POOL_ENTRY_FIELDS } from '../classfile/class-layouts.ts';
import { Code } from '../classfile/code.ts';
import { type ConstantPool, entryPath } from '../classfile/constant-pool.ts';
import { ATTRIBUTE_HEADER_SIZE, PoolCursor } from '../classfile/field-layouts.ts';
import { type PoolIndex, Refers, TAG_NAMES, Tag } from '../classfile/pool-tags.ts';

/** The `field` of the one index that takes a single byte. */
export const LDC = 'ldc';

/** `field` is the name of the field that holds the index, or the mnemonic of the instruction. It is not called for 0. */
type Visit = (index: PoolIndex, offset: number, field: string) => void;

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
  const scan = compile(item, field);
  return (input, visit) => {
    for (let left = count(input); left > 0; left--) scan(input, visit);
  };
}

function compile(layout: Layout<unknown>, field: string): Scan {
  const { shape } = layout;
  if (isIndex(layout)) {
    return (input, visit) => {
      const index = layout.read(input) as PoolIndex;
      if (index !== 0) visit(index, input.position - 2, field);
    };
  }
  switch (shape.kind) {
    case 'struct': {
      const scans = Object.entries(shape.fields).map(([name, each]) => compile(each, name));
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
    scan = compile(layout, '');
    SCANS.set(layout, scan);
  }
  return scan;
}

/** A scan keeps no path, so after a fault the layout reads the structure again and says where it is. */
function scanStructure(layout: Layout<unknown>, input: PoolCursor, visit: Visit, owner: { path: string }): void {
  const start = input.position;
  try {
    scanOf(layout)(input, visit);
    checkNothingLeft(input.position, input.end, 'attribute');
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    readNamed(layout, new PoolCursor(input.pool, start, input.end), owner.path);
    throw error.structure === '' ? within(error, owner.path) : error;
  }
}

function scanAttributes(owner: AttributeOwner, visit: Visit, unknown: Attribute[]): void {
  for (const attribute of owner.attributes) {
    const { name, offset, size } = attribute;
    const layout = attributeLayout(name, owner.location);
    if (layout === undefined) {
      unknown.push(attribute);
      continue;
    }
    scanStructure(layout, new PoolCursor(owner.pool, offset + ATTRIBUTE_HEADER_SIZE, offset + size), visit, attribute);
    if (name === 'Record') {
      for (const component of recordComponents(owner as ClassFile, attribute))
        scanAttributes(component, visit, unknown);
    } else if (name === 'Code') {
      const code = Code.of(attribute);
      for (const cursor = code.cursor(); cursor.next(); ) {
        const { refers, mnemonic } = cursor.info;
        if (refers !== 0) visit(cursor.poolIndex, cursor.position + 1, mnemonic);
      }
      scanAttributes(code, visit, unknown);
    }
  }
}

/** Visits the indexes that lie outside the pool, checking each. It returns the attributes that it cannot look into. */
export function scanBody(classFile: ClassFile, visit: Visit): Attribute[] {
  const unknown: Attribute[] = [];
  scanStructure(CLASS_BODY, new PoolCursor(classFile.pool, classFile.pool.end), visit, classFile);
  for (const field of classFile.fields) scanAttributes(field, visit, unknown);
  for (const method of classFile.methods) scanAttributes(method, visit, unknown);
  scanAttributes(classFile, visit, unknown);
  return unknown;
}

/** By tag. Here a field's name has the kind of entry before it: `Class.name_index`. */
const ENTRY_SCANS = TAG_NAMES.map((tag) =>
  Object.entries(POOL_ENTRY_FIELDS[tag]).map(([name, layout]) => compile(layout, `${tag}.${name}`)),
);

/** Visits the indexes in one entry of the pool, checking each. */
export function scanEntry(pool: ConstantPool, index: PoolIndex, visit: Visit): void {
  const input = new PoolCursor(pool, pool.offset(index) + 1);
  try {
    for (const scan of ENTRY_SCANS[pool.tag(index)]) scan(input, visit);
  } catch (error) {
    readNamed(POOL_ENTRY, new PoolCursor(pool, pool.offset(index)), entryPath(index));
    throw error;
  }
}

/** Visits every index of a class file, so it also finds any that is wrong, and any attribute that is cut short. */
export function scanClass(classFile: ClassFile, visit: Visit): void {
  const { pool } = classFile;
  for (let index = 1 as PoolIndex; index < pool.count; index++) {
    if (pool.tag(index) > Tag.Utf8) scanEntry(pool, index, visit);
  }
  scanBody(classFile, visit);
}

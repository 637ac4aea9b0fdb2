/*
 * Finds every pool index in a class file, by walking the layouts of its structures. Renaming and compacting patch those
 * places in a copy of the file, and so never have to decode a class.
 */
import { readNamed } from '../../binary/layout.ts';
import { attributeLayout } from '../classfile/attribute-layouts.ts';
import type { Attribute, AttributeOwner } from '../classfile/attributes.ts';
import { type ClassFile, recordComponents } from '../classfile/class-file.ts';
import { CLASS_BODY, POOL_ENTRY, POOL_ENTRY_FIELDS } from '../classfile/class-layouts.ts';
import { Code } from '../classfile/code.ts';
import { type ConstantPool, entryPath } from '../classfile/constant-pool.ts';
import { ATTRIBUTE_HEADER_SIZE, PoolCursor } from '../classfile/field-layouts.ts';
import { compileScan, scanStructure, type Visit } from '../classfile/index-scan.ts';
import { type PoolIndex, TAG_NAMES, Tag } from '../classfile/pool-tags.ts';

/** The `field` of the one index that takes a single byte. */
export const LDC = 'ldc';

function scanAttributes(owner: AttributeOwner, visit: Visit, unknown: Attribute[]): void {
  for (const attribute of owner.attributes) {
    const { name, offset, size } = attribute;
    const layout = attributeLayout(name, owner.location);
    if (layout === undefined) {
      unknown.push(attribute);
      continue;
    }
    scanStructure(
      layout,
      new PoolCursor(owner.pool, offset + ATTRIBUTE_HEADER_SIZE, offset + size),
      visit,
      () => attribute.path,
    );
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
  scanStructure(CLASS_BODY, new PoolCursor(classFile.pool, classFile.pool.end), visit, () => classFile.path);
  for (const field of classFile.fields) scanAttributes(field, visit, unknown);
  for (const method of classFile.methods) scanAttributes(method, visit, unknown);
  scanAttributes(classFile, visit, unknown);
  return unknown;
}

/** By tag. Here a field's name has the kind of entry before it: `Class.name_index`. */
const ENTRY_SCANS = TAG_NAMES.map((tag) =>
  Object.entries(POOL_ENTRY_FIELDS[tag]).map(([name, layout]) => compileScan(layout, `${tag}.${name}`)),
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

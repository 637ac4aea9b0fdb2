/** The places outside its code where a class refers to its constants. */

import { i32be, u16be } from '../../../binary/cursor.ts';
import { type AttributeName, attributeLayout } from '../../../jvm/classfile/attribute-layouts.ts';
import { Attribute } from '../../../jvm/classfile/attributes.ts';
import type { ClassFile } from '../../../jvm/classfile/class-file.ts';
import { MEMBER_HEADER_SIZE } from '../../../jvm/classfile/class-layouts.ts';
import { ATTRIBUTE_HEADER_SIZE, PoolCursor } from '../../../jvm/classfile/field-layouts.ts';
import { scanStructure, type Visit } from '../../../jvm/classfile/index-scan.ts';
import { Refers } from '../../../jvm/classfile/pool-tags.ts';
import { NO_OFFSET, type SiteVisitor } from '../model.ts';
import { CLASS_HOLDER, memberOf } from './sites.ts';

/** The attributes that name types. A hint is not loaded at run time. */
const NAMING: readonly { readonly name: AttributeName; readonly isHint: boolean }[] = [
  { name: 'Signature', isHint: false },
  { name: 'Exceptions', isHint: false },
  { name: 'RuntimeVisibleAnnotations', isHint: false },
  { name: 'RuntimeVisibleParameterAnnotations', isHint: false },
  { name: 'RuntimeInvisibleAnnotations', isHint: true },
  { name: 'RuntimeInvisibleParameterAnnotations', isHint: true },
  { name: 'RuntimeVisibleTypeAnnotations', isHint: true },
  { name: 'RuntimeInvisibleTypeAnnotations', isHint: true },
];
/** No two of the names are equally long. */
const NAMING_BY_LENGTH = Array.from({ length: 64 }, (_, length) => NAMING.find(({ name }) => name.length === length));

/** The kind of site, by the field that holds the index. */
const KINDS = new Map<string, 'signature' | 'attribute'>([
  ['signature_index', 'signature'],
  ['exception_index_table', 'signature'],
  ['type_index', 'attribute'],
  ['type_name_index', 'attribute'],
  ['class_info_index', 'attribute'],
]);

/**
 * References are Class entries, and the Utf8 entries of descriptors and signatures. `deps` spends most of its own time
 * here, so it steps over the tables by offset, and makes no object for a member or an attribute.
 */
export function scanDeclarations(classFile: ClassFile, visit: SiteVisitor, withHints: boolean): void {
  const { pool, bytes, superClass, fieldCount, memberOffsets } = classFile;
  let [holder, index, at] = [CLASS_HOLDER, 0, 0];
  const visitIndex: Visit = (reference, _offset, field) => {
    const kind = KINDS.get(field);
    if (kind !== undefined) visit(reference, kind, holder, NO_OFFSET, 0);
  };
  const pathOfAttribute = (): string =>
    new Attribute(holder === CLASS_HOLDER ? classFile : memberOf(classFile, holder), index, at).path;

  function scanAttributes(table: number, location: 'class' | 'field' | 'method'): void {
    at = table + 2;
    for (index = 0; index < u16be(bytes, table); index++) {
      const name = pool.indexAt(at, Refers.Utf8, 'attribute_name_index');
      const row = NAMING_BY_LENGTH[u16be(bytes, pool.offset(name) + 1)];
      const isWanted = row !== undefined && (withHints || !row.isHint) && pool.isText(name, row.name);
      const layout = isWanted ? attributeLayout(row.name, location) : undefined;
      const end = at + ATTRIBUTE_HEADER_SIZE + i32be(bytes, at + 2);
      if (layout !== undefined)
        scanStructure(layout, new PoolCursor(pool, at + ATTRIBUTE_HEADER_SIZE, end), visitIndex, pathOfAttribute);
      at = end;
    }
  }

  if (superClass !== 0) visit(superClass, 'extends', CLASS_HOLDER, NO_OFFSET, 0);
  const kind = classFile.isInterface ? 'extends' : 'implements';
  for (const type of classFile.interfaces) visit(type, kind, CLASS_HOLDER, NO_OFFSET, 0);
  scanAttributes(classFile.attributesOffset, 'class');
  for (holder = 1; holder <= memberOffsets.length; holder++) {
    const table = memberOffsets[holder - 1] + MEMBER_HEADER_SIZE;
    visit(pool.indexAt(table - 2, Refers.Utf8, 'descriptor_index'), 'signature', holder, NO_OFFSET, 0);
    scanAttributes(table, holder <= fieldCount ? 'field' : 'method');
  }
}

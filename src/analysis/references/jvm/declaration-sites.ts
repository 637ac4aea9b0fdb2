/** The places outside its code where a class refers to its constants. */

import { i32be, u16be } from '../../../binary/cursor.ts';
import type { AnnotationInfo, ElementValueInfo } from '../../../jvm/classfile/annotation-layouts.ts';
import type { AttributeValue } from '../../../jvm/classfile/attribute-layouts.ts';
import { Attribute } from '../../../jvm/classfile/attributes.ts';
import type { ClassFile } from '../../../jvm/classfile/class-file.ts';
import { MEMBER_HEADER_SIZE } from '../../../jvm/classfile/class-layouts.ts';
import { ATTRIBUTE_HEADER_SIZE } from '../../../jvm/classfile/field-layouts.ts';
import { Refers } from '../../../jvm/classfile/pool-tags.ts';
import { NO_OFFSET, type SiteVisitor } from '../model.ts';
import { CLASS_HOLDER, memberOf } from './sites.ts';

function scanValue(value: ElementValueInfo, holder: number, visit: SiteVisitor): void {
  if ('values' in value) for (const element of value.values) scanValue(element, holder, visit);
  else if ('annotation_value' in value) scanAnnotation(value.annotation_value, holder, visit);
  else if ('type_name_index' in value) visit(value.type_name_index, 'attribute', holder, NO_OFFSET, 0);
  else if ('class_info_index' in value) visit(value.class_info_index, 'attribute', holder, NO_OFFSET, 0);
}

function scanAnnotation(annotation: AnnotationInfo, holder: number, visit: SiteVisitor): void {
  visit(annotation.type_index, 'attribute', holder, NO_OFFSET, 0);
  for (const { value } of annotation.element_value_pairs) scanValue(value, holder, visit);
}

/** Those of an attribute that has a table of annotations, or one such for each parameter. */
function annotationsIn(attribute: Attribute): readonly AnnotationInfo[] {
  type Table = { readonly annotations: readonly AnnotationInfo[] };
  const value = attribute.decode() as Table | { readonly parameter_annotations: Table[] } | undefined;
  if (value === undefined) return [];
  return 'annotations' in value
    ? value.annotations
    : value.parameter_annotations.flatMap(({ annotations }) => annotations);
}

/** Where each annotation of an attribute starts, provided that none has arguments. Most have none, and need no decoding. */
function markersIn(bytes: Uint8Array, attribute: number, isByParameter: boolean): number[] | undefined {
  const offsets: number[] = [];
  let at = attribute + ATTRIBUTE_HEADER_SIZE;
  const end = at + i32be(bytes, attribute + 2);
  for (let tables = isByParameter ? bytes[at++] : 1; tables > 0; tables--) {
    let count = u16be(bytes, at);
    for (at += 2; count > 0; count--, at += 4) {
      if (at + 4 > end || u16be(bytes, at + 2) !== 0) return undefined;
      offsets.push(at);
    }
  }
  return at === end ? offsets : undefined;
}

type Content = 'signature' | 'exceptions' | 'annotations' | 'parameters' | 'hints' | 'nothing';

const CONTENTS: readonly (readonly [name: string, content: Content])[] = [
  ['Signature', 'signature'],
  ['Exceptions', 'exceptions'],
  ['RuntimeVisibleAnnotations', 'annotations'],
  ['RuntimeVisibleParameterAnnotations', 'parameters'],
  ['RuntimeInvisibleAnnotations', 'hints'],
  ['RuntimeInvisibleParameterAnnotations', 'hints'],
  ['RuntimeVisibleTypeAnnotations', 'hints'],
  ['RuntimeInvisibleTypeAnnotations', 'hints'],
];
/** No two of the names are equally long. */
const CONTENT_BY_LENGTH = Array.from({ length: 64 }, (_, length) => CONTENTS.find(([name]) => name.length === length));

/**
 * References are Class entries, and the Utf8 entries of descriptors and signatures. `deps` spends most of its own time
 * here, so it steps over the tables by offset, and makes objects only for what has a structure inside.
 */
export function scanDeclarations(classFile: ClassFile, visit: SiteVisitor, withHints: boolean): void {
  const { pool, bytes, superClass } = classFile;

  function contentAt(at: number): Content {
    const name = pool.indexAt(at, Refers.Utf8, 'attribute_name_index');
    const row = CONTENT_BY_LENGTH[u16be(bytes, pool.offset(name) + 1)];
    return row !== undefined && pool.isText(name, row[0]) ? row[1] : 'nothing';
  }

  function scanAttributes(table: number, holder: number): void {
    for (let index = 0, at = table + 2; index < u16be(bytes, table); index++) {
      const content = contentAt(at);
      const isByParameter = content === 'parameters';
      const markers = content === 'annotations' || isByParameter ? markersIn(bytes, at, isByParameter) : undefined;
      if (markers !== undefined) {
        for (const marker of markers)
          visit(pool.indexAt(marker, Refers.Utf8, 'type_index'), 'attribute', holder, NO_OFFSET, 0);
      } else if (content === 'signature') {
        visit(
          pool.indexAt(at + ATTRIBUTE_HEADER_SIZE, Refers.Utf8, 'signature_index'),
          'signature',
          holder,
          NO_OFFSET,
          0,
        );
      } else if (content !== 'nothing' && (withHints || content !== 'hints')) {
        const attribute = new Attribute(holder === CLASS_HOLDER ? classFile : memberOf(classFile, holder), index, at);
        if (content === 'exceptions') {
          const thrown = (attribute.decode() as AttributeValue<'Exceptions'> | undefined)?.exception_index_table;
          for (const type of thrown ?? []) visit(type, 'signature', holder, NO_OFFSET, 0);
        } else for (const annotation of annotationsIn(attribute)) scanAnnotation(annotation, holder, visit);
      }
      at += ATTRIBUTE_HEADER_SIZE + i32be(bytes, at + 2);
    }
  }

  if (superClass !== 0) visit(superClass, 'extends', CLASS_HOLDER, NO_OFFSET, 0);
  const kind = classFile.isInterface ? 'extends' : 'implements';
  for (const index of classFile.interfaces) visit(index, kind, CLASS_HOLDER, NO_OFFSET, 0);
  scanAttributes(classFile.attributesOffset, CLASS_HOLDER);
  const { memberOffsets } = classFile;
  for (let holder = 1; holder <= memberOffsets.length; holder++) {
    const table = memberOffsets[holder - 1] + MEMBER_HEADER_SIZE;
    visit(pool.indexAt(table - 2, Refers.Utf8, 'descriptor_index'), 'signature', holder, NO_OFFSET, 0);
    scanAttributes(table, holder);
  }
}

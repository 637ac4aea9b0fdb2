/* Turns an annotation as the reader gives it into the structure that an attribute holds. */
import type { AnnotationInfo, ElementValueInfo } from '../classfile/annotation-layouts.ts';
import type { Annotation, AnnotationValue } from '../classfile/annotations.ts';
import type { Constant } from './constants.ts';
import type { PoolBuilder } from './pool-builder.ts';
import { typeText } from './signature-text.ts';

/** JVMS table 4.7.16.1-A */
const TAGS: Readonly<Record<AnnotationValue['kind'], string>> = {
  byte: 'B',
  char: 'C',
  double: 'D',
  float: 'F',
  int: 'I',
  long: 'J',
  short: 'S',
  boolean: 'Z',
  string: 's',
  enum: 'e',
  class: 'c',
  annotation: '@',
  array: '[',
};

function elementValue(pool: PoolBuilder, element: AnnotationValue): ElementValueInfo {
  const tag = TAGS[element.kind].charCodeAt(0);
  const constant = (value: Constant): ElementValueInfo => ({ tag, const_value_index: pool.add(value) });
  switch (element.kind) {
    case 'enum':
      return { tag, type_name_index: pool.utf8(`L${element.type};`), const_name_index: pool.utf8(element.value) };
    case 'class':
      return { tag, class_info_index: pool.utf8(typeText(element.value)) };
    case 'annotation':
      return { tag, annotation_value: annotationInfo(pool, element.value) };
    case 'array':
      return { tag, values: element.value.map((item) => elementValue(pool, item)) };
    case 'string':
      return constant({ kind: 'Utf8', value: element.value });
    case 'char':
      return constant({ kind: 'Integer', value: element.value.charCodeAt(0) });
    case 'long':
      return constant({ kind: 'Long', value: element.value });
    case 'float':
      return constant({ kind: 'Float', value: element.value });
    case 'double':
      return constant({ kind: 'Double', value: element.value });
    default:
      return constant({ kind: 'Integer', value: Number(element.value) });
  }
}

export function annotationInfo(pool: PoolBuilder, { type, elements }: Omit<Annotation, 'isVisible'>): AnnotationInfo {
  pool.checkFieldDescriptor(`L${type};`);
  return {
    type_index: pool.utf8(`L${type};`),
    element_value_pairs: elements.map(({ name, value }) => ({
      element_name_index: pool.utf8(name),
      value: elementValue(pool, value),
    })),
  };
}

/* Annotations with their pool indexes followed. */
import {
  type AnnotationInfo,
  type ElementValueInfo,
  TARGETS,
  type TargetInfo,
  type TypePathStep,
} from './annotation-layouts.ts';
import type { AttributeOwner } from './attributes.ts';
import type { ConstantPool } from './constant-pool.ts';
import type { PoolIndex } from './pool-tags.ts';
import { classType, type JavaType, parseFieldDescriptor, parseIfWellFormed } from './signatures.ts';

export type AnnotationValue =
  | { readonly kind: 'byte' | 'short' | 'int' | 'float' | 'double'; readonly value: number }
  | { readonly kind: 'long'; readonly value: bigint }
  | { readonly kind: 'boolean'; readonly value: boolean }
  | { readonly kind: 'char' | 'string'; readonly value: string }
  | { readonly kind: 'enum'; readonly type: string; readonly value: string }
  | { readonly kind: 'class'; readonly value: JavaType }
  | { readonly kind: 'annotation'; readonly value: Annotation }
  | { readonly kind: 'array'; readonly value: readonly AnnotationValue[] };

export interface Annotation {
  /** A binary name: `java/lang/Deprecated`. */
  readonly type: string;
  /** Reflection sees it at run time. */
  readonly isVisible: boolean;
  /** Only those written at the use. Defaults are in the annotation interface. */
  readonly elements: readonly { readonly name: string; readonly value: AnnotationValue }[];
}

export interface TypeAnnotation extends Annotation {
  /** The JDK's name for the kind of target: `METHOD_RETURN`, `CAST`. */
  readonly target: string;
  readonly targetInfo: TargetInfo;
  readonly targetPath: readonly TypePathStep[];
}

/** Some tools write a bare name where a descriptor belongs, and reflection accepts that. */
function typeAt(pool: ConstantPool, index: PoolIndex): JavaType {
  const text = pool.utf8(index);
  return parseIfWellFormed(parseFieldDescriptor, text) ?? classType(text);
}

function classNameAt(pool: ConstantPool, index: PoolIndex): string {
  const type = typeAt(pool, index);
  return type.kind === 'class' ? type.name : pool.utf8(index);
}

function constantValue(pool: ConstantPool, tag: string, index: PoolIndex): AnnotationValue {
  switch (tag) {
    case 'B':
      return { kind: 'byte', value: (pool.integer(index) << 24) >> 24 };
    case 'S':
      return { kind: 'short', value: (pool.integer(index) << 16) >> 16 };
    case 'C':
      return { kind: 'char', value: String.fromCharCode(pool.integer(index)) };
    case 'Z':
      return { kind: 'boolean', value: pool.integer(index) !== 0 };
    case 'I':
      return { kind: 'int', value: pool.integer(index) };
    case 'J':
      return { kind: 'long', value: pool.long(index) };
    case 'F':
      return { kind: 'float', value: pool.float(index) };
    case 'D':
      return { kind: 'double', value: pool.double(index) };
    default:
      return { kind: 'string', value: pool.utf8(index) };
  }
}

export function annotationValue(pool: ConstantPool, info: ElementValueInfo, isVisible: boolean): AnnotationValue {
  if ('const_value_index' in info) return constantValue(pool, String.fromCharCode(info.tag), info.const_value_index);
  if ('class_info_index' in info) return { kind: 'class', value: typeAt(pool, info.class_info_index) };
  if ('values' in info) {
    return { kind: 'array', value: info.values.map((item) => annotationValue(pool, item, isVisible)) };
  }
  if ('annotation_value' in info) return { kind: 'annotation', value: resolve(pool, info.annotation_value, isVisible) };
  return { kind: 'enum', type: classNameAt(pool, info.type_name_index), value: pool.utf8(info.const_name_index) };
}

function resolve(pool: ConstantPool, info: AnnotationInfo, isVisible: boolean): Annotation {
  const elements = info.element_value_pairs.map((pair) => ({
    name: pool.utf8(pair.element_name_index),
    value: annotationValue(pool, pair.value, isVisible),
  }));
  return { type: classNameAt(pool, info.type_index), isVisible, elements };
}

const RETENTIONS = ['Visible', 'Invisible'] as const;
const ANNOTATION_TABLES = ['RuntimeVisibleAnnotations', 'RuntimeInvisibleAnnotations'] as const;

export function annotationsOf(owner: AttributeOwner): Annotation[] {
  const annotations: Annotation[] = [];
  for (const name of ANNOTATION_TABLES) {
    for (const info of owner.attribute(name)?.annotations ?? [])
      annotations.push(resolve(owner.pool, info, name === 'RuntimeVisibleAnnotations'));
  }
  return annotations;
}

export function typeAnnotationsOf(owner: AttributeOwner): TypeAnnotation[] {
  return RETENTIONS.flatMap((retention) =>
    (owner.attribute(`Runtime${retention}TypeAnnotations`)?.annotations ?? []).map((info) => ({
      ...resolve(owner.pool, info, retention === 'Visible'),
      target: TARGETS[info.target_info.target_type][0],
      targetInfo: info.target_info,
      targetPath: info.target_path,
    })),
  );
}

/** `firstListed` says which parameter a table of `listed` entries starts at. */
export function parameterAnnotationsOf(
  owner: AttributeOwner,
  parameterCount: number,
  firstListed: (listed: number) => number,
): Annotation[][] {
  const result = Array.from({ length: parameterCount }, (): Annotation[] => []);
  for (const retention of RETENTIONS) {
    const listed = owner.attribute(`Runtime${retention}ParameterAnnotations`)?.parameter_annotations ?? [];
    const first = firstListed(listed.length);
    listed.forEach(({ annotations }, position) => {
      for (const info of annotations)
        result[first + position]?.push(resolve(owner.pool, info, retention === 'Visible'));
    });
  }
  return result;
}

const PARAMETER_ANNOTATIONS = RETENTIONS.map((retention) => `Runtime${retention}ParameterAnnotations`);

export function hasParameterAnnotations(owner: AttributeOwner): boolean {
  return PARAMETER_ANNOTATIONS.some((name) => owner.findAttribute(name) !== undefined);
}

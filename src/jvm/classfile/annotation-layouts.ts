/* JVMS 4.7.16 and 4.7.20 */
import { type Layout, list, recursive, struct, uint8, uint16be, union } from '../../binary/layout.ts';
import { index, table } from './field-layouts.ts';
import type { PoolIndex, Refers } from './pool-tags.ts';

/** `tag` is a character code, and decides which of the other fields there are. */
export type ElementValueInfo = { readonly tag: number } & (
  | { readonly const_value_index: PoolIndex }
  | { readonly type_name_index: PoolIndex; readonly const_name_index: PoolIndex }
  | { readonly class_info_index: PoolIndex }
  | { readonly annotation_value: AnnotationInfo }
  | { readonly values: readonly ElementValueInfo[] }
);

export interface AnnotationInfo {
  readonly type_index: PoolIndex;
  readonly element_value_pairs: readonly { readonly element_name_index: PoolIndex; readonly value: ElementValueInfo }[];
}

export const ELEMENT_VALUE: Layout<ElementValueInfo> = recursive(() => TAGGED_VALUE);

const annotationFields = {
  type_index: index('Utf8', 'The descriptor of the annotation interface.'),
  element_value_pairs: table(
    'num_element_value_pairs',
    struct({ element_name_index: index('Utf8', 'The name of the element.'), value: ELEMENT_VALUE }),
  ),
};

export const ANNOTATION: Layout<AnnotationInfo> = struct(annotationFields);

function constant(refers: keyof typeof Refers): Layout<object> {
  return struct({ const_value_index: index(refers, 'The value of the element.') });
}

const intConstant = constant('Integer');

const ELEMENT_VALUES: Readonly<Record<string, Layout<object>>> = {
  B: intConstant,
  C: intConstant,
  I: intConstant,
  S: intConstant,
  Z: intConstant,
  D: constant('Double'),
  F: constant('Float'),
  J: constant('Long'),
  s: constant('Utf8'),
  e: struct({
    type_name_index: index('Utf8', 'The descriptor of the enum class.'),
    const_name_index: index('Utf8', 'The name of the enum constant.'),
  }),
  c: struct({ class_info_index: index('Utf8', 'The descriptor of the class literal.') }),
  '@': struct({ annotation_value: ANNOTATION }),
  '[': struct({ values: table('num_values', ELEMENT_VALUE) }),
};

const TAGGED_VALUE = union<ElementValueInfo>(
  'tag',
  uint8({ refers: 'character', meaning: 'The type of the value.' }),
  'the code of one of the element value tags B C D F I J S Z s e c @ [',
  (tag) => ELEMENT_VALUES[String.fromCharCode(tag)],
);

/** Which type an annotation is on. `target_type` decides which of the other fields there are. */
export interface TargetInfo {
  readonly target_type: number;
  readonly type_parameter_index?: number;
  readonly supertype_index?: number;
  readonly bound_index?: number;
  readonly formal_parameter_index?: number;
  readonly throws_type_index?: number;
  readonly table?: readonly { readonly start_pc: number; readonly length: number; readonly index: number }[];
  readonly exception_table_index?: number;
  readonly offset?: number;
  readonly type_argument_index?: number;
}

export const VARIABLE_RANGE = {
  start_pc: uint16be('The code offset from which the variable has a value.'),
  length: uint16be('For how many bytes of code it has one.'),
};
export const VARIABLE_SLOT = uint16be('The slot of the local variable.');

const type_parameter_index = uint8('Which type parameter, counted from 0.');
const offset = uint16be('The code offset of the instruction for the annotated expression.');
const typeParameter = struct({ type_parameter_index });
const bound = struct({ type_parameter_index, bound_index: uint8('Which of its bounds, counted from 0.') });
const empty = struct({});
const variable = struct({ table: table('table_length', struct({ ...VARIABLE_RANGE, index: VARIABLE_SLOT })) });
const expression = struct({ offset });
const typeArgument = struct({ offset, type_argument_index: uint8('Which type argument, counted from 0.') });

/** JVMS tables 4.7.20-A to C, with the names that the JDK gives the targets. */
export const TARGETS: Readonly<Record<number, readonly [name: string, layout: Layout<object>]>> = {
  0: ['CLASS_TYPE_PARAMETER', typeParameter],
  1: ['METHOD_TYPE_PARAMETER', typeParameter],
  16: ['CLASS_EXTENDS', struct({ supertype_index: uint16be('Which interface; 65535 for the superclass.') })],
  17: ['CLASS_TYPE_PARAMETER_BOUND', bound],
  18: ['METHOD_TYPE_PARAMETER_BOUND', bound],
  19: ['FIELD', empty],
  20: ['METHOD_RETURN', empty],
  21: ['METHOD_RECEIVER', empty],
  22: ['METHOD_FORMAL_PARAMETER', struct({ formal_parameter_index: uint8('Which parameter, counted from 0.') })],
  23: ['THROWS', struct({ throws_type_index: uint16be('Which entry of the Exceptions attribute.') })],
  64: ['LOCAL_VARIABLE', variable],
  65: ['RESOURCE_VARIABLE', variable],
  66: ['EXCEPTION_PARAMETER', struct({ exception_table_index: uint16be('Which entry of the exception table.') })],
  67: ['INSTANCEOF', expression],
  68: ['NEW', expression],
  69: ['CONSTRUCTOR_REFERENCE', expression],
  70: ['METHOD_REFERENCE', expression],
  71: ['CAST', typeArgument],
  72: ['CONSTRUCTOR_INVOCATION_TYPE_ARGUMENT', typeArgument],
  73: ['METHOD_INVOCATION_TYPE_ARGUMENT', typeArgument],
  74: ['CONSTRUCTOR_REFERENCE_TYPE_ARGUMENT', typeArgument],
  75: ['METHOD_REFERENCE_TYPE_ARGUMENT', typeArgument],
};

/** JVMS table 4.7.20.2-A, by `type_path_kind`. */
export const TYPE_PATH_KINDS = ['ARRAY', 'INNER_TYPE', 'WILDCARD', 'TYPE_ARGUMENT'] as const;

export interface TypePathStep {
  readonly type_path_kind: number;
  readonly type_argument_index: number;
}

export interface TypeAnnotationInfo extends AnnotationInfo {
  readonly target_info: TargetInfo;
  readonly target_path: readonly TypePathStep[];
}

const pathStep = struct({ type_argument_index: uint8('Which type argument, when the step is into one.') });

export const TYPE_ANNOTATION: Layout<TypeAnnotationInfo> = struct({
  target_info: union<TargetInfo>(
    'target_type',
    uint8({ refers: 'target', meaning: 'Where in the declaration or the code the annotated type stands.' }),
    'a type annotation target',
    (type) => TARGETS[type]?.[1],
  ),
  target_path: list(
    'path_length',
    uint8('How many steps lead from the whole type to its annotated part.'),
    union<TypePathStep>(
      'type_path_kind',
      uint8('A step into an array (0), a nested type (1), the bound of a wildcard (2) or a type argument (3).'),
      'a type path kind from 0 to 3',
      (kind) => (kind < TYPE_PATH_KINDS.length ? pathStep : undefined),
    ),
  ),
  ...annotationFields,
});

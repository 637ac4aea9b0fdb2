/* Every attribute of JVMS 4.7, and those that the JDK's tools add: where it may stand, and what its `info` holds. */
import {
  blob,
  type Fields,
  type Layout,
  list,
  remainder,
  type StructOf,
  struct,
  uint8,
  uint16be,
  uint32be,
  type ValueOf,
} from '../../binary/layout.ts';
import { ACCESS_FLAGS } from './access-flags.ts';
import { ANNOTATION, ELEMENT_VALUE, TYPE_ANNOTATION, VARIABLE_RANGE, VARIABLE_SLOT } from './annotation-layouts.ts';
import { ATTRIBUTE_TABLE, index, indexOrZero, table } from './field-layouts.ts';
import { CLDC_FRAME, STACK_MAP_FRAME } from './frame-layouts.ts';

export type AttributeLocation = 'class' | 'field' | 'method' | 'code' | 'component';

interface AttributeDescription<Value> {
  readonly locations: readonly AttributeLocation[];
  readonly layout: Layout<Value>;
}

function attribute<F extends Fields>(locations: AttributeLocation[], fields: F): AttributeDescription<StructOf<F>> {
  return { locations, layout: struct(fields) };
}

const DECLARATIONS: AttributeLocation[] = ['class', 'field', 'method', 'component'];

const annotationTable = table('num_annotations', ANNOTATION);
const annotations = attribute(DECLARATIONS, { annotations: annotationTable });
const typeAnnotations = attribute([...DECLARATIONS, 'code'], {
  annotations: table('num_annotations', TYPE_ANNOTATION),
});
const parameterAnnotations = attribute(['method'], {
  parameter_annotations: list(
    'num_parameters',
    uint8('How many parameters follow. Those that a compiler added may be left out.'),
    struct({ annotations: annotationTable }),
  ),
});
const variableName = index('Utf8', 'The name of the variable.');
const packageFlags = uint16be({ flags: ACCESS_FLAGS.exports, meaning: 'Whether the source declares the directive.' });

export const EXCEPTION_TABLE = table(
  'exception_table_length',
  struct({
    start_pc: uint16be('The code offset at which the protected range starts.'),
    end_pc: uint16be('The code offset just after the protected range.'),
    handler_pc: uint16be('The code offset of the handler.'),
    catch_type: indexOrZero('Class', 'The class of exception that is caught; 0 for all, as `finally` needs.'),
  }),
);

export const RESOLUTION_FLAGS = {
  DO_NOT_RESOLVE_BY_DEFAULT: 1,
  WARN_DEPRECATED: 2,
  WARN_DEPRECATED_FOR_REMOVAL: 4,
  WARN_INCUBATING: 8,
} as const;

export const CHARACTER_RANGE_FLAGS = {
  statement: 0x001,
  block: 0x002,
  assignment: 0x004,
  'flow-controller': 0x008,
  'flow-target': 0x010,
  invoke: 0x020,
  create: 0x040,
  'branch-true': 0x080,
  'branch-false': 0x100,
} as const;

export const ATTRIBUTES = {
  ConstantValue: attribute(['field'], { constantvalue_index: index('fieldValue', 'The constant value of the field.') }),
  Code: attribute(['method'], {
    max_stack: uint16be('The greatest depth of the operand stack, in slots.'),
    max_locals: uint16be('How many local variable slots the method needs, parameters included.'),
    code: blob('code_length', uint32be('The size of the instructions in bytes.'), { refers: 'code' }),
    exception_table: EXCEPTION_TABLE,
    attributes: ATTRIBUTE_TABLE,
  }),
  StackMapTable: attribute(['code'], { entries: table('number_of_entries', STACK_MAP_FRAME) }),
  Exceptions: attribute(['method'], {
    exception_index_table: table('number_of_exceptions', index('Class', 'A class in the `throws` clause.')),
  }),
  InnerClasses: attribute(['class'], {
    classes: table(
      'number_of_classes',
      struct({
        inner_class_info_index: index('Class', 'A nested class that this class declares, uses or is.'),
        outer_class_info_index: indexOrZero('Class', 'The class that it is a member of; 0 if local or anonymous.'),
        inner_name_index: indexOrZero('Utf8', 'Its simple name; 0 if it is anonymous.'),
        inner_class_access_flags: uint16be({ flags: ACCESS_FLAGS.innerClass, meaning: 'Its flags in the source.' }),
      }),
    ),
  }),
  EnclosingMethod: attribute(['class'], {
    class_index: index('Class', 'The innermost class around this local or anonymous class.'),
    method_index: indexOrZero('NameAndType', 'The method around it; 0 in an initialiser.'),
  }),
  Synthetic: attribute(['class', 'field', 'method'], {}),
  Signature: attribute(DECLARATIONS, { signature_index: index('Utf8', 'The type with its generics.') }),
  SourceFile: attribute(['class'], { sourcefile_index: index('Utf8', 'The name of the source file.') }),
  SourceDebugExtension: attribute(['class'], {
    debug_extension: remainder('Text for debuggers, usually a map to the lines of other source files.'),
  }),
  LineNumberTable: attribute(['code'], {
    line_number_table: table(
      'line_number_table_length',
      struct({
        start_pc: uint16be('The code offset at which a source line starts.'),
        line_number: uint16be('The number of that line.'),
      }),
    ),
  }),
  LocalVariableTable: attribute(['code'], {
    local_variable_table: table(
      'local_variable_table_length',
      struct({
        ...VARIABLE_RANGE,
        name_index: variableName,
        descriptor_index: index('Utf8', 'Its type, with generics erased.'),
        index: VARIABLE_SLOT,
      }),
    ),
  }),
  LocalVariableTypeTable: attribute(['code'], {
    local_variable_type_table: table(
      'local_variable_type_table_length',
      struct({
        ...VARIABLE_RANGE,
        name_index: variableName,
        signature_index: index('Utf8', 'Its type with its generics.'),
        index: VARIABLE_SLOT,
      }),
    ),
  }),
  Deprecated: attribute(['class', 'field', 'method'], {}),
  RuntimeVisibleAnnotations: annotations,
  RuntimeInvisibleAnnotations: annotations,
  RuntimeVisibleParameterAnnotations: parameterAnnotations,
  RuntimeInvisibleParameterAnnotations: parameterAnnotations,
  RuntimeVisibleTypeAnnotations: typeAnnotations,
  RuntimeInvisibleTypeAnnotations: typeAnnotations,
  AnnotationDefault: attribute(['method'], { default_value: ELEMENT_VALUE }),
  BootstrapMethods: attribute(['class'], {
    bootstrap_methods: table(
      'num_bootstrap_methods',
      struct({
        bootstrap_method_ref: index('MethodHandle', 'The method that links a dynamic call site or constant.'),
        bootstrap_arguments: table('num_bootstrap_arguments', index('loadable', 'A constant that is passed to it.')),
      }),
    ),
  }),
  MethodParameters: attribute(['method'], {
    parameters: list(
      'parameters_count',
      uint8('How many parameters follow.'),
      struct({
        name_index: indexOrZero('Utf8', 'The name of the parameter; 0 if it has none.'),
        access_flags: uint16be({ flags: ACCESS_FLAGS.parameter, meaning: 'The properties of the parameter.' }),
      }),
    ),
  }),
  Module: attribute(['class'], {
    module_name_index: index('Module', 'The module that this file describes.'),
    module_flags: uint16be({ flags: ACCESS_FLAGS.module, meaning: 'The properties of the module.' }),
    module_version_index: indexOrZero('Utf8', 'Its version; 0 if none is recorded.'),
    requires: table(
      'requires_count',
      struct({
        requires_index: index('Module', 'A module that this one depends on.'),
        requires_flags: uint16be({ flags: ACCESS_FLAGS.requires, meaning: 'The kind of dependence.' }),
        requires_version_index: indexOrZero('Utf8', 'Its version at compile time; 0 if none is recorded.'),
      }),
    ),
    exports: table(
      'exports_count',
      struct({
        exports_index: index('Package', 'A package whose public types other modules may use.'),
        exports_flags: packageFlags,
        exports_to_index: table('exports_to_count', index('Module', 'One of the only modules that may use it.')),
      }),
    ),
    opens: table(
      'opens_count',
      struct({
        opens_index: index('Package', 'A package that is open to reflection.'),
        opens_flags: packageFlags,
        opens_to_index: table('opens_to_count', index('Module', 'One of the only modules that it is open to.')),
      }),
    ),
    uses_index: table('uses_count', index('Class', 'A service that the module looks up.')),
    provides: table(
      'provides_count',
      struct({
        provides_index: index('Class', 'A service that the module provides.'),
        provides_with_index: table('provides_with_count', index('Class', 'A class that implements it.')),
      }),
    ),
  }),
  ModulePackages: attribute(['class'], {
    package_index: table('package_count', index('Package', 'A package of the module.')),
  }),
  ModuleMainClass: attribute(['class'], { main_class_index: index('Class', 'The class that starts the module.') }),
  NestHost: attribute(['class'], { host_class_index: index('Class', 'The class whose nest this class belongs to.') }),
  NestMembers: attribute(['class'], {
    classes: table('number_of_classes', index('Class', 'A class that shares private access with this one.')),
  }),
  Record: attribute(['class'], {
    components: table(
      'components_count',
      struct({
        name_index: index('Utf8', 'The name of the record component.'),
        descriptor_index: index('Utf8', 'Its type, with generics erased.'),
        attributes: ATTRIBUTE_TABLE,
      }),
    ),
  }),
  PermittedSubclasses: attribute(['class'], {
    classes: table('number_of_classes', index('Class', 'A class that may extend this sealed one.')),
  }),

  ModuleHashes: attribute(['class'], {
    algorithm_index: index('Utf8', 'The name of the hash algorithm.'),
    hashes: table(
      'hashes_count',
      struct({
        module_name_index: index('Module', 'A module that is tied to this one.'),
        hash: blob('hash_length', uint16be('The size of the hash in bytes.'), 'The hash of that module.'),
      }),
    ),
  }),
  ModuleTarget: attribute(['class'], {
    target_platform_index: indexOrZero('Utf8', 'The operating system and processor that the module is for.'),
  }),
  ModuleResolution: attribute(['class'], {
    resolution_flags: uint16be({ flags: RESOLUTION_FLAGS, meaning: 'How the module system treats the module.' }),
  }),
  CharacterRangeTable: attribute(['code'], {
    character_range_table: table(
      'character_range_table_length',
      struct({
        start_pc: uint16be('The first code offset of the range.'),
        end_pc: uint16be('The last code offset of the range.'),
        character_range_start: uint32be('Where its source starts: the line times 1024, plus the column.'),
        character_range_end: uint32be('Where its source ends: the line times 1024, plus the column.'),
        flags: uint16be({ flags: CHARACTER_RANGE_FLAGS, meaning: 'The kind of source construct.' }),
      }),
    ),
  }),
  SourceID: attribute(['class'], { sourceID_index: index('Utf8', 'When the source file was last changed.') }),
  CompilationID: attribute(['class'], { compilationID_index: index('Utf8', 'When the class was compiled.') }),
  StackMap: attribute(['code'], { entries: table('number_of_entries', CLDC_FRAME) }),
} as const;

export type AttributeName = keyof typeof ATTRIBUTES;

/** The fields of an attribute, by their names in the specification. */
export type AttributeValue<Name extends AttributeName> = ValueOf<(typeof ATTRIBUTES)[Name]['layout']>;

const DESCRIPTIONS = new Map<string, AttributeDescription<object>>(Object.entries(ATTRIBUTES));

/** Undefined for an unknown name, and for a known one out of its place, which the JVM ignores too. */
export function attributeLayout(name: string, location: AttributeLocation): Layout<object> | undefined {
  const description = DESCRIPTIONS.get(name);
  return description?.locations.includes(location) ? description.layout : undefined;
}

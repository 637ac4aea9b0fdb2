import { u16be } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { flagNames } from '../../binary/flags.ts';
import { ACCESS_FLAGS, Access } from './access-flags.ts';
import {
  type Annotation,
  type AnnotationValue,
  annotationsOf,
  annotationValue,
  parameterAnnotationsOf,
  type TypeAnnotation,
  typeAnnotationsOf,
} from './annotations.ts';
import { type Attribute, AttributeOwner, skipAttributes } from './attributes.ts';
import type { ClassFile } from './class-file.ts';
import { MEMBER_HEADER_SIZE } from './class-layouts.ts';
import { Code } from './code.ts';
import { entryPath } from './constant-pool.ts';
import { type PoolIndex, Refers } from './pool-tags.ts';
import {
  type JavaType,
  type MethodSignature,
  parseFieldDescriptor,
  parseFieldSignature,
  parseIfWellFormed,
  parseMethodDescriptor,
  parseMethodSignature,
} from './signatures.ts';
import { TextCache } from './text-cache.ts';

/** Many members may share one long signature, so even a malformed one is parsed only once. */
function parseOnce<Result>(parse: (text: string) => Result): (text: string | undefined) => Result | undefined {
  const cache = new TextCache<{ readonly result: Result | undefined }>();
  return (text) =>
    text === undefined
      ? undefined
      : (cache.get(text) ?? cache.set(text, { result: parseIfWellFormed(parse, text) })).result;
}

const fieldSignature = parseOnce(parseFieldSignature);
const methodSignature = parseOnce(parseMethodSignature);

/** What a class, a field, a method and a record component all may have. */
export abstract class Declaration extends AttributeOwner {
  /** The generic signature as it is written, if there is one. */
  get signature(): string | undefined {
    const { signatureIndex } = this;
    return signatureIndex && this.pool.utf8(signatureIndex);
  }

  get signatureIndex(): PoolIndex | undefined {
    return this.attribute('Signature')?.signature_index;
  }

  /** The visible ones, then the invisible ones. */
  get annotations(): Annotation[] {
    return annotationsOf(this);
  }

  get typeAnnotations(): TypeAnnotation[] {
    return typeAnnotationsOf(this);
  }
}

/** In the file, each of these has its name and its descriptor just before its attributes. */
abstract class NamedDeclaration extends Declaration {
  declare readonly classFile: ClassFile;
  /** Its position in its table. */
  declare readonly index: number;
  declare readonly offset: number;

  constructor(classFile: ClassFile, index: number, offset: number, headerSize: number = MEMBER_HEADER_SIZE) {
    super(classFile.pool, offset + headerSize);
    this.classFile = classFile;
    this.index = index;
    this.offset = offset;
  }

  /** In bytes, with its attributes. */
  get size(): number {
    const { bytes } = this.pool;
    return skipAttributes(bytes, this.attributesOffset, bytes.length) - this.offset;
  }

  get nameIndex(): PoolIndex {
    return this.indexAt(this.attributesOffset - 4, Refers.Utf8, 'name_index');
  }

  get descriptorIndex(): PoolIndex {
    return this.indexAt(this.attributesOffset - 2, Refers.Utf8, 'descriptor_index');
  }

  get name(): string {
    return this.pool.utf8(this.nameIndex);
  }

  get descriptor(): string {
    return this.pool.utf8(this.descriptorIndex);
  }

  /** Moves a fault from its position in the text to its place in the file. */
  protected parseDescriptor<Result>(parse: (text: string) => Result): Result {
    const { descriptor, descriptorIndex } = this;
    try {
      return parse(descriptor);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      const offset = this.pool.offset(descriptorIndex) + 3;
      const { expected, found } = error;
      throw new FormatError({ offset, structure: `${entryPath(descriptorIndex)}.bytes`, expected, found });
    }
  }
}

export abstract class Member extends NamedDeclaration {
  abstract override get location(): 'field' | 'method';

  get path(): string {
    return `${this.location}s[${this.index}]`;
  }

  /** Test it against `Access`. */
  get accessFlags(): number {
    return u16be(this.pool.bytes, this.offset);
  }

  /** `['ACC_PUBLIC', 'ACC_STATIC']` */
  get flagNames(): string[] {
    return flagNames(this.accessFlags, ACCESS_FLAGS[this.location]);
  }

  get isStatic(): boolean {
    return (this.accessFlags & Access.static) !== 0;
  }

  /** Made by the compiler, and so no part of an API. Before Java 5 an attribute said so. */
  get isSynthetic(): boolean {
    return (this.accessFlags & Access.synthetic) !== 0 || this.findAttribute('Synthetic') !== undefined;
  }
}

export class Field extends Member {
  get location(): 'field' {
    return 'field';
  }

  /** With generics erased. */
  get type(): JavaType {
    return this.parseDescriptor(parseFieldDescriptor);
  }

  /** The same as `type` unless there is a well-formed generic signature. */
  get genericType(): JavaType {
    return fieldSignature(this.signature) ?? this.type;
  }

  /** A `boolean` or a `char` is a number here, as in the file. */
  get constantValue(): number | bigint | string | undefined {
    const attribute = this.attribute('ConstantValue');
    return attribute && this.pool.value(attribute.constantvalue_index);
  }
}

export interface Parameter {
  /** With generics erased. */
  readonly type: JavaType;
  /** From MethodParameters, which `javac -parameters` writes. */
  readonly name: string | undefined;
  readonly accessFlags: number;
  readonly annotations: readonly Annotation[];
}

/** The name and the ordinal, which a compiler puts before the parameters of an enum's constructor. */
const ENUM_PARAMETERS = 2;

const METHOD_TYPES = new TextCache<MethodSignature>();

export class Method extends Member {
  get location(): 'method' {
    return 'method';
  }

  get isBridge(): boolean {
    return (this.accessFlags & Access.bridge) !== 0;
  }

  /** With generics erased, and nothing in `throws`. */
  get type(): MethodSignature {
    const { descriptor } = this;
    return METHOD_TYPES.get(descriptor) ?? METHOD_TYPES.set(descriptor, this.parseDescriptor(parseMethodDescriptor));
  }

  /** The same as `type` unless there is a well-formed generic signature, which may leave out added parameters. */
  get genericType(): MethodSignature {
    return methodSignature(this.signature) ?? this.type;
  }

  /** The binary names in the `throws` clause. */
  get exceptions(): string[] {
    return this.attribute('Exceptions')?.exception_index_table.map((index) => this.pool.className(index)) ?? [];
  }

  /** Undefined for an abstract or native method. */
  get code(): Code | undefined {
    const attribute = this.findAttribute('Code');
    return attribute && Code.of(attribute);
  }

  /** One for each parameter of the descriptor. */
  get parameters(): Parameter[] {
    const types = this.type.parameters;
    const described = this.attribute('MethodParameters')?.parameters;
    const annotations = parameterAnnotationsOf(this, types.length, (listed) =>
      this.#addedBefore(types.length - listed),
    );
    return types.map((type, position) => {
      const info = described?.[position];
      const name = info?.name_index ? this.pool.utf8(info.name_index) : undefined;
      return { type, name, accessFlags: info?.access_flags ?? 0, annotations: annotations[position] };
    });
  }

  /** The default of an element of an annotation interface. */
  get annotationDefault(): AnnotationValue | undefined {
    const attribute = this.attribute('AnnotationDefault');
    return attribute && annotationValue(this.pool, attribute.default_value, true);
  }

  /** How many of the parameters that a compiler added come first. A local class takes captured values last. */
  #addedBefore(added: number): number {
    if (added <= 0) return 0;
    const { classFile } = this;
    if (this.name !== '<init>') return added;
    if (classFile.accessFlags & Access.enum) return Math.min(added, ENUM_PARAMETERS);
    const enclosing = classFile.enclosingClassName;
    if (enclosing === undefined) return added;
    return this.descriptor.startsWith(`(L${enclosing};`) ? 1 : 0;
  }
}

/** The size of a record component before its attributes. */
const COMPONENT_HEADER_SIZE = 4;

export class RecordComponent extends NamedDeclaration {
  readonly #record: Attribute;

  constructor(classFile: ClassFile, record: Attribute, index: number, offset: number) {
    super(classFile, index, offset, COMPONENT_HEADER_SIZE);
    this.#record = record;
  }

  get location(): 'component' {
    return 'component';
  }

  get path(): string {
    return `${this.#record.path}.components[${this.index}]`;
  }

  /** With generics erased. */
  get type(): JavaType {
    return this.parseDescriptor(parseFieldDescriptor);
  }

  /** The same as `type` unless there is a well-formed generic signature. */
  get genericType(): JavaType {
    return fieldSignature(this.signature) ?? this.type;
  }
}

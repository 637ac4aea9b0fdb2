/** What the engine adds to the type system's types and fields: how their values are stored, and their state. */
import { hasFlag } from '../../binary/flags.ts';
import { type StackKind, stackKindOf } from '../../dotnet/flow/stack.ts';
import { TypeAttributes } from '../../dotnet/metadata/flags.ts';
import type { PrimitiveName } from '../../dotnet/signatures/type-signature.ts';
import { canCast } from '../../dotnet/types/system/casting.ts';
import { typeArgumentsOf } from '../../dotnet/types/system/members.ts';
import type { ArrayType, Type } from '../../dotnet/types/system/types.ts';
import { type GuestClass, makeClass } from './classes.ts';
import type { Runtime } from './runtime.ts';
import type { RuntimeField } from './runtime-field.ts';
import type { RuntimeMethod } from './runtime-method.ts';
import { BYTE, CHAR, LONG, REFERENCE, Shape, type SlotKind, scalarShape, structShape } from './shape.ts';
import { missing } from './stop.ts';
import { reflectionName } from './type-names.ts';
import type { GuestObject } from './values.ts';

const INT = scalarShape('i4');

// biome-ignore format: a small table
const PRIMITIVE_SHAPES: Readonly<Partial<Record<PrimitiveName, Shape>>> = {
  bool: BYTE, uint8: BYTE, int8: scalarShape('i1'), char: CHAR, uint16: CHAR, int16: scalarShape('i2'),
  int32: INT, uint32: INT, int64: LONG, uint64: LONG, 'native int': LONG, 'native uint': LONG,
  float32: scalarShape('f4'), float64: scalarShape('f8'), void: new Shape([], [], 1),
};

/** Each slot of a struct is listed, so one of many megabytes would take the compiler's memory. */
const LARGEST_STRUCT = 2 ** 24;

export class RuntimeType {
  readonly runtime: Runtime;
  readonly closed: Type;
  readonly kind: StackKind;
  /** Its own, or the one under an enum. */
  readonly primitive: PrimitiveName | undefined;
  /** Of an array or a pointer. */
  readonly element: RuntimeType | undefined;
  /** Its initialiser has run to the end, or has been found not to exist. */
  isInitialized = false;
  /** Laid out by the first of them that is used. */
  staticNumbers: { readonly buffer: ArrayBuffer; readonly offsets: ReadonlyMap<object, number> } | undefined;
  #isInitializing = false;
  #initializationFailure: GuestObject | undefined;
  #shape: Shape | undefined;
  #ownFields: readonly RuntimeField[] | undefined;
  #Instance: GuestClass | undefined;
  #typeObject: GuestObject | undefined;
  #objectSize: number | undefined;
  #emptySize: number | undefined;
  #arrayType: RuntimeType | undefined;
  #byrefType: RuntimeType | undefined;

  constructor(runtime: Runtime, closed: Type) {
    this.runtime = runtime;
    this.closed = closed;
    this.kind = stackKindOf(closed);
    this.primitive = closed.underlyingPrimitive;
    this.element = 'element' in closed ? runtime.typeOf(closed.element) : undefined;
  }

  get isValueType(): boolean {
    return this.closed.isValueType === true;
  }

  get isDelegate(): boolean {
    return this.closed.kind === 'defined' && this.closed.definition.typeKind === 'delegate';
  }

  /** No object of another type can be cast to it. */
  get isExact(): boolean {
    const { closed } = this;
    if (closed.kind !== 'defined') return false;
    return (
      closed.definition.isSealed && (closed.typeArguments.length === 0 || closed.definition.typeKind !== 'delegate')
    );
  }

  get typeArguments(): RuntimeType[] {
    return typeArgumentsOf(this.closed).map((type) => this.runtime.typeOf(type));
  }

  get nullableArgument(): RuntimeType | undefined {
    const type = this.closed.nullableArgument;
    return type && this.runtime.typeOf(type);
  }

  get baseType(): RuntimeType | undefined {
    const type = this.closed.baseType;
    return type && this.runtime.typeOf(type);
  }

  get arrayType(): RuntimeType {
    this.#arrayType ??= this.runtime.typeOf(this.runtime.types.array(this.closed));
    return this.#arrayType;
  }

  /** Its `System.RuntimeType` object. */
  get typeObject(): GuestObject {
    this.#typeObject ??= this.runtime.handleOf(this);
    return this.#typeObject;
  }

  /**
   * It is not found, and nothing can have been made that is of it: a struct, or a class that the class library lacks, since
   * that has the bases of all its classes. It does not have all their interfaces, which only the name tells apart.
   */
  get hasNoInstances(): boolean {
    const { closed } = this;
    if (closed.kind !== 'unresolved') return false;
    const { reason, message } = closed.failure;
    const isLacked = reason === 'typeNotFound' && message.startsWith(this.runtime.classLibrary.path);
    return this.isValueType || (isLacked && !/^I[A-Z]/.test(closed.missing.naming.name));
  }

  /** No missing type hides its slots. */
  get isComplete(): boolean {
    return this.runtime.layouts.storageOf(this.closed) !== undefined;
  }

  get byrefType(): RuntimeType {
    this.#byrefType ??= this.runtime.typeOf(this.runtime.types.byref(this.closed));
    return this.#byrefType;
  }

  /** Of a variable, a field or an element of this type. */
  get shape(): Shape {
    this.#shape ??= this.#findShape();
    return this.#shape;
  }

  get slots(): readonly SlotKind[] {
    return this.shape.slots;
  }

  get size(): number {
    return this.shape.size;
  }

  /** In a field or a box, a struct of several slots is an array of its own. */
  get isHeldApart(): boolean {
    return this.kind === 'value' && this.slots.length > 1;
  }

  /** The bytes that an instance or a box takes from the heap. */
  get objectSize(): number {
    this.#objectSize ??= this.runtime.layouts.objectSize(this.closed) ?? this.#refuse();
    return this.#objectSize;
  }

  /** Of an array type: the bytes of an array with no elements. */
  get emptySize(): number {
    this.#emptySize ??= this.runtime.layouts.arraySize(this.closed as ArrayType, 0) as number;
    return this.#emptySize;
  }

  /** The JavaScript class of its objects: see `classes.ts`. */
  get Instance(): GuestClass {
    this.#Instance ??= makeClass(this.require());
    return this.#Instance;
  }

  /** The instance fields that it declares. */
  get ownFields(): readonly RuntimeField[] {
    const { closed } = this;
    this.#ownFields ??= (closed.kind === 'defined' ? closed.definition.fields : [])
      .filter(({ isStatic }) => !isStatic)
      .map((field) => this.runtime.fieldOf((closed as Type & { kind: 'defined' }).field(field)));
    return this.#ownFields;
  }

  /** Instance fields, inherited ones first. */
  get fields(): readonly RuntimeField[] {
    return [...(this.baseType?.fields ?? []), ...this.ownFields];
  }

  get hasExplicitLayout(): boolean {
    return this.closed.kind === 'defined' && hasFlag(this.closed.definition.flags, TypeAttributes.ExplicitLayout);
  }

  /** The fields of a struct, or of a class with an explicit layout, as one value. */
  fieldsShape(): Shape {
    const { closed, runtime } = this;
    const layout = runtime.layouts.layoutOf(closed) ?? this.#refuse();
    if (layout.size > LARGEST_STRUCT) throw missing(`${closed}: a struct of more than 16 MiB`);
    const parts = this.ownFields.map(({ type, offset }) => ({ shape: type.shape, offset }));
    const end = parts.reduce((most, { shape, offset }) => Math.max(most, offset + shape.size), 0);
    const keepsGaps = layout.kind === 'explicit' || layout.size - end >= layout.alignment;
    return structShape(parts, Math.max(layout.size, 1), keepsGaps, runtime.nowhere);
  }

  /** Static or not, its own or inherited. */
  field(name: string): RuntimeField {
    for (let type: Type | undefined = this.closed; type?.kind === 'defined'; type = type.baseType) {
      const [definition] = type.definition.fieldsNamed(name);
      if (definition !== undefined) return this.runtime.fieldOf(type.field(definition));
    }
    throw missing(`${this.closed}::${name}`);
  }

  /** Its own or inherited. `parameters` is their number or their types. */
  method(name: string, parameters?: number | readonly RuntimeType[]): RuntimeMethod {
    for (let type: Type | undefined = this.closed; type?.kind === 'defined'; type = type.baseType) {
      for (const definition of type.definition.methodsNamed(name)) {
        const count = typeof parameters === 'object' ? parameters.length : parameters;
        if (count !== undefined && definition.signature.parameters.length !== count) continue;
        const method = type.method(definition);
        const differs = (wanted: RuntimeType, i: number): boolean => wanted.closed !== method.signature.parameters[i];
        if (typeof parameters !== 'object' || !parameters.some(differs)) return this.runtime.methodOf(method);
      }
      if (name === '.ctor') break;
    }
    throw missing(`${this.closed}::${name}${typeof parameters === 'object' ? `(${parameters.join(', ')})` : ''}`);
  }

  /** Whether `castclass other` accepts an object of this type. An object's type has nothing unresolved above it. */
  isAssignableTo(other: RuntimeType): boolean {
    return canCast(this.closed, other.closed) === true;
  }

  /** Itself, or a stop if it is not found. */
  require(): this {
    if (this.closed.kind === 'unresolved') throw missing(`${this.closed} (${this.closed.failure.message})`);
    return this;
  }

  /** Whether code compiled now must call `initialize`. */
  get needsInitializing(): boolean {
    if (!this.isInitialized && this.#initializer() === undefined) this.isInitialized = true;
    return !this.isInitialized;
  }

  /** ECMA-335 II.10.5.3. An initialiser that comes round to its own type sees it as it is so far. */
  initialize(): void {
    if (this.#isInitializing || !this.needsInitializing) return;
    const { exceptions, heap, string } = this.runtime;
    if (this.#initializationFailure === undefined) {
      this.#isInitializing = true;
      try {
        const thrown = exceptions.attempt(() => this.#initializer()?.code());
        this.isInitialized = thrown === undefined;
        if (thrown === undefined) return;
        const type = this.runtime.coreType('System.TypeInitializationException');
        const failure = heap.newObject(type);
        const { declaringType, name: ownName, fullName } = (this.closed as Type & { kind: 'defined' }).definition;
        const name = heap.newString(declaringType === undefined ? fullName : ownName);
        type.method('.ctor', [string, this.runtime.coreType('System.Exception')]).code(failure, name, thrown);
        this.#initializationFailure = failure;
      } finally {
        this.#isInitializing = false;
      }
    }
    throw exceptions.raise(this.#initializationFailure);
  }

  toString(): string {
    return reflectionName(this.closed);
  }

  #initializer(): RuntimeMethod | undefined {
    const { closed } = this;
    if (closed.kind !== 'defined') return undefined;
    const [definition] = closed.definition.methodsNamed('.cctor');
    return definition && this.runtime.methodOf(closed.method(definition));
  }

  #findShape(): Shape {
    const { kind, primitive } = this;
    if (kind === 'object') return REFERENCE;
    if (kind === 'native int') return LONG;
    if (kind === 'byref') return this.runtime.byrefShape;
    return (primitive && PRIMITIVE_SHAPES[primitive]) ?? this.fieldsShape();
  }

  /** Names the unresolved type that hides this one's layout. */
  #refuse(): never {
    this.require();
    for (let base = this.baseType; base !== undefined; base = base.baseType) base.require();
    for (const { type } of this.fields) type.shape;
    throw missing(`the layout of ${this.closed}`);
  }
}

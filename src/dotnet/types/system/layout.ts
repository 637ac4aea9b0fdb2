/**
 * Where fields lie and how large objects are, on x64.
 *
 * A type's layout comes from the layouts of its fields' types and of its base class, by one runtime's rules
 * (`coreclr-layout.ts`, `mono-layout.ts`). Offsets count from the first field, so an object's header is not in them.
 * Whatever depends on an unresolved type or a type parameter is `undefined`.
 */

import { alignUp } from '../../../binary/alignment.ts';
import { hasFlag } from '../../../binary/flags.ts';
import { LIMITS } from '../../../binary/limits.ts';
import { TypeAttributes } from '../../metadata/flags.ts';
import { NIL } from '../../metadata/token.ts';
import type { TypeSignature } from '../../signatures/type-signature.ts';
import { PRIMITIVES } from '../primitives.ts';
import type { TypeDefinition } from '../type-definition.ts';
import { CORECLR } from './coreclr-layout.ts';
import {
  type FieldStorage,
  type Layout,
  type LayoutRequest,
  type LayoutRules,
  POINTER_SIZE,
  type Storage,
} from './layout-rules.ts';
import type { Field } from './members.ts';
import { MONO } from './mono-layout.ts';
import { ExpansionError } from './type-system.ts';
import type { ArrayType, DefinedType, Type } from './types.ts';

export type Runtime = 'coreclr' | 'mono';

const REFERENCE: Storage = { size: POINTER_SIZE, alignment: POINTER_SIZE, holdsReferences: true };
const POINTER: Storage = { ...REFERENCE, holdsReferences: false };
/** Two pointer-sized words before an object's fields. */
const HEADER_SIZE = 16;
/** The header, the length and a closing zero character. */
const STRING_OVERHEAD = 22;

function inlineArrayLength(definition: TypeDefinition): number | undefined {
  const attribute = definition.isValueType
    ? definition.findAttribute('System.Runtime.CompilerServices.InlineArrayAttribute')
    : undefined;
  if (attribute === undefined) return undefined;
  const [length] = attribute.values;
  if (typeof length === 'number' && length > 0) return length;
  throw attribute.fault('a length of at least 1', `${length}`);
}

/** Such a field's type need not be resolved. */
function isPlainlyReference(type: TypeSignature): boolean {
  const named = type.kind === 'generic' ? type.type : type;
  return named.kind === 'named' ? !named.isValueType : named.kind === 'vector' || named.kind === 'array';
}

/** What a type's metadata asks of its layout. */
export function declaredLayoutOf(definition: TypeDefinition): Omit<LayoutRequest, 'type' | 'fields' | 'base'> {
  const { ClassLayout } = definition.module.tables;
  const row = ClassLayout.firstWhere('Parent', definition.token);
  const isExplicit = hasFlag(definition.flags, TypeAttributes.ExplicitLayout);
  return {
    kind: isExplicit ? 'explicit' : hasFlag(definition.flags, TypeAttributes.SequentialLayout) ? 'sequential' : 'auto',
    pack: row === NIL ? 0 : ClassLayout.PackingSize(row),
    declaredSize: row === NIL ? 0 : ClassLayout.ClassSize(row),
    repeat: inlineArrayLength(definition) ?? 1,
  };
}

function requestOf(type: DefinedType, fields: readonly FieldStorage[], base: Layout | undefined): LayoutRequest {
  const { kind, pack, declaredSize, repeat } = declaredLayoutOf(type.definition);
  return { type, kind, fields, base, pack, declaredSize, repeat };
}

export class Layouts {
  readonly #rules: LayoutRules;
  readonly #layouts = new WeakMap<Type, Layout | undefined>();
  readonly #open = new Set<Type>();

  constructor(runtime: Runtime = 'coreclr') {
    this.#rules = runtime === 'mono' ? MONO : CORECLR;
  }

  /** A variable, field or array element of this type. Its `size` is what `sizeof` gives. */
  storageOf(type: Type): Storage | undefined {
    if (type.isReferenceType) return REFERENCE;
    if (type.kind === 'pointer' || type.kind === 'byref' || type.kind === 'functionPointer') return POINTER;
    const size = type.underlyingPrimitive && PRIMITIVES[type.underlyingPrimitive].size;
    return size === undefined ? this.layoutOf(type) : { size, alignment: size, holdsReferences: false };
  }

  /** The instance fields of a struct or a class. */
  layoutOf(type: Type): Layout | undefined {
    if (type.kind !== 'defined') return undefined;
    const known = this.#layouts.get(type);
    if (known !== undefined || this.#layouts.has(type)) return known;
    if (this.#open.has(type)) throw type.definition.fault('a struct of finite size', 'one that contains itself');
    if (this.#open.size > LIMITS.nesting.most) throw new ExpansionError(type.definition, 'nesting');
    this.#open.add(type);
    try {
      const layout = this.#arrange(type);
      type.definition.checkLimit('typeSize', layout?.size ?? 0);
      this.#layouts.set(type, layout);
      return layout;
    } finally {
      this.#open.delete(type);
    }
  }

  offsetOf(field: Field): number | undefined {
    return this.layoutOf(field.owner)?.offsets.get(field);
  }

  /** The bytes that `newobj` or `box` takes from the heap. A `T?` is boxed as a `T`. Not for arrays and strings. */
  objectSize(type: Type): number | undefined {
    if (type.primitive === 'string') return undefined;
    const boxed = type.nullableArgument ?? type;
    const fields =
      type.primitive === 'object' ? { size: 0 } : boxed.isValueType ? this.storageOf(boxed) : this.layoutOf(boxed);
    return fields && Math.max(this.#rules.smallestObject, alignUp(HEADER_SIZE + fields.size, POINTER_SIZE));
  }

  /** `length` counts the elements in all dimensions. */
  arraySize(type: ArrayType, length: number): number | undefined {
    const element = length === 0 ? POINTER : this.storageOf(type.element);
    return element && alignUp(this.#rules.arrayOverhead(type) + length * element.size, POINTER_SIZE);
  }

  /** The empty string is shared, and takes nothing. */
  stringSize(length: number): number {
    return length === 0 ? 0 : alignUp(STRING_OVERHEAD + 2 * length, POINTER_SIZE);
  }

  #arrange(type: DefinedType): Layout | undefined {
    const { baseType } = type;
    const inherits = !type.isValueType && baseType !== undefined && baseType.primitive !== 'object';
    const base = inherits ? this.layoutOf(baseType) : undefined;
    if (inherits && base === undefined) return undefined;
    const fields: FieldStorage[] = [];
    for (const definition of type.definition.instanceFields) {
      const field = type.field(definition);
      const storage = isPlainlyReference(definition.type) ? REFERENCE : this.storageOf(field.type);
      if (storage === undefined) return undefined;
      const { size, alignment, holdsReferences } = storage;
      fields.push({ field, size, alignment, holdsReferences, isStruct: 'offsets' in storage });
    }
    return this.#rules.arrange(requestOf(type, fields, base));
  }
}

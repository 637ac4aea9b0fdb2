import { cutShort } from '../../../binary/text.ts';
import type { PrimitiveName } from '../../signatures/type-signature.ts';
import type { NameStyle } from '../csharp/type-text.ts';
import type { TypeSystem } from './type-system.ts';
import type { Answer, PointerType, Type } from './types.ts';

/** Instances that share their parts can have names of exponential length. */
const LONGEST_TEXT = 2000;

export function depthOf(types: readonly Type[]): number {
  let most = 0;
  for (let i = 0; i < types.length; i++) most = Math.max(most, types[i].depth);
  return most;
}

function isOpen(type: Type): boolean {
  return type.isOpen;
}

/** What every `Type` can be asked, whatever its kind. */
export abstract class TypeBase {
  declare readonly system: TypeSystem;
  /** Unique in its system. */
  declare readonly id: number;
  /** 1, and 1 more for each level of arguments or elements. */
  declare readonly depth: number;
  /** Some type parameter occurs in it. */
  declare readonly isOpen: boolean;
  /** For the types that signatures have a code for: `object`, `string` and `void` too. */
  declare readonly primitive: PrimitiveName | undefined;
  /** Of the definition, so without type arguments. Empty for a type that has none: an array, a pointer, a parameter. */
  declare readonly fullName: string;
  /** Its `ref T`, once the system has made it. */
  declare knownByref: PointerType | undefined;
  /** How the evaluation stack holds it, once the flow analysis has asked. */
  declare knownStackKind: string | undefined;
  declare private qualifiedText: string | undefined;
  declare private otherTexts: Partial<Record<NameStyle, string>> | undefined;

  /** `parts` are the types that it is made of, or `undefined` for a type parameter. */
  constructor(system: TypeSystem, parts: readonly Type[] | undefined, fullName = '', primitive?: PrimitiveName) {
    this.system = system;
    this.id = system.nextId();
    this.depth = parts === undefined ? 1 : 1 + depthOf(parts);
    this.isOpen = parts?.some(isOpen) ?? true;
    this.primitive = primitive;
    this.fullName = fullName;
    this.knownByref = undefined;
    this.knownStackKind = undefined;
    this.qualifiedText = undefined;
    this.otherTexts = undefined;
  }

  /** A struct, an enum or a number. A pointer is neither this nor a reference type. */
  get isValueType(): Answer {
    return false;
  }

  get isReferenceType(): Answer {
    const { isValueType } = this;
    return isValueType === undefined ? undefined : !isValueType;
  }

  /** `primitive`, or the one under an enum. */
  get underlyingPrimitive(): PrimitiveName | undefined {
    return this.primitive;
  }

  /** The `T` of a `Nullable<T>`. */
  get nullableArgument(): Type | undefined {
    return undefined;
  }

  /** `undefined` for `object`, an interface, a pointer, a type parameter, and where it is not known. */
  get baseType(): Type | undefined {
    return undefined;
  }

  /** As C# spells it. */
  toString(style: NameStyle = 'qualified'): string {
    if (style === 'qualified') {
      this.qualifiedText ??= cutShort(this.spell(style), LONGEST_TEXT);
      return this.qualifiedText;
    }
    this.otherTexts ??= {};
    this.otherTexts[style] ??= cutShort(this.spell(style), LONGEST_TEXT);
    return this.otherTexts[style];
  }

  protected abstract spell(style: NameStyle): string;
}

import type { PrimitiveName } from '../../signatures/type-signature.ts';
import type { NameStyle } from '../csharp/type-text.ts';
import type { TypeSystem } from './type-system.ts';
import type { Answer, Type } from './types.ts';

/** Instances that share their parts can have names of exponential length. */
const LONGEST_TEXT = 2000;

export function depthOf(types: readonly Type[]): number {
  return types.reduce((most, { depth }) => Math.max(most, depth), 0);
}

/** What every `Type` can be asked, whatever its kind. */
export abstract class TypeBase {
  readonly system: TypeSystem;
  /** Unique in its system. */
  readonly id: number;
  /** 1, and 1 more for each level of arguments or elements. */
  readonly depth: number;
  /** Some type parameter occurs in it. */
  readonly isOpen: boolean;
  /** For the types that signatures have a code for: `object`, `string` and `void` too. */
  readonly primitive: PrimitiveName | undefined;
  #texts: Partial<Record<NameStyle, string>> | undefined;

  /** `parts` are the types that it is made of, or `undefined` for a type parameter. */
  constructor(system: TypeSystem, parts: readonly Type[] | undefined, primitive?: PrimitiveName) {
    this.system = system;
    this.id = system.nextId();
    this.depth = 1 + depthOf(parts ?? []);
    this.isOpen = parts?.some(({ isOpen }) => isOpen) ?? true;
    this.primitive = primitive;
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
    this.#texts ??= {};
    if (this.#texts[style] === undefined) {
      const text = this.spell(style);
      this.#texts[style] = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
    }
    return this.#texts[style];
  }

  protected abstract spell(style: NameStyle): string;
}

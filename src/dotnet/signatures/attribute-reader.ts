/** The values in custom attribute and security blobs, ECMA-335 II.23.3. */
import type { Cursor } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { checkLimit } from '../../binary/limits.ts';
import { hex } from '../../binary/text.ts';
import type { Token } from '../metadata/token.ts';
import { isScalar, readScalar, type ScalarName, type ScalarValue } from './constant.ts';
import { readNullableString, readSerializedString } from './serialized-string.ts';
import { ELEMENT_TYPE, primitiveOf } from './type-signature.ts';

/** An enum: by TypeDef or TypeRef where a constructor declares it, and by serialised name where the blob does. */
export type EnumReference = Token | string;

/** Gives the integer type under an enum, or undefined when the enum cannot be found. */
export type EnumResolver = (reference: EnumReference) => ScalarName | undefined;

export type ArgumentType =
  | { readonly kind: 'scalar'; readonly name: ScalarName }
  /** `type` is System.Type, and its value is a serialised type name. */
  | { readonly kind: 'string' | 'type' | 'object' }
  | { readonly kind: 'enum'; readonly reference: EnumReference }
  | { readonly kind: 'array'; readonly element: ArgumentType };

/** An array's value is its elements. An `object`'s value is the boxed argument, with the type that it really has. */
export type ArgumentValue = ScalarValue | string | null | Argument | readonly Argument[];

export interface Argument {
  readonly type: ArgumentType;
  readonly value: ArgumentValue;
}

export interface NamedArgument extends Argument {
  readonly target: 'field' | 'property';
  readonly name: string;
}

export interface AttributeArguments {
  readonly fixed: readonly Argument[];
  readonly named: readonly NamedArgument[];
  /**
   * Set when an enum could not be found. Its size is then unknown, and so is the place of all that follows:
   * `fixed` and `named` hold only the arguments before it.
   */
  readonly unresolvedEnum: EnumReference | undefined;
}

export const NULL_ARRAY = 0xffffffff;

export class AttributeReader {
  readonly #input: Cursor;
  readonly #resolveEnum: EnumResolver;
  #unresolvedEnum: EnumReference | undefined;

  constructor(input: Cursor, resolveEnum: EnumResolver) {
    this.#input = input;
    this.#resolveEnum = resolveEnum;
  }

  /** The two kinds of blob write the count of named arguments differently. */
  arguments(fixedTypes: readonly ArgumentType[], readNamedCount: (input: Cursor) => number): AttributeArguments {
    const fixed: Argument[] = [];
    const named: NamedArgument[] = [];
    for (const type of fixedTypes) {
      const argument = this.#argument(type);
      if (this.#unresolvedEnum !== undefined) return { fixed, named, unresolvedEnum: this.#unresolvedEnum };
      fixed.push(argument);
    }
    for (let left = readNamedCount(this.#input); left > 0; left--) {
      const argument = this.#namedArgument();
      if (this.#unresolvedEnum !== undefined) break;
      named.push(argument);
    }
    return { fixed, named, unresolvedEnum: this.#unresolvedEnum };
  }

  #namedArgument(): NamedArgument {
    const code = this.#input.u8();
    if (code !== ELEMENT_TYPE.FIELD && code !== ELEMENT_TYPE.PROPERTY) throw this.#badByte('FIELD or PROPERTY', code);
    const type = this.#type();
    const name = readSerializedString(this.#input);
    return { target: code === ELEMENT_TYPE.FIELD ? 'field' : 'property', name, type, value: this.#value(type) };
  }

  #type(inArray = false): ArgumentType {
    const code = this.#input.u8();
    if (code === ELEMENT_TYPE.SYSTEM_TYPE) return { kind: 'type' };
    if (code === ELEMENT_TYPE.BOXED) return { kind: 'object' };
    if (code === ELEMENT_TYPE.ENUM) return { kind: 'enum', reference: readSerializedString(this.#input) };
    if (code === ELEMENT_TYPE.SZARRAY && !inArray) return { kind: 'array', element: this.#type(true) };
    const name = primitiveOf(code)?.name;
    if (name === 'string') return { kind: 'string' };
    if (name === undefined || !isScalar(name)) throw this.#badByte('the type of an attribute argument', code);
    return { kind: 'scalar', name };
  }

  #argument(type: ArgumentType): Argument {
    return { type, value: this.#value(type) };
  }

  #value(type: ArgumentType): ArgumentValue {
    const input = this.#input;
    switch (type.kind) {
      case 'scalar':
        return readScalar(input, type.name);
      case 'string':
      case 'type':
        return readNullableString(input);
      case 'enum': {
        const underlying = this.#resolveEnum(type.reference);
        if (underlying !== undefined) return readScalar(input, underlying);
        this.#unresolvedEnum = type.reference;
        return null;
      }
      case 'object': {
        checkLimit('nesting', ++input.depth, input.position);
        const boxed = this.#argument(this.#type());
        input.depth--;
        return boxed;
      }
      case 'array':
        return this.#elements(type.element);
    }
  }

  #elements(type: ArgumentType): Argument[] | null {
    const count = this.#input.u32le();
    if (count === NULL_ARRAY) return null;
    this.#input.need(count);
    const elements: Argument[] = [];
    while (elements.length < count && this.#unresolvedEnum === undefined) elements.push(this.#argument(type));
    return elements;
  }

  #badByte(expected: string, found: number): FormatError {
    return new FormatError({ offset: this.#input.position - 1, structure: '', expected, found: hex(found, 2) });
  }
}

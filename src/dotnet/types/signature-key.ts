/**
 * Comparing signatures from different modules, as a member reference and an override both need.
 *
 * Tokens mean nothing outside their module, so a signature becomes a key: text with each type's full name, which a map
 * can look up among any number of overloads, and the list of those types. Two signatures are the same when their texts
 * are equal and no pair of their types resolves to different definitions. So a missing assembly does not keep a member
 * from being found, and two types with one name are still told apart.
 */
import type { Token } from '../metadata/token.ts';
import type { MethodSignature, TypeSignature } from '../signatures/type-signature.ts';
import type { Entity } from './entity.ts';
import type { TypeDefinition } from './type-definition.ts';
import type { TypeEntity, TypeReference } from './type-reference.ts';

export interface SignatureKey {
  readonly text: string;
  readonly types: readonly (TypeDefinition | TypeReference)[];
}

/** What stands for a type's own parameters. A parameter past the end stands for itself. */
export type Substitution = readonly SignatureKey[];

class KeyWriter implements SignatureKey {
  text = '';
  readonly types: (TypeDefinition | TypeReference)[] = [];
  readonly #owner: Entity;
  readonly #substitution: Substitution;

  constructor(owner: Entity, substitution: Substitution) {
    this.#owner = owner;
    this.#substitution = substitution;
  }

  /** The extra arguments of a vararg call are no part of the method's identity. */
  method(signature: MethodSignature): void {
    this.text += `${signature.convention}${signature.hasThis ? ' this ' : ' '}${signature.genericParameterCount} `;
    this.type(signature.returnType);
    this.#list(signature.parameters.slice(0, signature.fixedParameterCount));
  }

  type(type: TypeSignature): void {
    switch (type.kind) {
      case 'primitive':
        this.text += type.name;
        break;
      case 'named':
        this.#named(type.isValueType ? 'valuetype' : 'class', type.token);
        break;
      case 'generic':
        this.type(type.type);
        this.#list(type.arguments);
        break;
      case 'typeParameter':
        this.#argument(this.#substitution[type.index] ?? { text: `!${type.index}`, types: [] });
        break;
      case 'methodParameter':
        this.text += `!!${type.index}`;
        break;
      case 'functionPointer':
        this.method(type.signature);
        break;
      default:
        if (type.kind === 'modified') this.#named(type.required ? 'modreq' : 'modopt', type.modifier);
        else if (type.kind === 'array') this.text += `array ${type.rank}[${type.sizes}][${type.lowerBounds}] `;
        else this.text += `${type.kind} `;
        this.type(type.element);
    }
  }

  #list(types: readonly TypeSignature[]): void {
    this.text += '(';
    for (const type of types) {
      this.type(type);
      this.text += ',';
    }
    this.text += ')';
  }

  #named(prefix: string, token: Token): void {
    const type = this.#owner.module.type(token);
    if (type.kind === 'typeSpecification') {
      if (prefix.startsWith('mod')) this.text += `${prefix} `;
      this.type(type.signature);
    } else {
      // No name holds a NUL.
      this.#argument({ text: `${prefix} ${type.fullName}\0`, types: [type] });
    }
  }

  /** Base types such as `A<T> : B<Pair<T, T>>` double the text at each level. */
  #argument({ text, types }: SignatureKey): void {
    this.text += text;
    this.#owner.checkLimit('signatureText', this.text.length);
    for (const type of types) this.types.push(type);
  }
}

/** `signature` is in the module of `owner`. */
export function signatureKey(
  owner: Entity,
  signature: MethodSignature | TypeSignature,
  substitution: Substitution = [],
): SignatureKey {
  const writer = new KeyWriter(owner, substitution);
  if (signature.kind === 'method') writer.method(signature);
  else writer.type(signature);
  return writer;
}

/** The type arguments that `base` gives its definition, in the terms that `substitution` gives the derived type. */
export function substitutionOf(base: TypeEntity, substitution: Substitution): Substitution {
  if (base.kind !== 'typeSpecification' || base.signature.kind !== 'generic') return [];
  return base.signature.arguments.map((argument) => signatureKey(base, argument, substitution));
}

/** A framework assembly's own copy of a type that the class library replaces counts as that type. */
function identityOf(type: TypeDefinition | TypeReference): TypeDefinition | undefined {
  const definition = type.resolve();
  return definition?.module.resolver.standIn(definition);
}

export function sameSignature(a: SignatureKey, b: SignatureKey): boolean {
  return (
    a.text === b.text &&
    a.types.every((type, i) => {
      if (type === b.types[i]) return true;
      const left = identityOf(type);
      const right = identityOf(b.types[i]);
      return left === right || left === undefined || right === undefined;
    })
  );
}

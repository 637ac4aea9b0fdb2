/** Finds a type's virtual methods by name and signature, among any number of overloads. */
import { cached, groupBy } from '../../../binary/maps.ts';
import type { TypeSignature } from '../../signatures/type-signature.ts';
import type { MethodDefinition } from '../method-definition.ts';
import type { Method } from './members.ts';
import { type CallSignature, type DefinedType, idsOf, namesOf, type Type } from './types.ts';

/** A shape is text that is equal for two methods just when their signatures are: their types, and any modifiers. */
class Shapes {
  readonly #spell: (types: readonly Type[]) => string;
  /** By type, name and shape. */
  readonly #virtuals = new WeakMap<DefinedType, Map<string, Map<string, MethodDefinition[]>>>();
  /** Methods that share a blob share a signature. Only a modifier could mean something else in each. */
  readonly #plain = new WeakMap<CallSignature, string>();

  constructor(spell: (types: readonly Type[]) => string) {
    this.#spell = spell;
  }

  find(type: DefinedType, named: readonly MethodDefinition[], wanted: Method): MethodDefinition[] | undefined {
    const byName = cached(this.#virtuals, type, () => new Map<string, Map<string, MethodDefinition[]>>());
    const byShape = cached(byName, wanted.name, () => {
      const virtuals = named.filter((method) => method.isVirtual && !method.isStatic);
      return groupBy(virtuals, (method) => this.#shapeOf(type.method(method)));
    });
    return byShape.get(this.#shapeOf(wanted));
  }

  #shapeOf(method: Method): string {
    const known = this.#plain.get(method.signature);
    if (known !== undefined) return known;
    const { declaredSignature: declared, scope, methodArguments, owner } = method;
    const { convention, returnType, parameters } = method.instantiate(
      owner.system.placeholders(methodArguments.length),
    ).signature;
    let modifiers = '';
    let isPlain = true;
    for (let type of [declared.returnType, ...declared.parameters]) {
      for (; 'element' in type; type = type.element as TypeSignature) {
        modifiers += type.kind === 'modified' ? `${type.required} ${this.#spell([scope.type(type.modifier)])} ` : '.';
        isPlain &&= type.kind !== 'modified';
      }
      modifiers = `${modifiers.replace(/\.+$/, '')};`;
    }
    const shape = `${convention} ${methodArguments.length} ${this.#spell([returnType, ...parameters])} ${modifiers}`;
    if (isPlain) this.#plain.set(method.signature, shape);
    return shape;
  }
}

const BY_IDS = new Shapes(idsOf);
const BY_NAMES = new Shapes(namesOf);

/** The virtual instance methods that `type` declares with the name and signature of `wanted`. */
export function virtualsLike(type: DefinedType, wanted: Method): readonly MethodDefinition[] {
  const named = type.definition.methodsNamed(wanted.name);
  if (named.length === 0) return named;
  const exact = BY_IDS.find(type, named, wanted);
  return exact ?? (type.system.mayLackFacade ? BY_NAMES.find(type, named, wanted) : undefined) ?? [];
}

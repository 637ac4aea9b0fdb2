import { unlessDamaged } from '../../../binary/errors.ts';
import { addTo } from '../../../binary/maps.ts';
import type { ClassDefinition, MethodDefinition } from '../../../jvm/types/class-definition.ts';
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import { isSubtype } from '../../../jvm/types/subtyping.ts';
import type { Inputs } from '../../../workspace/inputs.ts';
import { QUIET } from '../../../workspace/watcher.ts';
import { type MadeLambda, usesOf } from '../../source/jvm/class-uses.ts';
import { NamedMethods } from './named-methods.ts';

interface Uses {
  readonly writers: Map<string, MethodDefinition[]>;
  /** By interface. */
  readonly lambdas: Map<string, MadeLambda[]>;
}

/** The classes of the inputs, taken as the whole program. Their faults are reported by whoever walks the inputs. */
export class InputClasses {
  readonly #classPath: ClassPath;
  readonly #names = new Set<string>();
  readonly #directSubtypes = new Map<string, string[]>();
  #uses: Uses | undefined;
  #named: NamedMethods | undefined;
  #extendedOutside: readonly string[] | undefined;

  constructor(inputs: Inputs) {
    this.#classPath = inputs.references.classPath;
    for (const module of inputs.modules(QUIET)) {
      if (module.platform !== 'jvm') continue;
      unlessDamaged(() => {
        const { name, superName, interfaceNames } = module.classFile;
        this.#names.add(name);
        for (const supertype of [superName ?? [], interfaceNames].flat()) addTo(this.#directSubtypes, supertype, name);
      });
    }
  }

  has(name: string): boolean {
    return this.#names.has(name);
  }

  /** `name`, and each subtype of it that is an input or is extended by one. */
  subtypes(name: string): Set<string> {
    this.#extendedOutside ??= [...this.#directSubtypes.keys()].filter((other) => !this.has(other));
    const outside = this.has(name) ? [] : this.#extendedOutside;
    const found = new Set([name, ...outside.filter((other) => isSubtype(this.#classPath, other, name) === true)]);
    // A Set's iterator also visits what is added on the way.
    for (const type of found) for (const subtype of this.#directSubtypes.get(type) ?? []) found.add(subtype);
    return found;
  }

  /** The methods that assign a field of this bare name. */
  writers(fieldName: string): readonly MethodDefinition[] {
    return this.#allUses.writers.get(fieldName) ?? [];
  }

  lambdas(interfaceName: string): readonly MadeLambda[] {
    return this.#allUses.lambdas.get(interfaceName) ?? [];
  }

  get lambdaInterfaces(): Iterable<string> {
    return this.#allUses.lambdas.keys();
  }

  get named(): NamedMethods {
    this.#named ??= new NamedMethods(this.#definitions);
    return this.#named;
  }

  get #definitions(): ClassDefinition[] {
    return [...this.#names].flatMap((name) => this.#classPath.find(name) ?? []);
  }

  get #allUses(): Uses {
    if (this.#uses !== undefined) return this.#uses;
    const uses: Uses = { writers: new Map(), lambdas: new Map() };
    for (const type of this.#definitions) {
      const { writers = [], lambdas = [] } = unlessDamaged(() => usesOf(type)) ?? {};
      for (const [name, methods] of writers) for (const method of methods) addTo(uses.writers, name, method);
      for (const lambda of lambdas) for (const name of lambda.call.interfaces) addTo(uses.lambdas, name, lambda);
    }
    this.#uses = uses;
    return uses;
  }
}

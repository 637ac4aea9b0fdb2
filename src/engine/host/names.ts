/** Finds the types and methods that selectors name: in the program, then in the class library and its references. */
import { cached } from '../../binary/maps.ts';
import type { MethodDefinition } from '../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../dotnet/types/module-definition.ts';
import { lineage } from '../../dotnet/types/system/casting.ts';
import type { Method } from '../../dotnet/types/system/members.ts';
import type { DefinedType, Type } from '../../dotnet/types/system/types.ts';
import type { TypeDefinition } from '../../dotnet/types/type-definition.ts';
import { DotnetType } from '../../workspace/dotnet-view.ts';
import { InputError } from '../../workspace/input-error.ts';
import { methodSuggestions } from '../../workspace/selection.ts';
import { MethodSelector } from '../../workspace/selector.ts';
import { typeNamed } from '../../workspace/type-named.ts';
import type { MemberView } from '../../workspace/view.ts';
import type { Machine } from '../machine.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';

interface Match {
  readonly view: DotnetType;
  readonly member: MemberView;
}

function matchesIn(selector: MethodSelector, types: readonly TypeDefinition[]): Match[] {
  return types.flatMap((type) => {
    const view = new DotnetType(type);
    return selector.select(view).map((member) => ({ view, member }));
  });
}

/** The type, its bases, and its interfaces, which may have default methods. */
function ancestry({ closed }: RuntimeType): DefinedType[] {
  return [...lineage(closed), ...(closed.kind === 'defined' ? closed.interfaces : [])].filter(
    (type) => type.kind === 'defined',
  );
}

/** Whether `method` hides or overrides `other`. */
function hasSameShape(method: Method, other: Method): boolean {
  const [own, others] = [method, other].map(({ signature }) => signature.parameters);
  return method.name === other.name && own.length === others.length && own.every((type, i) => type === others[i]);
}

export class Names {
  readonly #machine: Machine;
  readonly #methods = new Map<string, readonly RuntimeMethod[]>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  type(name: string): RuntimeType {
    const { runtime } = this.#machine;
    return runtime.typeOf(typeNamed(name, runtime.types, () => this.#modules()));
  }

  /** Never empty. A bare name is looked for in the program's own assembly alone. */
  methods(text: string): readonly RuntimeMethod[] {
    return cached(this.#methods, ` ${text}`, () => {
      const selector = new MethodSelector(text);
      const { runtime } = this.#machine;
      return this.#search(selector).map((match) => {
        const owner = match.view.definition;
        const typeArguments = this.#typeArguments(selector, match, match.view.typeParameters);
        return runtime.methodOf(this.#instantiate(selector, match, runtime.types.defined(owner, typeArguments)));
      });
    });
  }

  /** The instance methods that an object of `type` has. Never empty. */
  methodsOf(type: RuntimeType, text: string): readonly RuntimeMethod[] {
    return cached(this.#methods, `${type.closed.id} ${text}`, () => {
      const selector = new MethodSelector(text);
      const found: Method[] = [];
      for (const owner of ancestry(type)) {
        if (owner.isInterface && found.length > 0) break;
        const own = matchesIn(selector, [owner.definition])
          .map((match) => this.#instantiate(selector, match, owner))
          .filter((method) => !method.isStatic && !found.some((nearer) => hasSameShape(nearer, method)));
        found.push(...own);
      }
      if (found.length > 0) return found.map((method) => this.#machine.runtime.methodOf(method));
      const views = ancestry(type).map(({ definition }) => new DotnetType(definition));
      throw new InputError(`${type.closed} has no instance method ${text}.${methodSuggestions(selector, views)}`);
    });
  }

  /** Tells whether a method is one that `text` picks, which may be one that the program uses and that is not found. */
  matcher(text: string): (method: RuntimeMethod) => boolean {
    const selector = new MethodSelector(text);
    const { module } = this.#machine;
    const isMissing = module.memberReferences.some((used) => used.name === selector.simpleName && !used.resolve());
    if (!isMissing) this.#search(selector);
    const picked = new Map<TypeDefinition, unknown[]>();
    return ({ closed, definition }) => {
      if (definition === undefined) return selector.select(viewOfMissing(closed)).length > 0;
      if (selector.type === undefined && definition.module.assembly !== module.assembly) return false;
      const { declaringType } = definition;
      const pick = (): unknown[] => matchesIn(selector, [declaringType]).map(({ member }) => member.definition);
      return cached(picked, declaringType, pick).includes(definition);
    };
  }

  *#modules(withLibraries = true): Generator<ModuleDefinition> {
    const { module, runtime } = this.#machine;
    yield* module.assembly?.modules ?? [module];
    if (!withLibraries) return;
    yield runtime.classLibrary;
    for (const reference of module.assemblyReferences) yield* reference.resolve()?.modules ?? [];
  }

  #search(selector: MethodSelector): Match[] {
    for (const module of this.#modules(selector.type !== undefined)) {
      const found = matchesIn(selector, module.types);
      if (found.length > 0) return found;
    }
    const views = this.#machine.module.types.map((type) => new DotnetType(type));
    throw new InputError(`${selector.text} matches no method.${methodSuggestions(selector, views)}`);
  }

  /** A parameter that the selector gives no argument for stays open, and such a method cannot be called. */
  #typeArguments(selector: MethodSelector, { view, member }: Match, names: readonly string[]): Type[] | undefined {
    const given = selector.typeArgumentsFor(view, member);
    const texts = names.map((name) => given?.get(name) ?? '?');
    return texts.some((text) => text === '?' || text === '') ? undefined : texts.map((text) => this.type(text).closed);
  }

  #instantiate(selector: MethodSelector, match: Match, owner: DefinedType): Method {
    const method = owner.method(match.member.definition as MethodDefinition);
    const typeArguments = this.#typeArguments(selector, match, match.member.typeParameters);
    return typeArguments === undefined ? method : method.instantiate(typeArguments);
  }
}

/** All that is known of it comes from the reference. */
function viewOfMissing({ owner, name, signature }: Method): Parameters<MethodSelector['select']>[0] {
  const common = { definition: undefined, declaration: '', attributes: [], isExposed: false, typeParameters: [] };
  const parameterLists = (['qualified', 'runtime'] as const).map((style) =>
    signature.parameters.map((type) => type.toString(style)),
  );
  const members = [{ ...common, kind: 'method' as const, name, parameterLists }];
  return {
    ...common,
    kind: 'class',
    name: owner.fullName || `${owner}`,
    methodNames: [name],
    members,
  };
}

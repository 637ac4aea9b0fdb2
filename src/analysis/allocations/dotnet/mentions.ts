/** What the application names in its code, found without typing any of it. */
import { cached, groupBy } from '../../../binary/maps.ts';
import { withoutInstantiation } from '../../../dotnet/metadata/accessors.ts';
import type { Token } from '../../../dotnet/metadata/token.ts';
import { isFrameworkAssembly } from '../../../dotnet/types/binding.ts';
import type { FieldDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import type { TypeSystem } from '../../../dotnet/types/system/type-system.ts';
import { calleeName } from './field-stores.ts';
import type { Libraries } from './libraries.ts';

type Member = FieldDefinition | MethodDefinition;

/** One token of one module, with the methods that have it as an operand. */
interface Mention {
  readonly module: ModuleDefinition;
  readonly token: Token;
  readonly users: Set<MethodDefinition>;
}

/** Without the interface that an explicit implementation is named after. */
export function bareName(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

function resolved({ module, token: operand }: Omit<Mention, 'users'>): unknown {
  const { MemberRef, Field } = module.tables;
  const token = withoutInstantiation(module.tables, operand);
  return MemberRef.has(token)
    ? module.entity('MemberRef', token).resolve()
    : module.entity(Field.has(token) ? 'Field' : 'MethodDef', token);
}

function mentionsIn(module: ModuleDefinition): Iterable<Mention> {
  const mentions = new Map<Token, Mention>();
  for (const method of module.types.flatMap(({ methods }) => methods)) {
    for (const cursor = method.body?.cursor(); cursor?.next(); ) {
      if (cursor.opcode.operand !== 'method' && cursor.opcode.operand !== 'field') continue;
      const { token } = cursor;
      cached(mentions, token, () => ({ module, token, users: new Set<MethodDefinition>() })).users.add(method);
    }
  }
  return mentions.values();
}

export class Mentions {
  readonly #system: TypeSystem;
  readonly #libraries: Libraries;
  readonly #called = new Map<string, readonly MethodDefinition[]>();
  #byName: Map<string, Mention[]> | undefined;
  #virtuals: Map<string, MethodDefinition[]> | undefined;
  #application: Set<ModuleDefinition> | undefined;

  constructor(system: TypeSystem, libraries: Libraries) {
    this.#system = system;
    this.#libraries = libraries;
  }

  /** The methods of the inputs that name this member. */
  usersOf(member: Member): MethodDefinition[] {
    const isIt = (mention: Mention): boolean => mention.module.read(() => resolved(mention)) === member;
    return this.#named(member.name).flatMap((mention) => (isIt(mention) ? [...mention.users] : []));
  }

  /** The same for any member of this name. */
  usersOfAny(name: string): MethodDefinition[] {
    return this.#named(name).flatMap(({ users }) => [...users]);
  }

  /** Each method that the inputs may have from another assembly, once for each that names it. */
  callsOutward(name?: string): { callee: Method; user: MethodDefinition }[] {
    const mentions = name === undefined ? [...this.#index.values()].flat() : this.#named(name);
    return mentions.flatMap(({ module, token, users }) =>
      module.read(() => {
        const member = withoutInstantiation(module.tables, token);
        if (!module.tables.MemberRef.has(member)) return [];
        return [...users].flatMap((user) => {
          const callee = this.#system.method(user).scope.resolve(token);
          return callee.kind === 'method' ? { callee, user } : [];
        });
      }),
    );
  }

  /** Those of the inputs, by bare name. */
  virtualsNamed(name: string): readonly MethodDefinition[] {
    this.#virtuals ??= groupBy(
      this.#libraries.inputs.flatMap(({ types }) =>
        types.flatMap(({ methods }) => methods.filter((one) => one.isVirtual)),
      ),
      (method) => bareName(method.name),
    );
    return this.#virtuals.get(name) ?? [];
  }

  /**
   * Whether the inputs, or the libraries that they bring with them, call a method of the framework.
   * `isMeant` picks among its overloads.
   */
  calls(type: string, name: string, isMeant: (method: Method) => boolean = () => true): boolean {
    const libraries = this.#libraries;
    if (libraries.inputs.some((module) => libraries.isFramework(module))) return true;
    const called = cached(this.#called, name, () =>
      [...this.applicationModules].flatMap((module) =>
        module.read(() =>
          [...module.tables.MemberRef].flatMap((token) => {
            const member = calleeName(module, token) === name ? module.entity('MemberRef', token).resolve() : undefined;
            return member?.kind === 'method' ? [member] : [];
          }),
        ),
      ),
    );
    return called.some((method) => method.declaringType.fullName === type && isMeant(this.#system.method(method)));
  }

  /** The inputs, and the libraries that they bring with them. */
  get applicationModules(): ReadonlySet<ModuleDefinition> {
    if (this.#application === undefined) {
      const modules = new Set(this.#libraries.inputs);
      for (const { assemblyReferences } of modules) {
        for (const reference of assemblyReferences.filter(({ name }) => !isFrameworkAssembly(name)))
          for (const module of reference.resolve()?.modules ?? []) modules.add(module);
      }
      this.#application = modules;
    }
    return this.#application;
  }

  #named(name: string): readonly Mention[] {
    return this.#index.get(name) ?? [];
  }

  get #index(): ReadonlyMap<string, readonly Mention[]> {
    this.#byName ??= groupBy(
      this.#libraries.inputs.flatMap((module) => module.read(() => [...mentionsIn(module)])),
      ({ module, token }) =>
        module.read(() =>
          module.tables.Field.has(token) ? module.tables.Field.Name(token) : calleeName(module, token),
        ),
    );
    return this.#byName;
  }
}

/** The methods that a virtual call may run. */
import { cached } from '../../../dotnet/types/indexes.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import { dispatch } from '../../../dotnet/types/system/dispatch.ts';
import { type Method, typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import type { DefinedType, Type } from '../../../dotnet/types/system/types.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import { defaultComparerFor } from './default-comparers.ts';
import type { Program } from './program.ts';
import { UNKNOWN, type Value } from './value.ts';

const ASSUMPTION =
  'Virtual calls are resolved over known receivers, the subclasses in the inputs and the default comparers: code from elsewhere may allocate.';
/** A library has no `MemoryManager` that ordinary code meets, and every `Memory<T>.Span` asks for one. */
const ONLY_IN_INPUTS = 'System.Buffers.MemoryManager`1';

export interface Targets {
  readonly targets: readonly { readonly method: Method; readonly receiver: Value }[];
  /** Why there may be others. */
  readonly doubt: string | undefined;
}

interface Classes {
  readonly classes: readonly Type[];
  readonly doubt: string | undefined;
}

type Children = Map<TypeDefinition, TypeDefinition[]>;

function childrenIn(module: ModuleDefinition): Children {
  const children: Children = new Map();
  for (const type of module.types) {
    for (const parent of [type.baseType, ...type.interfaces]) {
      const definition = parent?.resolve();
      if (definition !== undefined) cached(children, definition, () => []).push(type);
    }
  }
  return children;
}

/** Other assemblies can derive from it. */
function isExtensible(type: TypeDefinition): boolean {
  const isOpen = ({ access }: { access: string }): boolean =>
    access !== 'private protected' && /public|protected/.test(access);
  return type.isPublic && (type.isInterface || type.methodsNamed('.ctor').some(isOpen));
}

/** Binds the parameters in `pattern` to the matching parts of `actual`. */
function unify(pattern: Type, actual: Type, bound: Map<Type, Type>): void {
  if (pattern.kind === 'parameter') bound.set(pattern, actual);
  else if (pattern.kind === 'array' && actual.kind === 'array') unify(pattern.element, actual.element, bound);
  else if (pattern.isOpen) {
    const actuals = typeArgumentsOf(actual);
    for (const [i, part] of typeArgumentsOf(pattern).entries()) if (i < actuals.length) unify(part, actuals[i], bound);
  }
}

/** The instances of `definition` that a variable of type `wanted` can hold. */
function instancesFitting(definition: TypeDefinition, wanted: DefinedType): DefinedType[] {
  const { system } = wanted;
  const open = system.defined(definition);
  const views = wanted.isInterface ? open.interfacesOf(wanted.definition) : [open.ancestor(wanted.definition) ?? open];
  const instances = views.map((view) => {
    const bound = new Map<Type, Type>();
    unify(view, wanted, bound);
    return system.defined(
      definition,
      open.typeArguments.map((parameter) => bound.get(parameter) ?? parameter),
    );
  });
  return instances.filter((instance) => wanted.isOpen || canCast(instance, wanted) !== false);
}

export class Receivers {
  readonly #program: Program;
  readonly #children = new Map<ModuleDefinition, Children>();
  readonly #classes = new Map<Type, Classes>();
  readonly #dispatched = new Map<Type, Map<Method, Method | undefined | 'never'>>();

  constructor(program: Program) {
    this.#program = program;
  }

  /** `declared` is the type that the stack has for the receiver. */
  targetsOf(method: Method, receiver: Value, declared: Type | undefined): Targets {
    if (receiver.constant === 0) return { targets: [], doubt: undefined };
    const bounds = [receiver.bound, declared].filter((type) => type !== undefined && canCast(type, method.owner));
    const narrowest = (bounds as Type[]).reduce((best, type) => (canCast(type, best) ? type : best), method.owner);
    let { classes, doubt } = receiver.exact?.length
      ? { classes: receiver.exact, doubt: undefined }
      : cached(this.#classes, narrowest, () => this.#classesUnder(narrowest));
    const byMethod = new Map<Method, Type[]>();
    for (const type of classes) {
      const target = this.#dispatch(type, method);
      if (target === undefined) doubt ??= this.#program.libraries.whyMissing(method.failure);
      else if (target !== 'never') cached(byMethod, target, () => []).push(type);
    }
    const targets = Array.from(byMethod, ([target, exact]) => ({
      method: target,
      receiver:
        target.owner.isValueType || doubt !== undefined || exact.length > 1
          ? UNKNOWN
          : { ...UNKNOWN, exact, isNonNull: true },
    }));
    return { targets, doubt };
  }

  #dispatch(type: Type, method: Method): Method | undefined | 'never' {
    return cached(
      cached(this.#dispatched, type, () => new Map()),
      method,
      () => {
        const { outcome, method: target } = dispatch(type, method);
        return outcome === 'unknown' ? undefined : (target ?? 'never');
      },
    );
  }

  #classesUnder(type: Type): Classes {
    const { libraries } = this.#program;
    if (type.kind === 'unresolved') return { classes: [], doubt: libraries.whyMissing(type.failure) };
    if (type.kind === 'array') return { classes: [type], doubt: undefined };
    if (type.kind !== 'defined') return { classes: [], doubt: `it depends on the type argument for ${type}` };
    const { definition } = type;
    if (definition.isSealed) return { classes: [type], doubt: undefined };
    const unknown = `the receiver may be any ${type}`;
    if (type.primitive === 'object' || type.fullName === 'System.ValueType') return { classes: [], doubt: unknown };
    libraries.note(ASSUMPTION);

    const comparer = defaultComparerFor(type);
    const isOwn = libraries.isInput(definition.module) && !libraries.isFramework(definition.module);
    const isWide = !isOwn && definition.isAbstract && isExtensible(definition);
    const modules = isWide
      ? libraries.inputs.filter((module) => !libraries.isFramework(module))
      : [...new Set([definition.module, ...libraries.inputs])];
    const family = new Set([definition]);
    for (const parent of family) {
      for (const module of modules) {
        for (const child of cached(this.#children, module, () => childrenIn(module)).get(parent) ?? [])
          family.add(child);
      }
    }
    const classes = [...family].flatMap((one) =>
      one.isAbstract ? [] : one === definition ? [type] : instancesFitting(one, type),
    );
    if (comparer !== undefined) return { classes: [comparer, ...classes], doubt: undefined };
    if (type.fullName === ONLY_IN_INPUTS) return { classes, doubt: undefined };
    if (isWide) return { classes, doubt: unknown };
    return { classes, doubt: classes.length === 0 ? `nothing in the inputs implements ${type}` : undefined };
  }
}

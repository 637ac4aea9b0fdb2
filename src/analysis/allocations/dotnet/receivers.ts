/** The methods that a virtual call may run. */
import { addTo, cached } from '../../../binary/maps.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import { dispatch } from '../../../dotnet/types/system/dispatch.ts';
import { type Method, typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import type { DefinedType, Type } from '../../../dotnet/types/system/types.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import { defaultComparerFor, madeComparersFor } from './default-comparers.ts';
import type { Use } from './effects.ts';
import { factFor } from './facts.ts';
import type { Program } from './program.ts';
import { having, UNKNOWN, type Value } from './value.ts';

const ASSUMPTION =
  'Virtual calls are resolved over known receivers, the subclasses in the inputs and the default comparers: code from elsewhere may allocate.';
/** A library has no `MemoryManager` that ordinary code meets, and every `Memory<T>.Span` asks for one. */
const ONLY_IN_INPUTS = 'System.Buffers.MemoryManager`1';
/** The framework's abstract classes whose subclasses nearly always come from their own assembly. */
const NARROW =
  /^System\.(Text\.((En|De)coder(Fallback(Buffer)?)?|Encodings\.Web\.\w+Encoder)|Threading\.Channels\.Channel(Reader|Writer)`1)$/;
const CALENDAR = 'System.Globalization.Calendar';
/** More overrides than this in the inputs are a crowd, or each call of them would multiply the graph. */
const MOST_APART = 32;
const ALTERNATE_COMPARER = 'System.Collections.Generic.IAlternateEqualityComparer`2';

interface Targets {
  readonly targets: readonly { readonly method: Method; readonly receiver: Value }[];
  /** Why there may be others. */
  readonly doubt: string | undefined;
  /** Further targets, as one node that all such calls share. They are analysed for any arguments. */
  readonly crowd?: Use;
}

interface Classes {
  readonly classes: readonly Type[];
  readonly doubt: string | undefined;
}

type Children = Map<TypeDefinition, TypeDefinition[]>;

/** Also among the other assemblies' types that its own derive from, as a comparer does from `Comparer<T>`. */
function childrenIn(module: ModuleDefinition): Children {
  const children: Children = new Map();
  const types = new Set(module.types);
  for (const type of types) {
    for (const parent of [type.baseType, ...type.interfaces]) {
      const definition = parent?.resolve();
      if (definition === undefined) continue;
      addTo(children, definition, type);
      types.add(definition);
    }
  }
  return children;
}

/** Whether a variable of this type leaves open which code a call on it runs. */
export function isPolymorphic(type: Type): boolean {
  if (type.kind !== 'defined')
    return type.kind === 'unresolved' && type.isValueType !== true && type.primitive !== 'string';
  return !type.definition.isSealed || type.definition.typeKind === 'delegate';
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

/** A quick test, for types with no variance, that no type arguments make `pattern` into `actual`. */
function differs(pattern: Type, actual: Type): boolean {
  if (pattern === actual || pattern.kind !== 'defined' || actual.kind !== 'defined') return false;
  return (
    pattern.definition !== actual.definition ||
    pattern.typeArguments.some((part, i) => differs(part, actual.typeArguments[i]))
  );
}

/** A class of a family, and one way in which it is the type at the family's head. */
interface Heir {
  readonly open: DefinedType;
  readonly view: Type;
}

function heirsOf(open: DefinedType, head: TypeDefinition): Heir[] {
  const views = head.isInterface ? open.interfacesOf(head) : [open.ancestor(head) ?? open];
  return views.map((view) => ({ open, view }));
}

/** Some frozen collections are only for structs, and those that sort their keys only for enums and the core library's. */
function suitsKey({ fullName }: DefinedType, { typeArguments: [key], system }: DefinedType): boolean {
  if (!/^System\.Collections\.Frozen\.\w*ValueType/.test(fullName) || key?.kind !== 'defined') return true;
  const isOrdered = key.definition.typeKind === 'enum' || system.core(key.fullName) === key;
  return key.isValueType && (isOrdered || !fullName.includes('Comparable'));
}

/** The instance of an heir that a variable of type `wanted` can hold. */
function instanceFitting({ open, view }: Heir, wanted: DefinedType): DefinedType | undefined {
  if (open.definition === wanted.definition) return wanted;
  if (!wanted.isOpen && !wanted.isInterface && view !== open && differs(view, wanted)) return undefined;
  if (!suitsKey(open, wanted)) return undefined;
  const bound = new Map<Type, Type>();
  unify(view, wanted, bound);
  // A frozen dictionary with integers or enums for keys is told the primitive type of the key as well.
  const underlying = open.typeArguments.find((parameter) => `${parameter}` === 'TKeyUnderlying');
  if (underlying !== undefined && open.fullName.startsWith('System.') && !wanted.typeArguments[0].isOpen) {
    const { underlyingPrimitive: primitive } = wanted.typeArguments[0];
    if (primitive === undefined || !/int(8|16|32)$|^char$/.test(primitive)) return undefined;
    bound.set(underlying, wanted.system.primitive(primitive));
  }
  const typeArguments = open.typeArguments.map((parameter) => bound.get(parameter) ?? parameter);
  const instance = wanted.system.defined(open.definition, typeArguments);
  return wanted.isOpen || canCast(instance, wanted) !== false ? instance : undefined;
}

/** The one class of the framework's that ordinary code meets behind an abstract type. */
function usualClassOf(type: DefinedType): Type | undefined {
  const { fullName, system, typeArguments } = type;
  if (fullName === CALENDAR) return system.core('System.Globalization.GregorianCalendar');
  const isOfStrings = fullName === ALTERNATE_COMPARER && typeArguments[1].primitive === 'string';
  if (fullName !== 'System.Type' && !isOfStrings) return defaultComparerFor(type);
  const usual = system.core(isOfStrings ? 'System.Collections.Generic.StringEqualityComparer' : 'System.RuntimeType');
  return canCast(usual, type) ? usual : undefined;
}

export class Receivers {
  readonly #program: Program;
  readonly #children = new Map<ModuleDefinition, Children>();
  readonly #classes = new Map<Type, Classes>();
  readonly #families = new Map<TypeDefinition, readonly Heir[]>();
  readonly #targets = new Map<Type, Map<Method, Targets>>();
  readonly #dispatched = new Map<Method, Map<Type, Method | undefined | 'never'>>();

  constructor(program: Program) {
    this.#program = program;
  }

  /** `declared` is the type that the stack has for the receiver. */
  targetsOf(method: Method, receiver: Value, declared: Type | undefined): Targets {
    if (receiver.constant === 0) return { targets: [], doubt: undefined };
    const bounds = [receiver.bound, declared].filter((type) => type !== undefined && canCast(type, method.owner));
    const narrowest = (bounds as Type[]).reduce((best, type) => (canCast(type, best) ? type : best), method.owner);
    if (receiver.exact?.length) return this.#targetsIn({ classes: receiver.exact, doubt: undefined }, method);
    const general = narrowest === method.owner ? this.#generalised(method) : method;
    const type = general === method ? narrowest : general.owner;
    const byMethod = cached(this.#targets, type, () => new Map<Method, Targets>());
    return cached(byMethod, general, () => this.#gathered(this.#targetsIn(this.classesOf(type), general), general));
  }

  /** Those that a variable of this type can hold. */
  classesOf(type: Type): Classes {
    return cached(this.#classes, type, () => this.#classesUnder(type));
  }

  /** Any of a large family fits an open type, and need not be instantiated again for each caller's parameters. */
  #generalised(method: Method): Method {
    const { owner, definition } = method;
    if (owner.kind !== 'defined' || !owner.isOpen || definition === undefined) return method;
    return this.#familyOf(owner.definition).length > MOST_APART ? owner.system.method(definition) : method;
  }

  #gathered({ targets, doubt }: Targets, method: Method): Targets {
    const program = this.#program;
    const isPlain = ({ method: target }: Targets['targets'][number]): boolean =>
      target.definition !== undefined &&
      program.libraries.isInput(target.definition.module) &&
      factFor(program, target) === undefined;
    const plain = targets.filter(isPlain);
    if (plain.length <= MOST_APART || method.definition === undefined) return { targets, doubt };
    const overrides = plain.map(({ method: target, receiver }) => program.use(target, [receiver]));
    return { targets: targets.filter((one) => !isPlain(one)), doubt, crowd: { method, args: [], overrides } };
  }

  #targetsIn({ classes, doubt }: Classes, method: Method): Targets {
    const byMethod = new Map<Method, Type[]>();
    for (const type of classes) {
      const target = this.#dispatch(type, method);
      if (target === undefined) doubt ??= this.#program.libraries.whyMissing(method.failure);
      else if (target !== 'never') addTo(byMethod, target, type);
    }
    const targets = Array.from(byMethod, ([target, exact]) => ({
      method: target,
      receiver:
        target.owner.isValueType || doubt !== undefined || exact.length > 1
          ? UNKNOWN
          : having(UNKNOWN, { exact, isNonNull: true }),
    }));
    return { targets, doubt };
  }

  /** `type` itself, if it is a concrete class that nothing in its library or in the inputs extends. */
  onlyClassOf(type: Type | undefined): readonly Type[] | undefined {
    if (type?.kind === 'array') return isPolymorphic(type.element) || type.element.isOpen ? undefined : [type];
    if (type?.kind !== 'defined' || type.definition.isAbstract || type.isValueType) return undefined;
    const { classes, doubt } = this.classesOf(type);
    return doubt === undefined && classes.length === 1 ? classes : undefined;
  }

  #dispatch(type: Type, method: Method): Method | undefined | 'never' {
    return cached(
      cached(this.#dispatched, method, () => new Map()),
      type,
      () => {
        const { outcome, method: target } = dispatch(type, method);
        return outcome === 'unknown' ? undefined : (target ?? 'never');
      },
    );
  }

  /** A library's type that any code may implement. */
  #isWide(definition: TypeDefinition): boolean {
    const { libraries } = this.#program;
    const isOwn = libraries.isUsers(definition.module);
    return !isOwn && definition.isAbstract && isExtensible(definition) && !NARROW.test(definition.fullName);
  }

  #familyOf(definition: TypeDefinition): readonly Heir[] {
    return cached(this.#families, definition, () => {
      const { libraries, system, mentions } = this.#program;
      // A package may have a `MemoryStream` of its own.
      const isShared = !libraries.isInput(definition.module) && !definition.isAbstract && isExtensible(definition);
      const modules = this.#isWide(definition)
        ? libraries.inputs.filter((module) => !libraries.isFramework(module))
        : [...new Set([definition.module, ...(isShared ? mentions.applicationModules : libraries.inputs)])];
      const family = new Set([definition]);
      for (const parent of family) {
        for (const module of modules) {
          for (const child of cached(this.#children, module, () => childrenIn(module)).get(parent) ?? [])
            family.add(child);
        }
      }
      return [...family].flatMap((one) => (one.isAbstract ? [] : heirsOf(system.defined(one), definition)));
    });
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

    if (type.fullName === CALENDAR)
      libraries.note('Dates are taken to be in the Gregorian calendar: another may allocate.');
    const usual = usualClassOf(type);
    const classes = this.#familyOf(definition).flatMap((heir) => instanceFitting(heir, type) ?? []);
    if (usual !== undefined)
      return { classes: [usual, ...madeComparersFor(type, this.#program), ...classes], doubt: undefined };
    if (type.fullName === ONLY_IN_INPUTS) return { classes, doubt: undefined };
    if (this.#isWide(definition)) return { classes, doubt: unknown };
    return { classes, doubt: classes.length === 0 ? `nothing in the inputs implements ${type}` : undefined };
  }
}

/** Chooses among overloads by the arguments. */
import { hasFlag } from '../../binary/flags.ts';
import { counted } from '../../binary/text.ts';
import { ParamAttributes } from '../../dotnet/metadata/flags.ts';
import { decimalLiteral } from '../../dotnet/types/csharp/literal.ts';
import type { ParameterDefinition } from '../../dotnet/types/method-definition.ts';
import { InputError } from '../../workspace/input-error.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import type { Slot } from '../runtime/values.ts';
import { inPart, ValueError } from './errors.ts';
import { Handle } from './handle.ts';
import { elementNameOf, isHolder, isList, naturalType } from './host-values.ts';
import { instantiatedFor } from './inference.ts';
import type { HostValue } from './options.ts';
import type { Session } from './session.ts';
import { toGuest } from './to-guest.ts';
import { constantOf } from './to-host.ts';
import { elementOf, isSpan } from './type-traits.ts';
import { Word } from './words.ts';

const MOST_LISTED = 8;
// biome-ignore format: a small table
/** Where a value fits several overloads, the earliest type wins. */
const PREFERENCE = [
  'bool', 'int32', 'int64', 'uint32', 'uint64', 'native int', 'native uint', 'int16', 'uint16', 'int8', 'uint8',
  'float64', 'float32', 'string', 'char', undefined, 'object',
];
const PARAMS = ['System.ParamArrayAttribute', 'System.Runtime.CompilerServices.ParamCollectionAttribute'];
/** Less than any difference between two types. */
const GENERIC_COST = 0.001;

/** A method with its arguments. */
export interface Binding {
  readonly method: RuntimeMethod;
  /** For each parameter: what the host gave, if anything, and the slots. */
  readonly values: readonly HostValue[];
  readonly slots: readonly Slot[][];
}

/** A method takes more or fewer arguments, which says least about why none of its overloads fits. */
class CountError extends ValueError {}

function isOut({ flags }: ParameterDefinition, type: RuntimeType): boolean {
  return type.kind === 'byref' && hasFlag(flags, ParamAttributes.Out) && !hasFlag(flags, ParamAttributes.In);
}

/** Lower is a better fit. */
function distance(session: Session, value: HostValue, given: RuntimeType): number {
  const type = given.kind === 'byref' ? (given.element as RuntimeType) : (given.nullableArgument ?? given);
  if (type !== given) return 0.5 + distance(session, isHolder(value) ? value.value : value, type);
  if (value instanceof Handle || value instanceof Date) {
    const natural = naturalType(session, value) as RuntimeType;
    if (type.primitive === 'object') return PREFERENCE.length;
    if (!natural.isAssignableTo(type)) return PREFERENCE.length + 1;
    let steps = 0;
    for (let own: RuntimeType | undefined = natural; own && own !== type; own = own.baseType) steps++;
    return steps;
  }
  const element = elementOf(type);
  if (element === undefined) {
    return typeof value === 'bigint' && type.kind === 'int64' ? 0 : PREFERENCE.indexOf(type.closed.primitive);
  }
  const indirection = type.element !== undefined ? 0 : isSpan(type) ? 0.25 : 0.5;
  if (!isList(value)) return PREFERENCE.length + indirection + distance(session, value, element) / PREFERENCE.length;
  const isExact = elementNameOf(value) !== undefined && elementNameOf(value) === element.primitive;
  return indirection + (isExact ? 0 : distance(session, value[0], element));
}

/** One value for each parameter. Those that are `out` may be left out, and a `params` list may be spread. */
function arrange({ definition, parameters: types }: RuntimeMethod, args: readonly HostValue[]): HostValue[] {
  const parameters = definition?.parameters ?? [];
  const takesOuts = args.some(isHolder);
  const taken = parameters.filter((parameter, i) => takesOuts || !isOut(parameter, types[i]));
  const last = taken.at(-1);
  const rest = args.slice(taken.length - 1);
  const isSpread =
    last !== undefined &&
    (rest.length !== 1 || !(rest[0] === null || rest[0] instanceof Word || isList(rest[0]))) &&
    elementOf(types[last.index]) !== undefined &&
    (PARAMS.some((name) => last.hasAttribute(name)) ||
      (args.every((arg) => arg instanceof Word) && (rest.length > 1 || definition?.name === 'Main')));
  const required = taken.filter(
    (each) => !hasFlag(each.flags, ParamAttributes.Optional) && !(isSpread && each === last),
  );
  if (args.length < required.length || (args.length > taken.length && !isSpread)) {
    throw new CountError(`expected ${counted(taken.length, 'argument')}, found ${args.length}`);
  }
  return parameters.map((parameter) => (isSpread && parameter === last ? rest : args[taken.indexOf(parameter)]));
}

function defaultOf(type: RuntimeType): Slot[] {
  return type.kind === 'byref' ? [defaultOf(type.element as RuntimeType), 0] : [...type.shape.zeros];
}

function slotsFor(session: Session, value: HostValue, type: RuntimeType, parameter: ParameterDefinition): Slot[] {
  if (isOut(parameter, type)) return defaultOf(type);
  if (value !== undefined || !hasFlag(parameter.flags, ParamAttributes.Optional)) {
    return toGuest(session, type.kind === 'byref' && isHolder(value) ? value.value : value, type);
  }
  const { constant } = parameter;
  const decimal = parameter.findAttribute('System.Runtime.CompilerServices.DecimalConstantAttribute');
  if (decimal !== undefined) return toGuest(session, decimalLiteral(decimal.values as number[]).slice(0, -1), type);
  if (constant !== undefined && constant.value !== null) return toGuest(session, constantOf(constant), type);
  return defaultOf(type);
}

function bind(session: Session, named: RuntimeMethod, args: readonly HostValue[]): Binding {
  const values = arrange(named, args);
  const method = instantiatedFor(session, named, values);
  const { definition, parameters } = method;
  const slots = (definition?.parameters ?? []).map((parameter, i) =>
    inPart(
      () => `argument ${parameter.name || i + 1}`,
      () => slotsFor(session, values[i], parameters[i], parameter),
    ),
  );
  return { method, values, slots };
}

function costOf(session: Session, { method, values }: Binding, args: readonly HostValue[]): number {
  // A default, or a list that was spread, is a worse fit than any argument.
  const costs = method.parameters.map(
    (type, i) => (args.includes(values[i]) ? 0 : PREFERENCE.length) + distance(session, values[i], type),
  );
  return costs.reduce((sum, cost) => sum + cost, GENERIC_COST * method.typeArguments.length);
}

interface Overloads {
  /** The best first. */
  readonly fitting: readonly (Binding & { readonly cost: number })[];
  /** Why the others do not fit. */
  readonly refusals: readonly string[];
}

/** A method that is not public counts only if no public one of its type fits. */
export function fittingOverloads(
  session: Session,
  methods: readonly RuntimeMethod[],
  args: readonly HostValue[],
): Overloads {
  const [refusals, wrongCounts]: string[][] = [[], []];
  const all = methods.flatMap((method) => {
    try {
      const binding = bind(session, method, args);
      return { ...binding, cost: methods.length === 1 ? 0 : costOf(session, binding, args) };
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      (error instanceof CountError ? wrongCounts : refusals).push(`${method}: ${error.message}`);
      return [];
    }
  });
  const isPublic = ({ method }: Binding): boolean => method.definition?.access === 'public';
  const fitting = all.filter(
    (each) => isPublic(each) || !all.some((other) => isPublic(other) && other.method.owner === each.method.owner),
  );
  return { fitting: fitting.sort((a, b) => a.cost - b.cost), refusals: refusals.length > 0 ? refusals : wrongCounts };
}

export function chooseOverload(
  session: Session,
  methods: readonly RuntimeMethod[],
  args: readonly HostValue[],
): Binding {
  const { fitting, refusals } = session.machine.runtime.heap.uncounted(() => fittingOverloads(session, methods, args));
  if (fitting.length === 0) {
    throw new ValueError(
      `${methods.length > 1 ? 'no overload fits. ' : ''}${refusals.slice(0, MOST_LISTED).join('. ')}`,
    );
  }
  // The fit says nothing about which of several types or names was meant.
  const [{ method: first, cost: least }] = fitting;
  const isOneName = fitting.every(({ method: { owner, closed } }) => {
    const isRelated = first.owner.isAssignableTo(owner) || owner.isAssignableTo(first.owner);
    return isRelated && (closed.name === first.closed.name || `${closed.name}${first.closed.name}`.includes('.'));
  });
  const best = fitting.filter(({ cost }) => cost === least || !isOneName);
  if (best.length === 1) return best[0];
  const names = best.slice(0, MOST_LISTED).map(({ method }) => `${method}`);
  throw new InputError(`several methods fit. Name one: ${names.join(', ')}${best.length > MOST_LISTED ? ', …' : ''}`);
}

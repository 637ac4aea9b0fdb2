/** Chooses among overloads by the arguments, and makes the call. */
import { hasFlag } from '../../binary/flags.ts';
import { counted } from '../../binary/text.ts';
import { ParamAttributes } from '../../dotnet/metadata/flags.ts';
import { decimalLiteral } from '../../dotnet/types/csharp/literal.ts';
import type { ParameterDefinition } from '../../dotnet/types/method-definition.ts';
import { InputError } from '../../workspace/input-error.ts';
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { heldAt, joinSlots, resultSlots } from '../runtime/services.ts';
import { BOX_KEY, type GuestObject, type Slot } from '../runtime/values.ts';
import { ValueError } from './errors.ts';
import { Handle } from './handle.ts';
import type { HostValue } from './options.ts';
import type { Session } from './session.ts';
import { elementNameOf, elementOf, inPart, isList, toGuest } from './to-guest.ts';
import { runOf, toHost } from './to-host.ts';
import { isCoreType, isSpan } from './type-traits.ts';
import { Word } from './words.ts';

const MOST_LISTED = 8;
// biome-ignore format: a small table
/** Where a value fits several overloads, the earliest type wins. */
const PREFERENCE = [
  'bool', 'int32', 'int64', 'uint32', 'uint64', 'native int', 'native uint', 'int16', 'uint16', 'int8', 'uint8',
  'float64', 'float32', 'string', 'char', undefined, 'object',
];
const PARAMS = ['System.ParamArrayAttribute', 'System.Runtime.CompilerServices.ParamCollectionAttribute'];
const TASKS = ['Task', 'Task`1', 'ValueTask', 'ValueTask`1'].map((name) => `System.Threading.Tasks.${name}`);

/** A method with its arguments. */
export interface Binding {
  readonly method: RuntimeMethod;
  /** For each parameter: what the host gave, if anything, and the slots. */
  readonly values: readonly HostValue[];
  readonly slots: readonly Slot[][];
}

function isHolder(value: HostValue): boolean {
  return value?.constructor === Object && Object.keys(value).every((key) => key === 'value');
}

function isOut({ flags }: ParameterDefinition, type: RuntimeType): boolean {
  return type.kind === 'byref' && hasFlag(flags, ParamAttributes.Out) && !hasFlag(flags, ParamAttributes.In);
}

/** Lower is a better fit. */
function distance(session: Session, value: HostValue, given: RuntimeType): number {
  const type = given.kind === 'byref' ? (given.element as RuntimeType) : (given.nullableArgument ?? given);
  if (type !== given) return 0.5 + distance(session, isHolder(value) ? value.value : value, type);
  if (value instanceof Handle) {
    let steps = 0;
    for (let own: RuntimeType | undefined = session.objectOf(value).type; own && own !== type; own = own.baseType)
      steps++;
    return type.primitive === 'object' ? PREFERENCE.length : steps;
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
    throw new ValueError(`expected ${counted(taken.length, 'argument')}, found ${args.length}`);
  }
  return parameters.map((parameter) => (isSpread && parameter === last ? rest : args[taken.indexOf(parameter)]));
}

function slotsFor(session: Session, value: HostValue, type: RuntimeType, parameter: ParameterDefinition): Slot[] {
  if (isOut(parameter, type)) return [[...(type.element as RuntimeType).shape.zeros], 0];
  if (value !== undefined || !hasFlag(parameter.flags, ParamAttributes.Optional)) {
    return toGuest(session, type.kind === 'byref' && isHolder(value) ? value.value : value, type);
  }
  const { constant } = parameter;
  const decimal = parameter.findAttribute('System.Runtime.CompilerServices.DecimalConstantAttribute');
  if (decimal !== undefined) return toGuest(session, decimalLiteral(decimal.values as number[]).slice(0, -1), type);
  if (constant !== undefined && constant.value !== null) {
    return toGuest(
      session,
      constant.type === 'char' ? String.fromCharCode(Number(constant.value)) : constant.value,
      type,
    );
  }
  return type.kind === 'byref' ? [[...(type.element as RuntimeType).shape.zeros], 0] : [...type.shape.zeros];
}

function bind(session: Session, method: RuntimeMethod, args: readonly HostValue[]): Binding {
  const { closed, definition, parameters } = method;
  return inPart(
    () => `${method}`,
    () => {
      if (closed.owner.isOpen || closed.methodArguments.some(({ isOpen }) => isOpen)) {
        throw new ValueError('it is generic, so name its type arguments, as in Cache<int>::Get or Parse<long>');
      }
      const values = arrange(method, args);
      const slots = (definition?.parameters ?? []).map((parameter, i) =>
        inPart(
          () => `argument ${parameter.name || i + 1}`,
          () => slotsFor(session, values[i], parameters[i], parameter),
        ),
      );
      return { method, values, slots };
    },
  );
}

export function chooseOverload(
  session: Session,
  methods: readonly RuntimeMethod[],
  args: readonly HostValue[],
): Binding {
  if (methods.length === 1) return bind(session, methods[0], args);
  const refusals: string[] = [];
  const fitting = methods.flatMap((method) => {
    try {
      const binding = bind(session, method, args);
      const costs = method.parameters.map((type, i) => {
        const value = binding.values[i];
        // A default, or a list that was spread, is a worse fit than any argument.
        return (args.includes(value) ? 0 : PREFERENCE.length) + distance(session, value, type);
      });
      return { binding, cost: costs.reduce((sum, cost) => sum + cost, 0) };
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      refusals.push(error.message);
      return [];
    }
  });
  if (fitting.length === 0) throw new ValueError(`no overload fits. ${refusals.slice(0, MOST_LISTED).join('. ')}`);
  const least = fitting.reduce((most, { cost }) => Math.min(most, cost), Number.POSITIVE_INFINITY);
  // The fit says nothing about which of several types or names was meant.
  const [{ binding: first }] = fitting;
  const isOneName = fitting.every(({ binding: { method } }) => {
    const isRelated = first.method.owner.isAssignableTo(method.owner);
    return isRelated && (method.closed.name === first.method.closed.name || method.closed.name.includes('.'));
  });
  const best = fitting.filter(({ cost }) => cost === least || !isOneName).map(({ binding }) => binding);
  if (best.length === 1) return best[0];
  const names = best.slice(0, MOST_LISTED).map(({ method }) => `${method}`);
  throw new InputError(`several methods fit. Name one: ${names.join(', ')}${best.length > MOST_LISTED ? ', …' : ''}`);
}

function callOn(type: RuntimeType, slots: Slot[], name: string): [RuntimeType, Slot[]] {
  const method = type.method(name, 0);
  return [
    method.returnType,
    resultSlots(method.returnType, type.isValueType ? method.code(slots, 0) : method.code(slots[0])),
  ];
}

/** Gives what the call changed in an array or by reference back to the host. */
function prepareCopyBack(
  session: Session,
  type: RuntimeType,
  value: HostValue,
  slots: Slot[],
): (() => void) | undefined {
  if (type.kind === 'byref') {
    return isHolder(value) ? () => Reflect.set(value, 'value', toHost(session, type, slots, 0)) : undefined;
  }
  const run = isList(value) ? runOf(type, slots) : undefined;
  if (run === undefined) return undefined;
  const { element, base } = run;
  const width = element.slots.length;
  const before = base.slice();
  return () => {
    for (let at = 0; at < before.length; at++) {
      if (Object.is(base[at], before[at])) continue;
      const index = Math.floor(at / width);
      Reflect.set(value, index, toHost(session, element, base, stepKey(0, index * width)));
    }
  };
}

/** A task is run to its end, and its result is the call's. Gives the result's type and slots. */
export function invoke(
  session: Session,
  { method, values, slots }: Binding,
  target?: GuestObject,
): [RuntimeType, Slot[]] {
  const { dispatcher, heap } = session.machine.runtime;
  const { parameters, returnType, owner } = method;
  const copyBacks = parameters.map((type, i) => prepareCopyBack(session, type, values[i], slots[i]));
  const args = joinSlots(parameters, slots);
  let first: Slot;
  if (target === undefined) first = method.code(...args);
  else if (method.definition?.isVirtual) first = dispatcher.resolve(target.type, method).virtualCode(target, ...args);
  else first = method.code(...(owner.isValueType ? heldAt(owner, target, BOX_KEY) : [target]), ...args);
  let result: [RuntimeType, Slot[]] = [returnType, resultSlots(returnType, first)];
  if (isCoreType(returnType, ...TASKS) && (returnType.isValueType || first !== null)) {
    result = callOn(...callOn(...result, 'GetAwaiter'), 'GetResult');
  }
  heap.uncounted(() => copyBacks.forEach((copyBack) => void copyBack?.()));
  return result;
}

/** Values that a guest type makes itself from a simpler one: by `Parse`, an implicit operator, or ticks. */
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { joinSlots, resultSlots } from '../runtime/services.ts';
import { longSlots, type Slot } from '../runtime/values.ts';
import { Handle } from './handle.ts';
import { isList, naturalType } from './host-values.ts';
import type { HostValue } from './options.ts';
import { type Binding, fittingOverloads } from './overloads.ts';
import type { Session } from './session.ts';
import { isCoreType, isVector, methodsNamed } from './type-traits.ts';

const TICKS_PER_MILLISECOND = 10_000n;
/** From the year 1 to 1970. */
const EPOCH_MILLISECONDS = 62_135_596_800_000n;
const UTC = 1;

/** `undefined` if the guest throws, which is how it refuses. */
function attempted(session: Session, action: () => Slot[]): Slot[] | undefined {
  let slots: Slot[] | undefined;
  session.aside(() =>
    session.machine.kernel.attempt(() => {
      slots = action();
    }),
  );
  return slots;
}

function resultOf(session: Session, binding: Binding | undefined): Slot[] | undefined {
  if (binding === undefined) return undefined;
  const { method, slots } = binding;
  return attempted(session, () => resultSlots(method.returnType, method.code(...joinSlots(method.parameters, slots))));
}

/** JavaScript writes a very large or small number with an exponent, which `decimal.Parse` does not take. */
function digitsOf(number: number | bigint): string {
  const text = `${number}`;
  return text.includes('e')
    ? number.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 21 })
    : text;
}

function textToParse(value: HostValue, type: RuntimeType): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return isCoreType(type, 'System.Decimal') ? digitsOf(value) : undefined;
  if (typeof value !== 'bigint') return undefined;
  return type.isAssignableTo(type.runtime.coreType('System.Numerics.INumberBase`1', type)) ? `${value}` : undefined;
}

function parsed(session: Session, value: HostValue, type: RuntimeType): Slot[] | undefined {
  const text = textToParse(value, type);
  if (text === undefined) return undefined;
  const parsers = methodsNamed(type, 'Parse').filter(
    ({ closed, parameters, returnType }) =>
      closed.isStatic && returnType === type && parameters[0] === type.runtime.string,
  );
  return resultOf(session, fittingOverloads(session, parsers, [text]).fitting[0]);
}

function dateTimeOf(session: Session, date: Date, type: RuntimeType): Slot[] | undefined {
  if (Number.isNaN(date.getTime())) return undefined;
  const { runtime } = type;
  const ticks = (BigInt(date.getTime()) + EPOCH_MILLISECONDS) * TICKS_PER_MILLISECOND;
  const ctor = type.method('.ctor', [runtime.primitive('int64'), runtime.coreType('System.DateTimeKind')]);
  return attempted(session, () => {
    const slots = [...type.shape.zeros];
    ctor.code(slots, 0, ...longSlots(BigInt.asIntN(64, ticks) === ticks ? ticks : -1n), UTC);
    return slots;
  });
}

/** As in C#, one operator at most is applied, so its own parameter must take the value as it is. */
function implicitlyConverted(session: Session, value: HostValue, type: RuntimeType): Slot[] | undefined {
  const natural = naturalType(session, value);
  if (natural === undefined) return undefined;
  const takesValue = ({ returnType, parameters: [from] }: RuntimeMethod): boolean =>
    returnType === type &&
    from !== undefined &&
    (natural.isAssignableTo(from) ||
      (isList(value) ? isVector(from) : natural.primitive !== undefined && from.primitive !== undefined));
  const operators = (value instanceof Handle ? [type, natural] : [type])
    .flatMap((owner) => methodsNamed(owner, 'op_Implicit'))
    .filter(takesValue);
  return resultOf(session, fittingOverloads(session, operators, [value]).fitting[0]);
}

export function converted(session: Session, value: HostValue, type: RuntimeType): Slot[] | undefined {
  if (value instanceof Date && isCoreType(type, 'System.DateTime')) return dateTimeOf(session, value, type);
  return parsed(session, value, type) ?? implicitlyConverted(session, value, type);
}

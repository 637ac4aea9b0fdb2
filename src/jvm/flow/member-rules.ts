/* The typing rules of the instructions that use a field or call a method. */
import { javaName } from '../classfile/java-text.ts';
import { Construction } from './frame.ts';
import type { Machine } from './machine.ts';
import type { TypedMember } from './pool-types.ts';
import type { CallType } from './type-table.ts';
import {
  ANY_UNINITIALIZED,
  abridged,
  OBJECT_TYPE,
  Trait,
  UNINITIALIZED_THIS,
  type VerificationType,
} from './verification-type.ts';

const NO_OPERANDS: readonly VerificationType[] = [];

/** JVMS 4.10.1.8 */
function checkProtected(
  machine: Machine,
  owner: VerificationType,
  member: TypedMember<unknown>,
  receiver: VerificationType,
  operands: readonly VerificationType[],
): void {
  const { context } = machine;
  const { thisType } = context;
  if (receiver === thisType || !context.isProtectedElsewhere(owner, member)) return;
  // The `clone` of an array is public.
  if (owner === OBJECT_TYPE && member.name === 'clone' && receiver.traits & Trait.array) return;
  // An interface accepts any object, which must not open Object's protected methods to it.
  if ((receiver !== OBJECT_TYPE || context.isInferring) && context.isAssignable(receiver, thisType)) return;
  const purpose = `on top of the stack, since ${owner}.${abridged(member.name)} is protected`;
  throw machine.stackFault([thisType, ...operands], purpose);
}

function accessField(
  machine: Machine,
  field: TypedMember<VerificationType>,
  operands: readonly VerificationType[],
): void {
  const owner = machine.context.constants.classType(field.ownerIndex);
  checkProtected(machine, owner, field, machine.take(operands, owner), operands);
}

function fieldOf(machine: Machine): TypedMember<VerificationType> {
  return machine.context.constants.field(machine.cursor.poolIndex);
}

function getfield(machine: Machine): void {
  const field = fieldOf(machine);
  accessField(machine, field, NO_OPERANDS);
  machine.push(field.type);
}

function putfield(machine: Machine): void {
  const { constants, self, thisType } = machine.context;
  const field = fieldOf(machine);
  const { below } = field.type.isWide ? machine.stack.below : machine.stack;
  // A constructor may set the fields that its own class declares before it calls `super()`.
  const isEarly =
    below.type === UNINITIALIZED_THIS &&
    constants.classType(field.ownerIndex) === thisType &&
    self.declaredField(field.name, field.descriptor) !== undefined;
  if (isEarly) machine.take([field.type], UNINITIALIZED_THIS);
  else accessField(machine, field, [field.type]);
}

function construct(machine: Machine, method: TypedMember<CallType>): void {
  const { context } = machine;
  const { parameters } = method.type;
  const owner = context.constants.classType(method.ownerIndex);
  const object = machine.take(parameters, ANY_UNINITIALIZED);
  const isThis = object === UNINITIALIZED_THIS;
  if (isThis) {
    const { thisType, self } = context;
    if (owner !== thisType && owner.name !== self.superName) {
      const superclass = abridged(javaName(self.superName ?? self.name));
      throw machine.fault(`a constructor of ${thisType} or ${superclass}`, `one of ${owner}`);
    }
    if (machine.construction === Construction.pending) machine.construction = Construction.done;
  } else {
    if (object.name !== owner.name) {
      throw machine.fault(`a constructor of ${context.table.named(object.name)}`, `one of ${owner}`);
    }
    checkProtected(machine, owner, method, owner, parameters);
  }
  const constructed = isThis ? context.thisType : owner;
  machine.replaceUninitialized((type) => (type === object ? constructed : type));
}

function call(takeArguments: (machine: Machine, method: TypedMember<CallType>) => void): (machine: Machine) => void {
  return (machine) => {
    const method = machine.context.constants.method(machine.cursor.poolIndex);
    takeArguments(machine, method);
    if (method.type.result !== undefined) machine.push(method.type.result);
  };
}

const withoutReceiver = call((machine, { type }) => machine.take(type.parameters));

/** By mnemonic. */
export const MEMBER_RULES: Readonly<Record<string, (machine: Machine) => void>> = {
  getstatic: (machine) => machine.push(fieldOf(machine).type),
  putstatic: (machine) => machine.take([fieldOf(machine).type]),
  getfield,
  putfield,
  invokestatic: withoutReceiver,
  invokedynamic: withoutReceiver,
  invokevirtual: call((machine, method) => {
    const owner = machine.context.constants.classType(method.ownerIndex);
    const { parameters } = method.type;
    checkProtected(machine, owner, method, machine.take(parameters, owner), parameters);
  }),
  invokeinterface: call((machine, { ownerIndex, type }) =>
    machine.take(type.parameters, machine.context.constants.classType(ownerIndex)),
  ),
  invokespecial: call((machine, method) => {
    if (method.name === '<init>') construct(machine, method);
    else machine.take(method.type.parameters, machine.context.thisType);
  }),
};

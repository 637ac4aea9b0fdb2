/* The static constraints on instructions (JVMS 4.9.1), which hold in code that nothing reaches too. */
import type { InstructionCursor } from '../bytecode/instruction-cursor.ts';
import { OPCODES, type Opcode } from '../bytecode/opcodes.ts';
import { Refers, TAG_NAMES, Tag } from '../classfile/pool-tags.ts';
import { Since } from '../classfile/version.ts';
import { instructionFault } from '../flow/code-map.ts';
import { MOST_DIMENSIONS } from '../flow/type-table.ts';
import { abridged, type VerificationType } from '../flow/verification-type.ts';
import { dimensionsOf, isArrayName } from '../types/class-names.ts';
import { isAmong } from '../types/subtyping.ts';
import type { ClassCheck } from './class-check.ts';

type InstructionRule = (check: ClassCheck, cursor: InstructionCursor, maxLocals: number) => void;

function operandClass({ context }: ClassCheck, cursor: InstructionCursor): VerificationType {
  return context.constants.classType(cursor.poolIndex);
}

function checkZeros({ pool }: ClassCheck, cursor: InstructionCursor, from: number, to: number): void {
  for (let distance = from; distance < to; distance++) {
    const byte = pool.bytes[cursor.position + distance];
    if (byte !== 0) throw instructionFault(cursor, `zero in byte ${distance} of ${cursor.mnemonic}`, `${byte}`);
  }
}

function constant(isWide: boolean): InstructionRule {
  return ({ context, pool, major }, cursor) => {
    const index = cursor.poolIndex;
    const type = context.constants.constant(index);
    if (type.isWide !== isWide) {
      throw instructionFault(cursor, isWide ? 'a long or a double' : 'a constant of one slot', `${type}`);
    }
    if (major < Since.java5 && pool.tag(index) === Tag.Class) {
      throw instructionFault(cursor, 'a number or a string, before version 49', 'a class');
    }
  };
}

function field({ context: { constants } }: ClassCheck, cursor: InstructionCursor): void {
  const owner = constants.classType(constants.field(cursor.poolIndex).ownerIndex);
  if (isArrayName(owner.name)) throw instructionFault(cursor, 'a field of a class', `one of ${owner}`);
}

function checkSpecialOwner({ context, major }: ClassCheck, cursor: InstructionCursor, owner: VerificationType): void {
  const { self, classPath } = context;
  if (owner === context.thisType || owner.name === self.superName) return;
  const lineage = classPath.lineage(self);
  context.budget.spend(self.interfaceNames.length + lineage.length);
  if (major >= Since.java6 && self.interfaceNames.includes(owner.name)) return;
  if (context.known(isAmong(lineage, owner.name)) !== false) return;
  throw instructionFault(cursor, 'a method of this class, a superclass or a direct superinterface', `one of ${owner}`);
}

function call(kind: 'virtual' | 'special' | 'static' | 'interface' | 'dynamic'): InstructionRule {
  return (check, cursor) => {
    const { constants } = check.context;
    const index = cursor.poolIndex;
    const tag = check.pool.tag(index);
    const wanted = kind === 'interface' ? Tag.InterfaceMethodref : Tag.Methodref;
    const mayBeEither = (kind === 'special' || kind === 'static') && check.major >= Since.java8;
    if (kind !== 'dynamic' && tag !== wanted && !mayBeEither)
      throw instructionFault(cursor, TAG_NAMES[wanted], TAG_NAMES[tag]);
    const { name, type, ownerIndex } = constants.method(index);
    if (name[0] === '<') {
      if (kind === 'special' && name === '<init>') return;
      throw instructionFault(cursor, `a method that ${cursor.mnemonic} may call`, abridged(name));
    }
    if (kind === 'special') checkSpecialOwner(check, cursor, constants.classType(ownerIndex));
    else if (kind === 'dynamic') checkZeros(check, cursor, 3, 5);
    else if (kind === 'interface') {
      checkZeros(check, cursor, 4, 5);
      if (cursor.value !== type.slots + 1)
        throw instructionFault(cursor, `a count of ${type.slots + 1}`, `${cursor.value}`);
    }
  };
}

function checkPadding(check: ClassCheck, cursor: InstructionCursor): void {
  if (check.major < Since.java7) checkZeros(check, cursor, 1, 4 - (cursor.offset & 3));
}

function subroutine({ major }: ClassCheck, cursor: InstructionCursor): void {
  if (major >= Since.java7) throw instructionFault(cursor, 'no subroutines from version 51 on', cursor.mnemonic);
}

const NAMED_RULES: Readonly<Record<string, InstructionRule>> = {
  ldc: constant(false),
  ldc_w: constant(false),
  ldc2_w: constant(true),
  invokevirtual: call('virtual'),
  invokespecial: call('special'),
  invokestatic: call('static'),
  invokeinterface: call('interface'),
  invokedynamic: call('dynamic'),
  jsr: subroutine,
  jsr_w: subroutine,
  checkcast: operandClass,
  instanceof: operandClass,
  newarray: (_, cursor) => cursor.arrayType,
  tableswitch: checkPadding,
  lookupswitch(check, cursor) {
    checkPadding(check, cursor);
    for (let position = 1; position < cursor.caseCount; position++) {
      const [previous, value] = [cursor.caseValue(position - 1), cursor.caseValue(position)];
      if (value <= previous) throw instructionFault(cursor, 'cases in rising order', `${value} after ${previous}`);
    }
  },
  new(check, cursor) {
    const type = operandClass(check, cursor);
    if (isArrayName(type.name)) throw instructionFault(cursor, 'a class', `${type}`);
  },
  anewarray(check, cursor) {
    if (dimensionsOf(operandClass(check, cursor).name) < MOST_DIMENSIONS) return;
    throw instructionFault(cursor, `at most ${MOST_DIMENSIONS} dimensions`, `${MOST_DIMENSIONS + 1}`);
  },
  multianewarray(check, cursor) {
    const type = operandClass(check, cursor);
    if (cursor.value > 0 && cursor.value <= dimensionsOf(type.name)) return;
    throw instructionFault(cursor, `at least 1 dimension, and no more than ${type} has`, `${cursor.value}`);
  },
};

function ruleFor({ mnemonic, refers, operand, implicitLocal, pops, pushes }: Opcode): InstructionRule | undefined {
  if (Object.hasOwn(NAMED_RULES, mnemonic)) return NAMED_RULES[mnemonic];
  if (refers === Refers.Fieldref) return field;
  if (implicitLocal < 0 && operand !== 'local' && operand !== 'increment') return undefined;
  const slots = /[JD]/.test(pops + pushes) ? 2 : 1;
  return (_, cursor, maxLocals) => {
    const last = (implicitLocal < 0 ? cursor.local : implicitLocal) + slots - 1;
    if (last >= maxLocals)
      throw instructionFault(cursor, `a local below max_locals, which is ${maxLocals}`, `local ${last}`);
  };
}

/** By opcode; undefined where any operands will do. */
export const INSTRUCTION_RULES: readonly (InstructionRule | undefined)[] = OPCODES.map(ruleFor);

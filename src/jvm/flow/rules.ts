/*
 * What each instruction does to a frame (JVMS 4.10.1.9). Most rules follow from the stack effect in the opcode table;
 * the rest are written out by mnemonic. Where control goes next is the drivers' business.
 */
import { ARRAY_TYPES, OPCODES, type Opcode } from '../bytecode/opcodes.ts';
import { Construction } from './frame.ts';
import type { Machine } from './machine.ts';
import { MEMBER_RULES } from './member-rules.ts';
import { OperandStack } from './operand-stack.ts';
import { MOST_DIMENSIONS } from './type-table.ts';
import {
  ANY_ARRAY,
  ANY_REFERENCE,
  ANY_RETURN_ADDRESS,
  BYTE_ARRAY,
  INT,
  NULL,
  OBJECT_TYPE,
  PRIMITIVE_ARRAYS,
  PRIMITIVES,
  REFERENCE_ARRAY,
  STORABLE_REFERENCE,
  THROWABLE,
  TOP,
  Trait,
  type VerificationType,
} from './verification-type.ts';

type Rule = (machine: Machine) => void;

const AN_INT = [INT];
const AN_OBJECT = [OBJECT_TYPE];
const ARRAY_AND_INDEX = [REFERENCE_ARRAY, INT];
/** In the order of `ARRAY_TYPES`. */
const NEW_ARRAYS = Object.values(PRIMITIVE_ARRAYS);

/** By the first letter of the mnemonic. */
const ARRAY_OPERANDS: Readonly<Record<string, VerificationType>> = {
  i: PRIMITIVE_ARRAYS.I,
  l: PRIMITIVE_ARRAYS.J,
  f: PRIMITIVE_ARRAYS.F,
  d: PRIMITIVE_ARRAYS.D,
  a: REFERENCE_ARRAY,
  b: BYTE_ARRAY,
  c: PRIMITIVE_ARRAYS.C,
  s: PRIMITIVE_ARRAYS.S,
};

function typesOf(letters: string, reference: VerificationType): VerificationType[] {
  return [...letters].map((letter) => PRIMITIVES[letter] ?? reference);
}

function fixed(operands: readonly VerificationType[], result?: VerificationType): Rule {
  return (machine) => {
    machine.take(operands);
    if (result !== undefined) machine.push(result);
  };
}

/** HotSpot's inference refuses to lock or compare an object before its constructor has run. Its checker does not. */
function onReferences(count: number): Rule {
  const [strict, lenient] = [OBJECT_TYPE, ANY_REFERENCE].map((type) => new Array(count).fill(type));
  return (machine) => machine.take(machine.context.isInferring ? strict : lenient);
}

/** `pop`, `dup` and `swap` move slots of any type, but never half of a long or a double. */
function shuffle({ pops, pushes }: Opcode): Rule {
  const order = [...pushes].map((letter) => pops.indexOf(letter));
  const slots = new Array<VerificationType>(pops.length).fill(TOP);
  return (machine) => {
    let { stack } = machine;
    for (let position = slots.length - 1; position >= 0; position--, stack = stack.below) {
      slots[position] = stack.type;
      const startsGroup = position === 0 || position === order[0];
      if (stack.type === TOP && (startsGroup || !stack.below.type.isWide)) {
        const wanted = order[0] > 0 ? [order[0], slots.length - order[0]] : [slots.length];
        const names = wanted.map((size) => (size === 1 ? 'a one-slot value' : 'two slots of whole values'));
        throw machine.stackMismatch(names, 'on top of the stack', machine.incoming);
      }
    }
    for (const position of order) stack = new OperandStack(slots[position], stack);
    machine.stack = stack;
  };
}

function returning({ pops, mnemonic }: Opcode): Rule {
  const returned: VerificationType | undefined = typesOf(pops, OBJECT_TYPE)[0];
  return (machine) => {
    const { returnType } = machine;
    const kind = returnType !== undefined && returnType.traits & Trait.object ? OBJECT_TYPE : returnType;
    if (kind !== returned) throw machine.fault(`a return of ${returnType ?? 'nothing'}`, mnemonic);
    if (returnType !== undefined) machine.take([returnType]);
    if (machine.construction !== Construction.done) {
      throw machine.fault('a call of super() or this() on every path to a return', 'a path without one');
    }
  };
}

function operandClass({ context, cursor }: Machine): VerificationType {
  return context.constants.classType(cursor.poolIndex);
}

function loadConstant(machine: Machine): void {
  machine.push(machine.context.constants.constant(machine.cursor.poolIndex));
}

/** No object that is not yet constructed may enter or leave a subroutine. */
function forgetUninitialized(machine: Machine): void {
  machine.replaceUninitialized((type) => (type.kind === 'uninitialized' ? TOP : type));
}

function enterSubroutine(machine: Machine): void {
  const entry = machine.cursor.target;
  if (!machine.context.isInferring) throw machine.fault('an instruction that stack map frames can describe', 'jsr');
  machine.context.budget.spend(4 * machine.subroutines.length);
  if (machine.subroutines.some((open) => open.entry === entry)) {
    throw machine.fault('a subroutine that is not already running', `a recursive call of the one at ${entry}`);
  }
  forgetUninitialized(machine);
  machine.push(machine.returnAddress(entry));
  machine.subroutines = [...machine.subroutines, { entry, touched: 0n }];
}

const NAMED_RULES: Readonly<Record<string, Rule>> = {
  ...MEMBER_RULES,
  aconst_null: fixed([], NULL),
  ldc: loadConstant,
  ldc_w: loadConstant,
  ldc2_w: loadConstant,
  iinc: (machine) => machine.load(machine.cursor.local, INT),
  aaload: (machine) => machine.push(machine.context.table.componentOf(machine.take(ARRAY_AND_INDEX))),
  arraylength: fixed([ANY_ARRAY], INT),
  athrow: fixed([THROWABLE]),
  instanceof: fixed(AN_OBJECT, INT),
  if_acmpeq: onReferences(2),
  if_acmpne: onReferences(2),
  monitorenter: onReferences(1),
  monitorexit: onReferences(1),
  jsr: enterSubroutine,
  jsr_w: enterSubroutine,
  ret(machine) {
    machine.load(machine.cursor.local, ANY_RETURN_ADDRESS);
    forgetUninitialized(machine);
  },
  checkcast(machine) {
    machine.take(AN_OBJECT);
    machine.push(operandClass(machine));
  },
  new(machine) {
    machine.push(machine.uninitialized(machine.cursor.offset, machine.cursor.poolIndex));
  },
  newarray(machine) {
    machine.take(AN_INT);
    machine.push(NEW_ARRAYS[ARRAY_TYPES.indexOf(machine.cursor.arrayType)]);
  },
  anewarray(machine) {
    const array = machine.context.table.arrayOf(operandClass(machine));
    if (array === undefined) throw machine.fault(`at most ${MOST_DIMENSIONS} dimensions`, `${MOST_DIMENSIONS + 1}`);
    machine.take(AN_INT);
    machine.push(array);
  },
  multianewarray(machine) {
    machine.take(new Array(machine.cursor.value).fill(INT));
    machine.push(operandClass(machine));
  },
};

function ruleFor(opcode: Opcode): Rule {
  const { mnemonic, pops, pushes, implicitLocal } = opcode;
  if (Object.hasOwn(NAMED_RULES, mnemonic)) return NAMED_RULES[mnemonic];
  if (opcode.flow === 'return') return returning(opcode);
  if (pops[0] === 'a') return shuffle(opcode);
  const [result] = typesOf(pushes, ANY_REFERENCE);
  if (opcode.operand === 'local' || implicitLocal >= 0) {
    const operands = typesOf(pops, STORABLE_REFERENCE);
    const slot = ({ cursor }: Machine): number => (implicitLocal < 0 ? cursor.local : implicitLocal);
    if (result === undefined) return (machine) => machine.store(slot(machine), machine.take(operands));
    return (machine) => machine.push(machine.load(slot(machine), result));
  }
  if (pops.startsWith('AI'))
    return fixed([ARRAY_OPERANDS[mnemonic[0]], ...typesOf(pops.slice(1), OBJECT_TYPE)], result);
  return fixed(typesOf(pops, ANY_REFERENCE), result);
}

/** By opcode, each made when it is first met. */
const RULES = new Array<Rule | undefined>(OPCODES.length).fill(undefined);

/** Applies the rule of the instruction at the machine's cursor. */
export function execute(machine: Machine, maxStack: number): void {
  const { opcode } = machine.cursor;
  machine.incoming = machine.stack;
  RULES[opcode] ??= ruleFor(OPCODES[opcode]);
  RULES[opcode](machine);
  if (machine.stack.height > maxStack) throw machine.overflow(machine.stack.height);
}

/* The instruction set (JVMS 6.5), in the order of its opcodes. */
import { Refers, type TagSet } from '../classfile/pool-tags.ts';

/** The size of an instruction by the form of its operands; 0 where it varies. */
const SIZES = {
  none: 1,
  /** A signed value. */
  byte: 2,
  short: 3,
  local: 2,
  /** A local variable and a signed amount. */
  increment: 3,
  /** The one-byte pool index of `ldc`. */
  shortIndex: 2,
  index: 3,
  /** An index, a count of argument slots and a zero. */
  interfaceCall: 5,
  /** An index and two zeros. */
  dynamicCall: 5,
  /** An index and a number of dimensions. */
  dimensions: 4,
  arrayType: 2,
  branch: 3,
  longBranch: 5,
  tableSwitch: 0,
  lookupSwitch: 0,
  wide: 0,
} as const;

export type OperandKind = keyof typeof SIZES;

/** Where control goes next. `branch` may also fall through; `subroutine` is `jsr`, and `resume` is `ret`. */
export type Flow = 'next' | 'call' | 'branch' | 'jump' | 'switch' | 'return' | 'throw' | 'subroutine' | 'resume';

export interface Opcode {
  readonly code: number;
  readonly mnemonic: string;
  readonly operand: OperandKind;
  /** In bytes, without a `wide` prefix; 0 where it varies. */
  readonly size: number;
  /**
   * What is taken from the stack, deepest first, one character a value: `I` int, `J` long, `F` float, `D` double,
   * `A` reference, `R` return address. Lower-case letters are single slots of any type, and the same letter in
   * `pushes` is the same slot. `*` stands for the values that the operand decides.
   */
  readonly pops: string;
  readonly pushes: string;
  readonly flow: Flow;
  /** The pool entries that the operand may name; 0 if it is no index. */
  readonly refers: TagSet;
  /** The slot that a form such as `iload_2` names; otherwise -1. */
  readonly implicitLocal: number;
  readonly meaning: string;
}

type Details = Partial<Pick<Opcode, 'operand' | 'flow' | 'refers' | 'implicitLocal'>>;

const opcodes: Opcode[] = [];

/** Adds the next opcode. `effect` is `pops>pushes`. */
function op(mnemonic: string, effect: string, meaning: string, details: Details = {}): void {
  const { operand = 'none', flow = 'next', refers = 0, implicitLocal = -1 } = details;
  const arrow = effect.indexOf('>');
  const pops = effect.slice(0, arrow);
  const pushes = effect.slice(arrow + 1);
  const size = SIZES[operand];
  opcodes.push({ code: opcodes.length, mnemonic, operand, size, pops, pushes, flow, refers, implicitLocal, meaning });
}

/** A mnemonic's prefix, the letter of the type on the stack, and the type's name. */
type Kind = readonly [prefix: string, letter: string, name: string];

const NUMBERS: Kind[] = [
  ['i', 'I', 'int'],
  ['l', 'J', 'long'],
  ['f', 'F', 'float'],
  ['d', 'D', 'double'],
];
const INTEGERS = NUMBERS.slice(0, 2);
const VALUES: Kind[] = [...NUMBERS, ['a', 'A', 'reference']];
const NARROW: Kind[] = [
  ['b', 'I', 'byte'],
  ['c', 'I', 'char'],
  ['s', 'I', 'short'],
];

/** Adds one opcode for each type. `T` in the effect and `%` in the meaning stand for the type. */
function family(kinds: Kind[], stem: string, effect: string, meaning: string, details?: Details): void {
  for (const kind of kinds) op(kind[0] + stem, effect.replaceAll('T', kind[1]), meaning.replace('%', kind[2]), details);
}

/** Adds the loads or the stores of local variables: first with an operand, then for slots 0 to 3. */
function locals(stem: string, effect: string, meaning: string): void {
  family(VALUES, stem, effect, `${meaning} a local variable.`, { operand: 'local' });
  for (const kind of VALUES) {
    for (let slot = 0; slot < 4; slot++) {
      family([kind], `${stem}_${slot}`, effect, `${meaning} local variable ${slot}.`, { implicitLocal: slot });
    }
  }
}

function indexed(refers: TagSet, operand: OperandKind = 'index', flow: Flow = 'next'): Details {
  return { operand, refers, flow };
}

const BRANCH: Details = { operand: 'branch', flow: 'branch' };
const COMPARISONS = Object.entries({
  eq: 'equal to',
  ne: 'not equal to',
  lt: 'less than',
  ge: 'at least',
  gt: 'greater than',
  le: 'at most',
});

op('nop', '>', 'Does nothing.');
op('aconst_null', '>A', 'Pushes null.');
op('iconst_m1', '>I', 'Pushes the int -1.');
NUMBERS.forEach((kind, position) => {
  const count = [6, 2, 3, 2][position];
  for (let value = 0; value < count; value++) family([kind], `const_${value}`, '>T', `Pushes the % ${value}.`);
});
op('bipush', '>I', 'Pushes a one-byte constant as an int.', { operand: 'byte' });
op('sipush', '>I', 'Pushes a two-byte constant as an int.', { operand: 'short' });
op('ldc', '>*', 'Pushes one of the first 255 constants of the pool.', indexed(Refers.loadable, 'shortIndex'));
op('ldc_w', '>*', 'Pushes a constant from the pool.', indexed(Refers.loadable));
op('ldc2_w', '>*', 'Pushes a long or double constant from the pool.', indexed(Refers.loadable));
locals('load', '>T', 'Pushes the % in');
family([...VALUES, ...NARROW], 'aload', 'AI>T', 'Pushes the % at an index of an array.');
locals('store', 'T>', 'Pops the top % into');
family([...VALUES, ...NARROW], 'astore', 'AIT>', 'Stores the top % at an index of an array.');
op('pop', 'a>', 'Drops the top slot.');
op('pop2', 'ab>', 'Drops the top two slots.');
op('dup', 'a>aa', 'Copies the top slot.');
op('dup_x1', 'ab>bab', 'Copies the top slot to below the second.');
op('dup_x2', 'abc>cabc', 'Copies the top slot to below the third.');
op('dup2', 'ab>abab', 'Copies the top two slots.');
op('dup2_x1', 'abc>bcabc', 'Copies the top two slots to below the third.');
op('dup2_x2', 'abcd>cdabcd', 'Copies the top two slots to below the fourth.');
op('swap', 'ab>ba', 'Exchanges the top two slots.');
family(NUMBERS, 'add', 'TT>T', 'Adds two %s.');
family(NUMBERS, 'sub', 'TT>T', 'Subtracts the top % from the one below it.');
family(NUMBERS, 'mul', 'TT>T', 'Multiplies two %s.');
family(NUMBERS, 'div', 'TT>T', 'Divides the second % by the top one.');
family(NUMBERS, 'rem', 'TT>T', 'Gives the remainder of the second % divided by the top one.');
family(NUMBERS, 'neg', 'T>T', 'Negates the top %.');
family(INTEGERS, 'shl', 'TI>T', 'Shifts the % left.');
family(INTEGERS, 'shr', 'TI>T', 'Shifts the % right, keeping its sign.');
family(INTEGERS, 'ushr', 'TI>T', 'Shifts the % right, filling with zeros.');
family(INTEGERS, 'and', 'TT>T', 'Gives the bitwise and of two %s.');
family(INTEGERS, 'or', 'TT>T', 'Gives the bitwise or of two %s.');
family(INTEGERS, 'xor', 'TT>T', 'Gives the bitwise exclusive or of two %s.');
op('iinc', '>', 'Adds a constant to the int in a local variable.', { operand: 'increment' });
for (const from of NUMBERS) {
  for (const to of NUMBERS) if (to !== from) family([from], `2${to[0]}`, `T>${to[1]}`, `Converts % to ${to[2]}.`);
}
for (const to of NARROW) op(`i2${to[0]}`, 'I>I', `Narrows an int to a ${to[2]}.`);
op('lcmp', 'JJ>I', 'Compares two longs, giving -1, 0 or 1.');
for (const kind of NUMBERS.slice(2)) {
  family([kind], 'cmpl', 'TT>I', 'Compares two %s, giving -1, 0 or 1, and -1 if either is NaN.');
  family([kind], 'cmpg', 'TT>I', 'Compares two %s, giving -1, 0 or 1, and 1 if either is NaN.');
}
for (const [test, words] of COMPARISONS) op(`if${test}`, 'I>', `Jumps if the int is ${words} zero.`, BRANCH);
for (const [test, words] of COMPARISONS) {
  op(`if_icmp${test}`, 'II>', `Jumps if the second int is ${words} the top one.`, BRANCH);
}
op('if_acmpeq', 'AA>', 'Jumps if two references are the same.', BRANCH);
op('if_acmpne', 'AA>', 'Jumps if two references differ.', BRANCH);
op('goto', '>', 'Jumps.', { operand: 'branch', flow: 'jump' });
op('jsr', '>R', 'Jumps to a subroutine, pushing the address to come back to.', { ...BRANCH, flow: 'subroutine' });
op('ret', '>', 'Leaves a subroutine for the address in a local variable.', { operand: 'local', flow: 'resume' });
op('tableswitch', 'I>', 'Jumps by a table of consecutive ints.', { operand: 'tableSwitch', flow: 'switch' });
op('lookupswitch', 'I>', 'Jumps by a sorted list of ints.', { operand: 'lookupSwitch', flow: 'switch' });
family(VALUES, 'return', 'T>', 'Returns the top % to the caller.', { flow: 'return' });
op('return', '>', 'Returns from a void method.', { flow: 'return' });
op('getstatic', '>*', 'Pushes the value of a static field.', indexed(Refers.Fieldref));
op('putstatic', '*>', 'Pops a value into a static field.', indexed(Refers.Fieldref));
op('getfield', 'A>*', 'Pushes the value of a field of an object.', indexed(Refers.Fieldref));
op('putfield', 'A*>', 'Pops a value into a field of an object.', indexed(Refers.Fieldref));
const CALL = indexed(Refers.method, 'index', 'call');
op('invokevirtual', 'A*>*', "Calls the method that the object's class selects.", CALL);
op('invokespecial', 'A*>*', 'Calls a constructor, a private method or a method of a supertype.', CALL);
op('invokestatic', '*>*', 'Calls a static method.', CALL);
op('invokeinterface', 'A*>*', 'Calls an interface method.', { ...CALL, operand: 'interfaceCall' });
const DYNAMIC_CALL = indexed(Refers.InvokeDynamic, 'dynamicCall', 'call');
op('invokedynamic', '*>*', 'Calls whatever a bootstrap method linked here on first use.', DYNAMIC_CALL);
op('new', '>A', 'Allocates an object, whose constructor is yet to run.', indexed(Refers.Class));
op('newarray', 'I>A', 'Allocates an array of a primitive type.', { operand: 'arrayType' });
op('anewarray', 'I>A', 'Allocates an array of references.', indexed(Refers.Class));
op('arraylength', 'A>I', 'Pushes the length of an array.');
op('athrow', 'A>', 'Throws an exception.', { flow: 'throw' });
op('checkcast', 'A>A', 'Throws unless the reference is null or of the given type.', indexed(Refers.Class));
op('instanceof', 'A>I', 'Pushes 1 if the object is of the given type, else 0.', indexed(Refers.Class));
op('monitorenter', 'A>', 'Takes the lock of an object.');
op('monitorexit', 'A>', 'Releases the lock of an object.');
op('wide', '>', 'Gives the next instruction two-byte operands.', { operand: 'wide' });
op('multianewarray', '*>A', 'Allocates an array of arrays.', indexed(Refers.Class, 'dimensions'));
op('ifnull', 'A>', 'Jumps if the reference is null.', BRANCH);
op('ifnonnull', 'A>', 'Jumps if the reference is not null.', BRANCH);
op('goto_w', '>', 'Jumps by a four-byte distance.', { operand: 'longBranch', flow: 'jump' });
op('jsr_w', '>R', 'Jumps to a subroutine by a four-byte distance.', { operand: 'longBranch', flow: 'subroutine' });

/** By opcode. */
export const OPCODES: readonly Opcode[] = opcodes;

/** An instruction's form is its opcode, plus this after a `wide` prefix. */
export const WIDE_FORM = 0x100;
export const FORM_COUNT = 2 * WIDE_FORM;

/** As `javap` spells it: `iinc`, and `iinc_w` for the wide form. */
export function mnemonicOf(form: number): string {
  return form < WIDE_FORM ? OPCODES[form].mnemonic : `${OPCODES[form - WIDE_FORM].mnemonic}_w`;
}

let byMnemonic: Map<string, Opcode> | undefined;

export function opcodeNamed(mnemonic: string): Opcode | undefined {
  byMnemonic ??= new Map(OPCODES.map((opcode) => [opcode.mnemonic, opcode]));
  return byMnemonic.get(mnemonic);
}

/** JVMS table 6.5.newarray-A, by `atype` less four. */
export const ARRAY_TYPES = ['boolean', 'char', 'float', 'double', 'byte', 'short', 'int', 'long'] as const;

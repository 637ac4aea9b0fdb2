/** Arithmetic and comparison, ECMA-335 III.1.5. */
import type { Family, Form, Relation } from '../../dotnet/flow/forms.ts';
import { isFloat } from '../../dotnet/flow/stack.ts';
import { divideSigned, divideUnsigned, productOverflows } from '../runtime/arithmetic.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { extend, isLong } from './coercion.ts';
import { divideByInt32 } from './division.ts';
import { addBytes, byteDistance, pointerDifference } from './pointers.ts';
import { integerOf, type Value, type Writer } from './writer.ts';

// biome-ignore format: a small table
const OPERATORS: Readonly<Partial<Record<Family | Relation, string>>> = {
  add: '+', sub: '-', mul: '*', div: '/', rem: '%', and: '&', or: '|', xor: '^',
  eq: '===', ne: '!==', lt: '<', le: '<=', gt: '>', ge: '>=',
};
const OPPOSITES: Readonly<Record<Relation, Relation>> = { eq: 'ne', ne: 'eq', lt: 'ge', le: 'gt', gt: 'le', ge: 'lt' };
const LEAST_INT = '(-2147483648)';

export function overflowIf(w: Writer, condition: string): void {
  w.faultIf(condition, 'overflow');
}

export function unsigned(integer: string): string {
  const literal = integerOf(integer);
  return literal === undefined ? `(${integer}>>>0)` : `${literal >>> 0}`;
}

function checkDivision(w: Writer, a: readonly string[], b: readonly string[], isUnsigned: boolean): void {
  const [literal] = b.map(integerOf);
  if (literal === undefined || literal === 0) {
    w.faultIf(`(${b.join('|')})===0`, 'divideByZero');
  }
  if (isUnsigned || (literal !== undefined && literal !== -1)) return;
  overflowIf(w, `(${b.join('&')})===-1&&${a.length === 1 ? '' : `${a[0]}===0&&`}${a.at(-1)}===${LEAST_INT}`);
}

function intOperation(w: Writer, { family, isChecked, isUnsigned }: Form, left: string, right: string): string {
  const operator = OPERATORS[family];
  const read = isUnsigned ? unsigned : (integer: string): string => integer;
  if (isChecked) {
    const exact = w.temp(read(left) + operator + read(right));
    overflowIf(w, `${exact}!==(${exact}${isUnsigned ? '>>>0' : '|0'})`);
    return `(${exact}|0)`;
  }
  if (family === 'mul') return `Math.imul(${left},${right})`;
  if (family === 'add' || family === 'sub') return `(${left}${operator}${right}|0)`;
  if (family !== 'div' && family !== 'rem') return `(${left}${operator}${right})`;
  const [a, b] = [w.atom(left), w.atom(right)];
  checkDivision(w, [a], [b], isUnsigned);
  return `(${read(a)}${operator}${read(b)}|0)`;
}

function addLongs(
  w: Writer,
  { family, isChecked, isUnsigned }: Form,
  [a, aHigh]: string[],
  [b, bHigh]: string[],
): string[] {
  const isAdd = family === 'add';
  const low = w.temp(`${a}${OPERATORS[family]}${b}|0`);
  const terms = [
    aHigh,
    ...(bHigh === '0' ? [] : [bHigh]),
    `(+(${isAdd ? `${unsigned(low)}<${unsigned(b)}` : `${unsigned(a)}<${unsigned(b)}`}))`,
  ];
  const sum = `(${terms.join(OPERATORS[family])}|0)`;
  if (!isChecked) return [low, sum];
  const high = w.temp(sum);
  const signs = isAdd ? `((${aHigh}^${high})&(${bHigh}^${high}))` : `((${aHigh}^${bHigh})&(${aHigh}^${high}))`;
  // The top bit of this is the carry or the borrow out of the high halves.
  const carry = isAdd
    ? `(${aHigh}&${bHigh}|(${aHigh}|${bHigh})&~${high})`
    : `(~${aHigh}&${bHigh}|(~${aHigh}|${bHigh})&${high})`;
  overflowIf(w, `${isUnsigned ? carry : signs}<0`);
  return [low, high];
}

function multiplyLongs(w: Writer, form: Form, [a, aHigh]: string[], [b, bHigh]: string[]): string[] {
  if (form.isChecked) overflowIf(w, `${w.constant(productOverflows)}(${[a, aHigh, b, bHigh, form.isUnsigned]})`);
  // The high half of the unsigned product of the low halves, from their 16-bit parts.
  const [[a0, a1], [b0, b1]] = [a, b].map((half) => [`${half}&65535`, `${half}>>>16`]);
  const middle = w.temp(`Math.imul(${a1},${b0})+(Math.imul(${a0},${b0})>>>16)|0`);
  const terms = [`Math.imul(${a1},${b1})`, `(${middle}>>>16)`, `(Math.imul(${a0},${b1})+(${middle}&65535)>>>16)`];
  if (aHigh !== '0') terms.push(`Math.imul(${aHigh},${b})`);
  if (bHigh !== '0') terms.push(`Math.imul(${a},${bHigh})`);
  return [`Math.imul(${a},${b})`, `(${terms.join('+')}|0)`];
}

function halvesOf(w: Writer, { type, slots }: Value, isUnsigned: boolean): string[] {
  return isLong(type) ? [...slots] : extend(w, slots[0], isUnsigned);
}

function divideByPowerOfTwo(w: Writer, form: Form, value: Value, divisor: number): Value {
  const { type, slots } = value;
  const { family, isUnsigned } = form;
  // A negative dividend is raised first, so that the shift rounds toward zero.
  const bias = isUnsigned ? '0' : w.temp(`${slots[1]}>>31&${divisor - 1}`);
  if (family === 'rem')
    return { type, slots: extend(w, `((${slots[0]}+${bias}&${divisor - 1})-${bias}|0)`, isUnsigned) };
  const raised = isUnsigned ? slots : addLongs(w, { ...form, family: 'add' }, [...slots], [bias, '0']);
  return shift(w, { ...form, family: 'shr' }, type, { type, slots: raised }, w.value('int32', `${Math.log2(divisor)}`));
}

function longOperation(w: Writer, form: Form, type: RuntimeType, left: Value, right: Value): Value {
  const { family, isUnsigned, isChecked } = form;
  const halves = [left, right].map((value) => halvesOf(w, value, isUnsigned && isChecked));
  if (family === 'and' || family === 'or' || family === 'xor') {
    return { type, slots: [0, 1].map((i) => `(${halves[0][i]}${OPERATORS[family]}${halves[1][i]})`) };
  }
  const [a, b] = halves.map((slots) => slots.map((slot) => w.atom(slot)));
  if (family === 'add' || family === 'sub') return { type, slots: addLongs(w, form, a, b) };
  const literal = b[1] === '0' ? (integerOf(b[0]) ?? 0) : 0;
  const isPowerOfTwo = literal > 1 && (literal & (literal - 1)) === 0;
  if (family === 'mul') {
    if (!isPowerOfTwo || isChecked) return { type, slots: multiplyLongs(w, form, a, b) };
    return shift(w, { ...form, family: 'shl' }, type, { type, slots: a }, w.value('int32', `${Math.log2(literal)}`));
  }
  if (isPowerOfTwo) return divideByPowerOfTwo(w, form, { type, slots: a }, literal);
  const wantsRemainder = family === 'rem';
  const general = `${w.constant(isUnsigned ? divideUnsigned : divideSigned)}(${a},${b},${wantsRemainder})`;
  if (literal <= 0 && integerOf(b[0]) !== undefined) {
    checkDivision(w, a, b, isUnsigned);
    return w.result(type, general);
  }
  const result = [w.newTemp(), w.newTemp()];
  if (literal <= 0) w.line(`if(${b[1]}===0&&${b[0]}>0){`);
  divideByInt32(w, { isUnsigned, wantsRemainder, dividend: a, divisor: b[0], result });
  if (literal <= 0) {
    w.line('}else{');
    checkDivision(w, a, b, isUnsigned);
    w.line(`${result[0]}=${general};${result[1]}=${w.register('i4', 1)};}`);
  }
  return { type, slots: result };
}

/** `type` is the result's. */
export function binary(w: Writer, form: Form, type: RuntimeType, a: Value, b: Value): Value {
  if (b.type.kind === 'byref') return form.family === 'sub' ? pointerDifference(w, a, b) : addBytes(w, b, a.slots[0]);
  if (a.type.kind === 'byref') return addBytes(w, a, form.family === 'sub' ? `(-${b.slots[0]}|0)` : b.slots[0]);
  if (isLong(type)) return longOperation(w, form, type, a, b);
  if (type.kind === 'int32') return { type, slots: [intOperation(w, form, a.slots[0], b.slots[0])] };
  const exact = `(${a.slots[0]}${OPERATORS[form.family]}${b.slots[0]})`;
  // Unsafe code can pass anything off as a number, and must not get to join strings: see "The sandbox" in the docs.
  const result = form.family === 'add' ? `(+${exact})` : exact;
  return { type, slots: [type.kind === 'float32' ? `Math.fround${result}` : result] };
}

/** Counts are taken modulo the width, as x64 does. */
export function shift(w: Writer, { family, isUnsigned }: Form, type: RuntimeType, value: Value, by: Value): Value {
  const right = (integer: string, count: string): string =>
    isUnsigned ? `(${integer}>>>${count}|0)` : `(${integer}>>${count})`;
  const isLeft = family === 'shl';
  if (!isLong(type))
    return { type, slots: [isLeft ? `(${value.slots[0]}<<${by.slots[0]})` : right(value.slots[0], by.slots[0])] };
  const [low, high] = w.atoms(value).slots;
  const count = w.atom(by.slots[0]);
  // Shifting by 1 and then by 31 - n gives 0 for n = 0, where shifting by 32 - n would not.
  const short = isLeft
    ? [`(${low}<<${count})`, `(${high}<<${count}|${low}>>>1>>>~${count})`]
    : [`(${low}>>>${count}|${high}<<1<<~${count})`, right(high, count)];
  const long = isLeft ? ['0', `(${low}<<${count})`] : [right(high, count), isUnsigned ? '0' : `(${high}>>31)`];
  const literal = integerOf(count);
  if (literal !== undefined) return { type, slots: literal & 32 ? long : short };
  return { type, slots: [0, 1].map((i) => `(${count}&32?${long[i]}:${short[i]})`) };
}

export function unary(w: Writer, { family }: Form, type: RuntimeType, value: Value): Value {
  if (family === 'not') return { type, slots: value.slots.map((slot) => `(~${slot})`) };
  if (!isLong(type)) return { type, slots: [isFloat(type.kind) ? `(-${value.slots[0]})` : `(0-${value.slots[0]}|0)`] };
  const [low, high] = w.atoms(value).slots;
  return { type, slots: [`(0-${low}|0)`, `(${low}===0?0-${high}|0:~${high})`] };
}

function compareLongs(w: Writer, relation: Relation, isUnsigned: boolean, left: Value, right: Value): string {
  const [[a, aHigh], [b, bHigh]] = [left, right].map((value) => halvesOf(w, value, false));
  if (relation === 'eq') return `(${a}===${b}&&${aHigh}===${bHigh})`;
  if (relation === 'ne') return `(${a}!==${b}||${aHigh}!==${bHigh})`;
  const lows = unsigned(a) + OPERATORS[relation] + unsigned(b);
  if (aHigh === '0' && bHigh === '0') return `(${lows})`;
  const [x, y] = [w.atom(aHigh), w.atom(bHigh)];
  return `(${x}===${y}?${lows}:${(isUnsigned ? [x, y].map(unsigned) : [x, y]).join(OPERATORS[relation])})`;
}

function compareLiterals(relation: Relation, a: number, b: number): boolean {
  return relation === 'ne' ? a !== b : a === b ? relation.includes('e') : relation[0] === (a < b ? 'l' : 'g');
}

/** A JavaScript condition, which is `true` or `false` when it is known. */
export function compare(w: Writer, relation: Relation, isUnsigned: boolean, a: Value, b: Value): string {
  const operator = OPERATORS[relation];
  const [left, right] = [a.slots[0], b.slots[0]];
  const kinds = [a.type.kind, b.type.kind];
  if (kinds.includes('byref')) return `(${byteDistance(w, a, b)}${operator}0)`;
  if (isFloat(kinds[0])) {
    return isUnsigned && relation !== 'ne'
      ? `(!(${left}${OPERATORS[OPPOSITES[relation]]}${right}))`
      : `(${left}${operator}${right})`;
  }
  // Of the order of two references only equality has a meaning.
  if (kinds[0] === 'object' && kinds[1] === 'object') {
    return `(${left}${relation === 'ne' || relation.endsWith('t') ? '!==' : '==='}${right})`;
  }
  const [x, y] = [a, b].map((value) => (value.type.kind === 'object' ? w.value('int32', '0') : value));
  if (isLong(x.type) || isLong(y.type)) return compareLongs(w, relation, isUnsigned, x, y);
  if (x.test !== undefined && right === '0' && relation === 'eq') return `(!${x.test})`;
  const isOrder = isUnsigned && relation !== 'ne';
  const operands = [x, y].map(({ slots }) => (isOrder ? unsigned(slots[0]) : slots[0]));
  const [first, second] = operands.map(integerOf);
  if (first !== undefined && second !== undefined) return `${compareLiterals(relation, first, second)}`;
  return `(${operands.join(operator)})`;
}

/** The condition of `brtrue`. */
export function isTrue(w: Writer, { type, slots, test }: Value): string {
  const [first, second] = slots;
  if (test !== undefined) return test;
  if (type.kind === 'object') return w.isNonNull(first) ? 'true' : first === 'null' ? 'false' : `(${first}!==null)`;
  if (type.kind === 'byref') return `(${first}!==${w.constant(w.runtime.nowhere)}||${second}!==0)`;
  if (second !== undefined) return `((${first}|${second})!==0)`;
  const literal = integerOf(first);
  return literal === undefined ? `(${first}!==0)` : `${literal !== 0}`;
}

/** The 0 or 1 of a condition. */
export function truth(w: Writer, test: string): Value {
  if (test === 'true' || test === 'false') return w.value('bool', test === 'true' ? '1' : '0');
  return { type: w.primitive('bool'), slots: [`(${test}?1:0)`], test };
}

import { type Token, USER_STRING } from '../metadata/token.ts';
import type { PrimitiveName } from '../signatures/type-signature.ts';
import type { Type } from '../types/system/types.ts';
import type { Family } from './forms.ts';
import { EMPTY_STACK, isFloat, isInteger, type Stack, stackKindOf, wider } from './stack.ts';
import type { Step } from './steps.ts';
import type { Rule, Typer, Wanted } from './typer.ts';

const ANY: Wanted = { text: 'a value', has: () => true };
const INTEGER: Wanted = { text: 'an integer', has: isInteger };
const FLOAT: Wanted = { text: 'a floating-point number', has: isFloat };
const NUMBER: Wanted = { text: 'a number', has: (kind) => isInteger(kind) || isFloat(kind) };
const OBJECT: Wanted = { text: 'an object reference', has: (kind) => kind === 'object' };
const ADDRESS: Wanted = { text: 'an address', has: (kind) => kind === 'byref' || isInteger(kind) };
const SCALAR: Wanted = { text: 'a number, a pointer or a reference', has: (kind) => kind !== 'value' };
const TESTABLE: Wanted = { text: 'an integer, a pointer or a reference', has: (k) => k !== 'value' && !isFloat(k) };
const ARITHMETIC: Wanted = { text: 'a number or a pointer', has: (kind) => kind !== 'value' && kind !== 'object' };
const HOLDER: Wanted = { text: 'an object or an address', has: TESTABLE.has };

function nothing(): void {}

function binary(wanted: Wanted): Rule {
  return (t, { form }) => {
    const allowed = form.isChecked || form.isUnsigned ? (wanted === ARITHMETIC ? ADDRESS : INTEGER) : wanted;
    const b = t.pop(allowed);
    const a = t.pop(allowed);
    if (a.kind === 'unknown' || b.kind === 'unknown') t.pushLike(a.kind === 'unknown' ? a : b);
    else if (isFloat(a.kind) !== isFloat(b.kind)) t.refuse('two integers or two floating-point numbers');
    else if (a.kind === 'byref' && b.kind === 'byref' && form.family === 'add') t.refuse('at most one managed pointer');
    else if (b.kind === 'byref' && form.family === 'sub') t.pushPrimitive('native int');
    else t.pushLike(wider(a, b));
  };
}

function shift(t: Typer): void {
  t.pop(INTEGER);
  t.pushLike(t.pop(INTEGER));
}

function popComparable(t: Typer): void {
  const b = t.pop(SCALAR);
  const a = t.pop(SCALAR);
  if (a.kind === b.kind || a.kind === 'unknown' || b.kind === 'unknown') return;
  const isObject = (value: Stack): boolean => value.kind === 'object' && value.type !== undefined;
  if (isFloat(a.kind) !== isFloat(b.kind) || isObject(a) || isObject(b)) t.refuse('two values that can be compared');
}

function call(t: Typer, step: Step): void {
  const { family } = step.form;
  if (family === 'calli') t.pop(INTEGER);
  const { hasThis, returnType } = t.popArguments();
  if (hasThis) t.pop(step.prefix !== undefined && step.constraint !== undefined ? ADDRESS : HOLDER);
  else if (family === 'callvirt') t.refuse('an instance method', `${step.subject}`);
  if (step.prefix !== undefined && step.prefixed('tail.') !== undefined)
    t.expectInside('outside exception blocks', 'method');
  if (returnType.primitive !== 'void') t.push(returnType);
}

/** `ldind.ref` and `ldelem.ref` give the type that their pointer or array is known to hold. */
function pushLoaded(t: Typer, { type: holder }: Stack): void {
  const isRef = t.step.form.primitive === 'object';
  const held = isRef && holder !== undefined && 'element' in holder ? holder.element : undefined;
  if (held !== undefined && held.isReferenceType !== false) t.pushAs(held, 'object');
  else t.push(t.type());
  t.type();
}

function storeLocal(t: Typer): void {
  const local = t.variable(t.localTypes, 'locals');
  // C++/CLI reaches a string's characters by taking the reference itself for a managed pointer.
  if (local.kind === 'byref' && t.stack.type?.primitive === 'string') t.pop(OBJECT);
  else t.popAs(local);
}

function popElement(t: Typer): Stack {
  t.pop(INTEGER);
  return t.pop(OBJECT);
}

function cast(t: Typer): void {
  t.pop(OBJECT);
  t.pushAs(t.type().nullableArgument ?? t.type(), 'object');
}

function blockOperation(second: Wanted): Rule {
  return (t) => {
    t.pop(INTEGER);
    t.pop(second);
    t.pop(ADDRESS);
  };
}

const HANDLES = { method: 'System.RuntimeMethodHandle', field: 'System.RuntimeFieldHandle' };

export const RULES: Readonly<Record<Family, Rule>> = {
  nop: nothing,
  break: nothing,
  br: nothing,
  prefix: (t, { opcode }) => opcode.operand === 'type' && t.type(),
  dup: (t) => {
    const { type, kind } = t.pop(ANY);
    t.stack = t.step.before as Stack;
    t.pushAs(type, kind);
  },
  pop: (t) => t.pop(ANY),
  ldc: (t, { form }) => t.pushPrimitive(form.primitive as PrimitiveName),
  ldnull: (t) => t.pushAs(undefined, 'object'),
  ldstr: (t, { operand }) => {
    const isString =
      operand >>> 24 === USER_STRING && t.method.scope.module.metadata.userStrings.has(operand & 0xffffff);
    if (!isString) t.refuse('a string token', `0x${(operand >>> 0).toString(16)}`);
    t.pushPrimitive('string');
  },
  ldtoken: (t, step) => {
    step.subject ??= t.method.scope.resolve(step.operand as Token);
    const { kind } = step.subject;
    t.push(t.system.core(kind === 'method' || kind === 'field' ? HANDLES[kind] : 'System.RuntimeTypeHandle'));
  },
  sizeof: (t) => {
    t.type();
    t.pushPrimitive('int32');
  },

  ldarg: (t) => t.push(t.variable(t.argumentTypes, 'arguments')),
  ldarga: (t) => t.pushAddress(t.variable(t.argumentTypes, 'arguments')),
  starg: (t) => t.popAs(t.variable(t.argumentTypes, 'arguments')),
  ldloc: (t) => t.push(t.variable(t.localTypes, 'locals')),
  ldloca: (t) => t.pushAddress(t.variable(t.localTypes, 'locals')),
  stloc: storeLocal,
  arglist: (t) => {
    if (t.method.signature.convention !== 'vararg') t.refuse('a vararg method', 'one with fixed parameters');
    t.push(t.system.core('System.RuntimeArgumentHandle'));
  },

  add: binary(ARITHMETIC),
  sub: binary(ARITHMETIC),
  mul: binary(NUMBER),
  div: binary(NUMBER),
  rem: binary(NUMBER),
  and: binary(INTEGER),
  or: binary(INTEGER),
  xor: binary(INTEGER),
  shl: shift,
  shr: shift,
  neg: (t) => t.pushLike(t.pop(NUMBER)),
  not: (t) => t.pushLike(t.pop(INTEGER)),
  conv: (t, { form }) => {
    const target = t.system.primitive(form.primitive as PrimitiveName);
    const kind = stackKindOf(target);
    // Older compilers pin a string and then convert the reference itself.
    t.pop(kind === 'native int' || kind === 'int64' ? SCALAR : ARITHMETIC);
    t.pushAs(target, kind);
  },
  ckfinite: (t) => t.pushLike(t.pop(FLOAT)),
  compare: (t) => {
    popComparable(t);
    t.pushPrimitive('bool');
  },

  brtrue: (t) => t.pop(TESTABLE),
  brfalse: (t) => t.pop(TESTABLE),
  branchIf: popComparable,
  switch: (t) => t.pop(INTEGER),
  ret: (t) => {
    t.expectInside('outside exception blocks', 'method');
    if (t.returnedType.primitive !== 'void') t.popAs(t.returnedType);
    t.expectEmpty();
  },
  leave: (t) => {
    t.stack = EMPTY_STACK;
  },
  throw: (t) => {
    t.pop(OBJECT);
    t.stack = EMPTY_STACK;
  },
  rethrow: (t) => {
    t.expectInside('in a catch block', 'catch');
    t.stack = EMPTY_STACK;
  },
  endfinally: (t) => {
    t.expectInside('in a finally or fault block', 'finally', 'fault');
    t.stack = EMPTY_STACK;
  },
  endfilter: (t) => {
    t.expectInside('in a filter', 'filter');
    t.pop(INTEGER);
    t.expectEmpty();
  },

  call,
  callvirt: call,
  calli: call,
  jmp: (t) => {
    const { argumentTypes } = t.callee();
    t.expectInside('outside exception blocks', 'method');
    t.expectEmpty();
    const kinds = (types: readonly Type[]): string => `(${types.map(stackKindOf).join(', ')})`;
    const [own, other] = [kinds(t.argumentTypes), kinds(argumentTypes)];
    if (own !== other) t.refuse(`a method that takes ${own}`, other);
  },
  newobj: (t) => {
    const callee = t.callee();
    // CoreCLR does not ask for the name `.ctor`.
    if (callee.isStatic || callee.signature.returnType.primitive !== 'void') t.refuse('a constructor', `${callee}`);
    t.popArguments();
    t.push(callee.owner);
  },
  ldftn: (t) => {
    t.callee();
    t.pushPrimitive('native int');
  },
  ldvirtftn: (t) => {
    t.callee();
    t.pop(OBJECT);
    t.pushPrimitive('native int');
  },

  ldobj: (t) => pushLoaded(t, t.pop(ADDRESS)),
  stobj: (t) => {
    t.popAs(t.type());
    t.pop(ADDRESS);
  },
  cpobj: (t) => {
    t.type();
    t.pop(ADDRESS);
    t.pop(ADDRESS);
  },
  initobj: (t) => {
    t.type();
    t.pop(ADDRESS);
  },
  localloc: (t) => {
    if (t.region.enclosingHandler.kind !== 'method') t.refuse('a place outside handlers', `one in ${t.region}`);
    t.pop(INTEGER);
    t.expectEmpty();
    t.pushPrimitive('native int');
  },
  cpblk: blockOperation(ADDRESS),
  initblk: blockOperation(INTEGER),

  ldfld: (t) => {
    const field = t.field();
    t.pop(field.owner.isValueType === false ? HOLDER : ANY);
    t.push(field.type);
  },
  ldflda: (t) => {
    const { kind } = t.pop(HOLDER);
    if (isInteger(kind) && t.field().definition?.isStatic !== true) t.push(t.system.pointer(t.field().type));
    else t.pushAddress(t.field().type);
  },
  stfld: (t) => {
    t.popAs(t.field().type);
    t.pop(HOLDER);
  },
  ldsfld: (t) => t.push(t.staticField().type),
  ldsflda: (t) => t.pushAddress(t.staticField().type),
  stsfld: (t) => t.popAs(t.staticField().type),

  newarr: (t) => {
    t.pop(INTEGER);
    t.push(t.system.array(t.type()));
  },
  ldlen: (t) => {
    t.pop(OBJECT);
    t.pushPrimitive('native uint');
  },
  ldelem: (t) => pushLoaded(t, popElement(t)),
  ldelema: (t) => {
    popElement(t);
    t.pushAddress(t.type());
  },
  stelem: (t) => {
    t.popAs(t.type());
    popElement(t);
  },

  box: (t) => {
    t.popAs(t.type());
    t.pushAs(t.type().nullableArgument ?? t.type(), 'object');
  },
  unbox: (t) => {
    if (t.type().isValueType === false) t.refuse('a value type', `${t.type()}`);
    t.pop(OBJECT);
    t.pushAddress(t.type());
  },
  'unbox.any': (t) => {
    t.pop(OBJECT);
    t.push(t.type());
  },
  castclass: cast,
  isinst: cast,
  mkrefany: (t) => {
    t.type();
    t.pop(ADDRESS);
    t.pushPrimitive('typedref');
  },
  refanyval: (t) => {
    t.popAs(t.system.primitive('typedref'));
    t.pushAddress(t.type());
  },
  refanytype: (t) => {
    t.popAs(t.system.primitive('typedref'));
    t.push(t.system.core('System.RuntimeTypeHandle'));
  },
};

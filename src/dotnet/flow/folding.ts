/**
 * What the runtime decides for each instantiation before any code runs: tests of `typeof(T)`, comparisons of a boxed
 * value with null, and the boxes that are made only to be tested or undone.
 */
import type { Token } from '../metadata/token.ts';
import { canCast, canUnbox } from '../types/system/casting.ts';
import type { Method } from '../types/system/members.ts';
import type { Scope } from '../types/system/scope.ts';
import type { Answer, Type } from '../types/system/types.ts';
import type { Family } from './forms.ts';
import { isDecidedEarly } from './shared-code.ts';
import type { Known, Stack } from './stack.ts';
import type { Block, Step } from './steps.ts';

export type ResultOf = (callee: Method) => number | undefined;

/** An instruction that has been reached. */
export type Typed = Step & { readonly before: Stack; readonly after: Stack };
type Fold = (step: Typed, steps: readonly Step[], index: number, scope: Scope, resultOf: ResultOf) => void;

function isType(known: Known | undefined): known is Type {
  return typeof known === 'object' && known !== null;
}

function bit(answer: Answer): number | undefined {
  return answer === undefined ? undefined : Number(answer);
}

function areEqual(a: Known | undefined, b: Known | undefined): Answer {
  if (a === undefined || b === undefined) return undefined;
  if (a === null || b === null) return typeof a === 'number' || typeof b === 'number' ? undefined : a === b;
  if (typeof a === 'number' && typeof b === 'number') return a === b;
  if (!isType(a) || !isType(b)) return undefined;
  return a === b || (a.isOpen || b.isOpen ? undefined : false);
}

/** For the relations that say whether two values differ. `cgt.un` does against null or zero. */
function comparison({ form }: Step, { known: b, below: { known: a } }: Stack): Answer {
  const isEqual = areEqual(a, b);
  if (isEqual === undefined || form.relation === 'eq') return isEqual;
  return form.relation === 'ne' || (form.relation === 'gt' && form.isUnsigned && !b) ? !isEqual : undefined;
}

function foldTypeCall({ name }: Method, { known, below }: Stack): Known | undefined {
  if (!isType(known)) return undefined;
  switch (name) {
    case 'GetTypeFromHandle':
      return known;
    case 'op_Equality':
      return bit(areEqual(below.known, known));
    case 'op_Inequality': {
      const isEqual = areEqual(below.known, known);
      return isEqual === undefined ? undefined : bit(!isEqual);
    }
    case 'get_IsValueType':
      return bit(known.isValueType);
    case 'get_IsEnum':
      return known.kind === 'defined' ? bit(known.definition.typeKind === 'enum') : undefined;
    default:
      return undefined;
  }
}

function isFamily(step: Step | undefined, family: Family, other?: Family): boolean {
  return step !== undefined && (step.form.family === family || step.form.family === other);
}

/** Marks the patterns that even unoptimised code is compiled without, as measured on .NET 10. */
function matchBox(steps: readonly Step[], index: number, scope: Scope): void {
  const box = steps[index];
  const type = box.subject as Type;
  const [first, second, third] = steps.slice(index + 1, index + 4);
  const typeAt = (step: Step): Type => scope.type(step.operand as Token);
  const remove = (...removed: Step[]): void => {
    for (const step of [box, ...removed]) step.removal = 'always';
  };
  const isTested = (test: Step | undefined, next: Step | undefined): boolean =>
    isFamily(test, 'brtrue', 'brfalse') || (isFamily(test, 'ldnull') && next?.opcode.mnemonic === 'cgt.un');
  const isNullable = type.nullableArgument !== undefined;
  if (isFamily(first, 'unbox.any')) {
    const target = typeAt(first);
    if (!isDecidedEarly(scope, box, first)) return;
    const isSameNumber = type.underlyingPrimitive !== undefined && canUnbox(type, target) === true;
    if (target === type) remove(first);
    else if (isSameNumber || target === type.nullableArgument || target.nullableArgument === type) remove();
  } else if (isFamily(first, 'isinst')) {
    const target = typeAt(first);
    if (!isDecidedEarly(scope, box, first)) return;
    const isUndone = isFamily(second, 'unbox.any') && typeAt(second) === type;
    if (target.nullableArgument !== undefined) {
      if (isUndone && target === type) remove(first, second);
    } else if (isNullable) {
      if (isTested(second, third)) remove();
    } else {
      const answer = canCast(type, target);
      if (answer === undefined && !type.isOpen) return;
      if (isTested(second, third)) remove(first);
      else if (isUndone && answer) remove(first, second);
      else if (answer === false && !type.isOpen && !target.isOpen) remove();
    }
  } else if (isFamily(first, 'brtrue', 'brfalse')) remove();
  else if (isNullable ? isFamily(first, 'ldnull') && isFamily(second, 'compare', 'branchIf') : isFamily(first, 'pop'))
    remove();
}

function drop({ box }: Stack): void {
  if (box !== undefined) box.removal ??= 'optimised';
}

/** The optimiser drops a box that is only compared with null. */
function noteComparison({ before }: Typed): void {
  if (before.known === null) drop(before.below);
}

/** It also drops one that only has a method of its own called. */
function noteCall({ signature, subject, before }: Typed): void {
  if (!signature?.hasThis) return;
  let receiver = before;
  for (let i = signature.parameters.length; i > 0; i--) receiver = receiver.below;
  if (receiver.box === undefined && before.box === undefined) return;
  const { name, owner } = subject as Method;
  const isHasFlag = name === 'HasFlag' && owner.fullName === 'System.Enum' && receiver.type === before.type;
  if (isHasFlag) drop(before);
  if (isHasFlag || name === 'GetType' || (owner.kind === 'defined' && owner.isInterface)) drop(receiver);
}

/** What a local holds because of the one or two instructions just before its load. */
function knownLocal(steps: readonly Step[], index: number): Known | undefined {
  if (index === 0) return undefined;
  const { operand } = steps[index];
  const previous = steps[index - 1];
  if (isFamily(previous, 'stloc')) {
    const { known } = previous.before as Stack;
    // A wider number may have been cut short by the store.
    return previous.operand === operand && (known === 0 || known === 1 || isType(known)) ? known : undefined;
  }
  const address = index > 1 && isFamily(previous, 'initobj') ? steps[index - 2] : undefined;
  if (address?.form.family !== 'ldloca' || address.operand !== operand) return undefined;
  const type = previous.subject as Type;
  return type.isReferenceType || type.nullableArgument !== undefined ? null : undefined;
}

function foldCall(step: Typed, _steps: readonly Step[], _index: number, _scope: Scope, resultOf: ResultOf): void {
  noteCall(step);
  const callee = step.subject as Method;
  const known = callee.owner.fullName === 'System.Type' ? foldTypeCall(callee, step.before) : resultOf(callee);
  if (known !== undefined) step.after.known = known;
}

function foldBox(step: Typed, steps: readonly Step[], index: number, scope: Scope): void {
  const { before, after } = step;
  const type = step.subject as Type;
  if (before.known === null) after.known = null;
  if (type.isValueType === false) return;
  matchBox(steps, index, scope);
  if (type.isValueType === undefined || type.nullableArgument !== undefined) return;
  after.known = 'nonNull';
  after.box = step;
}

function foldCast({ before, after, subject, form }: Typed): void {
  const boxed = before.box?.subject as Type | undefined;
  const answer = boxed === undefined || boxed.isOpen ? undefined : canCast(boxed, subject as Type);
  if (answer) after.box = before.box;
  if (answer || (answer === false && form.family === 'isinst')) after.known = answer ? 'nonNull' : null;
}

function dropOperand({ before }: Typed): void {
  drop(before);
}

/** Each adds what is known to the value that `steps[index]`, just typed, has pushed. */
export const FOLDS: Readonly<Partial<Record<Family, Fold>>> = {
  ldc({ after, operand }) {
    if (after.kind === 'int32') after.known = operand;
  },
  ldnull({ after }) {
    after.known = null;
  },
  ldloc({ after }, steps, index) {
    after.known = knownLocal(steps, index);
  },
  dup({ before }) {
    // With two users, no one use can drop the box.
    before.box = undefined;
  },
  ldtoken({ after, subject }) {
    if (subject?.kind !== 'method' && subject?.kind !== 'field') after.known = subject;
  },
  compare(step) {
    noteComparison(step);
    step.after.known = bit(comparison(step, step.before));
  },
  branchIf: noteComparison,
  brtrue: dropOperand,
  brfalse: dropOperand,
  'unbox.any': dropOperand,
  call: foldCall,
  callvirt: foldCall,
  box: foldBox,
  isinst: foldCast,
  castclass: foldCast,
};

/** The one way that a typed block's last instruction can go, if that is known. */
export function decideBranch({ last, successors }: Block): Block | undefined {
  const before = last.before as Stack;
  const { family } = last.form;
  let isTaken: Answer;
  if (family === 'branchIf') isTaken = comparison(last, before);
  else if (before.known === undefined) return undefined;
  else if (family === 'brtrue' || family === 'brfalse') isTaken = Boolean(before.known) === (family === 'brtrue');
  return isTaken === undefined ? undefined : successors[isTaken ? 0 : 1];
}

/** The exceptions that the runtime itself raises, where what is known of the operands does not rule them out. */
import type { Stack } from '../../../dotnet/flow/stack.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import type { Evaluation } from './evaluation.ts';
import { VECTORS } from './facts.ts';
import type { Value } from './value.ts';

export interface Fault {
  readonly step: Step;
  /** The class of the exception, in `System`. */
  readonly thrown: string;
}

/** How many instructions into a loop, and in a method of how many bytes, an index is still proved to be in range. */
const LOOP_START = 8;
const LARGEST_LOOP_BODY = 4000;

/** For a call that may throw an exception of any class. */
export const ANY_EXCEPTION = '*';
const BAD_ARGUMENT = ['ArgumentNullException', 'ArgumentOutOfRangeException'];
const NOTHING: readonly string[] = [];

/** Calls that a fact answers for or takes as rare, so that the throws in their code are not seen. By type. */
const THROWING_FACTS = new Map<string, readonly [method: RegExp, thrown: readonly string[]]>([
  ['System.Array', [/^Copy$/, [...BAD_ARGUMENT, 'ArrayTypeMismatchException', 'InvalidCastException']]],
  ['System.Threading.Monitor', [/^/, ['ArgumentNullException', 'Threading.SynchronizationLockException']]],
  ['System.Enum', [/^HasFlag$/, ['ArgumentException']]],
  ['System.Lazy`1', [/^get_Value$/, [ANY_EXCEPTION]]],
]);

function thrownBy({ owner, name, signature }: Method): readonly string[] {
  const type = owner.fullName;
  if (name === 'GetResult' && /^System\.Runtime\.CompilerServices\..*Awaiter/.test(type)) return [ANY_EXCEPTION];
  const fact = THROWING_FACTS.get(type);
  if (fact !== undefined) return fact[0].test(name) ? fact[1] : NOTHING;
  const takesRoom = (parameter: Type): boolean => parameter.kind === 'array' || parameter.fullName.includes('Span');
  return VECTORS.test(type) && signature.parameters.some(takesRoom) ? BAD_ARGUMENT : NOTHING;
}

/** How far below the top of the stack the object is that the instruction goes into, if it goes into one. */
function depthOfObject({ form, signature, constraint }: Step): number | undefined {
  switch (form.family) {
    case 'ldfld':
    case 'ldflda':
    case 'ldlen':
    case 'unbox':
    case 'ldvirtftn':
      return 0;
    case 'stfld':
    case 'ldelem':
    case 'ldelema':
      return 1;
    case 'stelem':
      return 2;
    case 'callvirt':
      return constraint?.isValueType ? undefined : signature?.parameters.length;
    default:
      return undefined;
  }
}

function isSameLoad(a: Step, b: Step): boolean {
  const isFixed = a.form.family === 'ldloc' || a.form.family === 'ldarg' || a.form.family === 'ldsfld';
  return isFixed && a.form.family === b.form.family && a.operand === b.operand;
}

/** It is only ever set to a constant that is not negative, or counted up. */
function isCounter({ flow }: Evaluation, { operand }: Step): boolean {
  return flow.blocks.every(({ steps }) =>
    steps.every(({ form: { family }, operand: local }, at) => {
      if (local !== operand || (family !== 'stloc' && family !== 'ldloca')) return true;
      const before = steps.slice(Math.max(0, at - 3), at).map(({ opcode }) => opcode.mnemonic);
      const isStep = before[1] === 'ldc.i4.1' && before[2] === 'add' && steps[at - 3].operand === operand;
      return family === 'stloc' && (/^ldc\.i4\.\d$/.test(before.at(-1) ?? '') || (isStep && /^ldloc/.test(before[0])));
    }),
  );
}

/** `a[i]` at the start of the body of a loop that has just tested `i < a.Length`, as every `foreach` over an array does. */
function isCountedElement(evaluation: Evaluation, step: Step): boolean {
  const { block } = evaluation.current;
  const at = block.steps.slice(0, LOOP_START).indexOf(step);
  if (at < 2 || step.form.family === 'stelem' || evaluation.flow.body.codeSize > LARGEST_LOOP_BODY) return false;
  const [array, index] = block.steps.slice(at - 2, at);
  const isQuiet = block.steps.slice(0, at).every(({ opcode }) => opcode.mnemonic.startsWith('ld'));
  if (!isQuiet || index.form.family !== 'ldloc' || block.index === 0) return false;
  const tests = evaluation.flow.blocks.filter(({ successors }) => successors.includes(block));
  const [counter, measured, length, , branch] = tests[0]?.steps.slice(-5) ?? [];
  const isBelow = tests.length === 1 && /^blt/.test(branch?.opcode.mnemonic) && tests[0].successors[1] !== block;
  if (!isBelow || length.form.family !== 'ldlen') return false;
  return isSameLoad(counter, index) && isSameLoad(measured, array) && isCounter(evaluation, index);
}

function mayBeNull({ program }: Evaluation, step: Step, stack: readonly Value[], depth: number): boolean {
  let entry = step.before as Stack;
  for (let i = 0; i < depth; i++) entry = entry.below;
  if (entry.kind !== 'object' && entry.kind !== 'unknown' && step.constraint === undefined) return false;
  const { isNonNull, isThis, field } = stack[stack.length - 1 - depth];
  return !isNonNull && !isThis && !(field !== undefined && program.fields.isNeverNull(field));
}

function mayNotFit(step: Step, { constant, exact, bound }: Value): boolean {
  if (step.removal === 'always' || constant === 0) return false;
  const classes = exact ?? [bound ?? (step.before as Stack).type];
  return !classes.every((type) => type === undefined || canCast(type, step.subject as Type) === true);
}

/** `stack` is that before the step. */
export function* faultsAt(evaluation: Evaluation, step: Step, stack: readonly Value[]): Generator<string> {
  const { family } = step.form;
  const top = stack[stack.length - 1];
  const unboxes = family === 'unbox.any' && (step.subject as Type).isReferenceType !== true;
  const depth = unboxes && step.removal !== 'always' ? 0 : depthOfObject(step);
  if (depth !== undefined && mayBeNull(evaluation, step, stack, depth)) yield 'NullReferenceException';
  if (step.opcode.mnemonic.includes('.ovf')) yield 'OverflowException';
  if (family === 'ldelem' || family === 'ldelema' || family === 'stelem') {
    if (!isCountedElement(evaluation, step)) yield 'IndexOutOfRangeException';
    const element = family === 'stelem' && step.before?.kind === 'object' ? step.before.below.below.type : undefined;
    if (element?.kind === 'array' && top.constant !== 0) yield 'ArrayTypeMismatchException';
  } else if (family === 'castclass' || family === 'unbox' || family === 'unbox.any') {
    if (mayNotFit(step, top)) yield 'InvalidCastException';
  } else if (family === 'div' || family === 'rem') {
    if (step.before?.kind.startsWith('float')) return;
    if (!top.constant) yield 'DivideByZeroException';
    if (top.constant === undefined || top.constant === -1) yield 'OverflowException';
  } else if (step.signature !== undefined && step.subject?.kind === 'method') {
    if (step.subject.arrayMethod !== undefined) yield* ['NullReferenceException', 'IndexOutOfRangeException'];
    else yield* thrownBy(step.subject);
  }
}

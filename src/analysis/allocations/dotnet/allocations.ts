/** The instructions that allocate by themselves: `box`, `newarr` and `newobj`. */
import type { Stack } from '../../../dotnet/flow/stack.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import type { ArrayType, Type } from '../../../dotnet/types/system/types.ts';
import { generatedKind } from '../../source/dotnet/compiler-names.ts';
import type { SiteKind } from '../site.ts';
import { type Allocation, allocation } from './effects.ts';
import type { Evaluation } from './evaluation.ts';
import type { Program } from './program.ts';
import { having, instanceOf, UNKNOWN, type Value, ZERO } from './value.ts';

function isEnumerator(type: Type): boolean {
  if (type.kind !== 'defined') return type.fullName.endsWith('Enumerator');
  return type.definition.methodsNamed('MoveNext').length > 0 && type.definition.methodsNamed('get_Current').length > 0;
}

export function boxOf({ layouts }: Program, type: Type, kind: SiteKind = 'box'): Allocation {
  const held = type.nullableArgument ?? type;
  // An empty nullable gives null, and a type parameter may be a class.
  const when = held === type && type.isValueType ? 'always' : 'sometimes';
  return allocation(
    kind === 'box' && isEnumerator(held) ? 'boxed enumerator' : kind,
    held,
    layouts.objectSize(type),
    when,
  );
}

/** Both boxes of `flags.HasFlag(flag)`. */
function feedsHasFlag(steps: readonly Step[], box: Step): boolean {
  const at = steps.indexOf(box);
  const user = steps.slice(at, at + 5).find(({ signature }) => signature !== undefined);
  const callee = user?.subject as Method | undefined;
  return callee?.name === 'HasFlag' && callee.owner.fullName === 'System.Enum';
}

function isRemoved({ program, flow, current: { block } }: Evaluation, box: Step): boolean {
  // `(T)(object)x` is written for the `T` that undoes the box.
  const next = block.steps[block.steps.indexOf(box) + 1];
  const isOpenCast =
    next?.form.family === 'unbox.any' && [box, next].some(({ subject }) => subject?.kind === 'parameter');
  if (isOpenCast && !program.follows) return true;
  if (program.runtime === 'coreclr')
    return box.removal === 'always' || (box.removal === 'optimised' && program.libraries.isPrecompiled(flow.method));
  if (box.removal !== 'always') return feedsHasFlag(block.steps, box);
  // Mono makes a real box to turn an enum into its number or back, and to test its type.
  if (next?.form.family === 'unbox.any' && next.subject !== box.subject) return false;
  return !block.steps.some((step) => step.form.family === 'isinst' && step.before === box.after);
}

/** Measured: precompiled code keeps the box of an `x is T` that fails. Only some instances are precompiled. */
function failsPrecompiledTest({ program, flow, current: { block } }: Evaluation, box: Step): boolean {
  if (!program.follows || program.runtime !== 'coreclr') return false;
  const test = block.steps[block.steps.indexOf(box) + 1];
  if (test?.form.family !== 'isinst' || !program.libraries.isPrecompiled(flow.method)) return false;
  return canCast(box.subject as Type, test.subject as Type) === false;
}

export function boxed(evaluation: Evaluation, step: Step, value: Value): Value {
  const type = step.subject as Type;
  if (type.isReferenceType) return value;
  const isNullable = type.nullableArgument !== undefined;
  if (isNullable && value.constant === 0) return ZERO;
  if (!isRemoved(evaluation, step)) evaluation.add(step, boxOf(evaluation.program, type));
  else if (failsPrecompiledTest(evaluation, step))
    evaluation.add(step, { ...boxOf(evaluation.program, type), when: 'sometimes' });
  if (type.isValueType === undefined) return UNKNOWN;
  const object = instanceOf(type.nullableArgument ?? type, step);
  return isNullable ? having(object, { isNonNull: false }) : object;
}

export function arrayOf({ layouts }: Program, type: ArrayType, lengths: readonly Value[]): Allocation {
  const isKnown = lengths.every(({ constant }) => constant !== undefined && constant >= 0);
  const length = lengths.reduce((product, { constant }) => product * (constant ?? 0), 1);
  return allocation('array', type, isKnown ? layouts.arraySize(type, length) : undefined);
}

export function newArray(evaluation: Evaluation, step: Step, length: Value): Value {
  const type = (step.after as Stack).type as ArrayType;
  evaluation.add(step, arrayOf(evaluation.program, type, [length]));
  return instanceOf(type, step);
}

/** Unoptimised code makes an object for the field that holds an array's or a span's initial values. */
export function loadedHandle(evaluation: Evaluation, step: Step): Value {
  const { program, flow } = evaluation;
  const { subject } = step;
  if (subject?.kind === 'field' && program.runtime === 'coreclr' && !program.libraries.isPrecompiled(flow.method)) {
    evaluation.add(step, allocation('field handle', program.system.core('System.RuntimeFieldInfoStub'), 72));
  }
  return subject?.kind === 'field' || subject?.kind === 'method' ? UNKNOWN : having(UNKNOWN, { denotes: subject });
}

/** With no framework at hand, the common ones are known by name. */
export function isDelegateType(type: Type): boolean {
  if (type.kind === 'defined') return type.definition.typeKind === 'delegate';
  return /^System\.(Action|Func|Predicate|Comparison)(`|$)/.test(type.fullName);
}

/** By its shape, so that it is known with no framework at hand. */
export function isDelegateConstructor({ owner, signature: { parameters } }: Method): boolean {
  if (owner.kind === 'defined') return owner.definition.typeKind === 'delegate';
  return parameters.length === 2 && parameters[0].primitive === 'object' && parameters[1].primitive === 'native int';
}

export function objectOf({ layouts }: Program, type: Type): Allocation {
  const generated = type.kind === 'defined' ? generatedKind(type.definition) : undefined;
  // A type that does not resolve may be a struct.
  return allocation(
    generated ?? 'object',
    type,
    layouts.objectSize(type),
    type.isReferenceType ? 'always' : 'sometimes',
  );
}

/** What `newobj` takes from the heap before any constructor runs. `args` are without `this`. */
export function createdBy(program: Program, ctor: Method, args: readonly Value[]): Allocation | undefined {
  const { owner } = ctor;
  if (owner.isValueType) return undefined;
  if (owner.kind === 'array') return arrayOf(program, owner, args.length === owner.rank ? args : [UNKNOWN]);
  if (owner.primitive === 'string') {
    const length = ctor.signature.parameters[0]?.primitive === 'char' ? args[1]?.constant : undefined;
    return length === 0 ? undefined : allocation('string', owner, length && program.layouts.stringSize(length));
  }
  if (!isDelegateConstructor(ctor)) return objectOf(program, owner);
  // The runtime, not the library at hand, decides this size.
  return allocation('delegate', owner, program.runtime === 'mono' ? 128 : 64);
}

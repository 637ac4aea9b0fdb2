/** What arithmetic, casts and field loads make of what is known. */
import { hasFlag } from '../../../binary/flags.ts';
import type { Stack } from '../../../dotnet/flow/stack.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import { FieldAttributes } from '../../../dotnet/metadata/flags.ts';
import type { UserStringOffset } from '../../../dotnet/metadata/heaps.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import { type Field, typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { isDelegateCache } from '../../source/dotnet/compiler-names.ts';
import type { Evaluation } from './evaluation.ts';
import { isGivenToken } from './tokens.ts';
import { constant, draftOf, having, measureOf, NON_NULL, UNKNOWN, type Value, withoutOrigin, ZERO } from './value.ts';

/** Sums and products are not worked out, so that a recursion over a number has finitely many uses. */
export function arithmetic(step: Step, stack: readonly Value[], isSwitched: boolean): Value | undefined {
  if (stack.length === 0) return undefined;
  const top = stack[stack.length - 1];
  const below = stack.length > 1 ? stack[stack.length - 2] : UNKNOWN;
  switch (step.form.family) {
    case 'conv': {
      const { kind } = step.after as Stack;
      if (top.constant === undefined) return top.field && top;
      const isKept = top.constant >= 0 && (top.constant < 128 || !/(8|16)$/.test(step.form.primitive as string));
      return isKept && kind !== 'float32' && kind !== 'float64' ? top : undefined;
    }
    case 'and':
    case 'or':
      if (step.form.family === 'and' && (top.constant === 0 || below.constant === 0)) return ZERO;
      if (top.constant === undefined || below.constant === undefined) return undefined;
      return constant(step.form.family === 'and' ? top.constant & below.constant : top.constant | below.constant);
    case 'add':
    case 'sub':
    case 'mul':
    case 'div':
    case 'shl':
    case 'shr':
      // A `switch` first subtracts its lowest case.
      if (step.form.family === 'sub' && isSwitched && top.constant !== undefined && below.constant !== undefined)
        return constant((below.constant - top.constant) | 0);
      // The room that is left, or a load factor.
      return below.isMeasure && below.field ? measureOf(below.field) : undefined;
    default:
      return undefined;
  }
}

function isClass(type: Type): boolean {
  return type.kind === 'defined' && type.definition.typeKind === 'class';
}

/** No object is of both. Two arrays, delegates or interfaces may have a subtype in common though neither fits the other. */
function areDisjoint(a: Type, b: Type): boolean {
  const areFixed = isClass(a) ? isClass(b) || b.kind === 'array' : a.kind === 'array' && isClass(b);
  return areFixed && !a.isOpen && !b.isOpen && canCast(a, b) === false && canCast(b, a) === false;
}

export function cast(step: Step, value: Value): Value {
  const type = step.subject as Type;
  const { exact } = value;
  if (value.constant === 0) return ZERO;
  const isTest = step.form.family === 'isinst';
  const operand = step.before as Stack;
  const bound = value.bound ?? operand.type;
  const known = exact ?? (bound?.kind === 'defined' && bound.definition.isSealed ? [bound] : undefined);
  if (known === undefined || type.isOpen || known.some(({ isOpen }) => isOpen)) {
    if (isTest && bound !== undefined && areDisjoint(bound, type)) return ZERO;
    const isSure = bound !== undefined && canCast(bound, type) === true;
    return isTest && !isSure
      ? having(UNKNOWN, { source: value.source })
      : having(value, { bound: isSure ? bound : undefined });
  }
  const fitting = known.filter((one) => canCast(one, type) !== false);
  if (isTest && fitting.length === 0 && known.length > 0) return ZERO;
  if (!isTest || known.every((one) => canCast(one, type))) return having(value, { exact: known });
  return having(UNKNOWN, { exact: fitting, source: value.source });
}

export function literal({ program, flow }: Evaluation, { operand }: Step): Value {
  if (!program.follows) return NON_NULL;
  const text = flow.method.scope.module.metadata.userStrings.get((operand & 0xffffff) as UserStringOffset);
  return having(UNKNOWN, { isNonNull: true, text });
}

export function sizeOf({ program }: Evaluation, { subject }: Step): Value | undefined {
  const size = program.follows ? program.layouts.storageOf(subject as Type)?.size : undefined;
  return size === undefined ? undefined : constant(size);
}

/** A type initialiser that asked what one of its own fields holds would be evaluated again for each. */
function justInitialised({ program, flow, initialised }: Evaluation, field: Field): Value | undefined {
  const { definition } = field;
  const value = initialised?.get(field);
  if (value === undefined || definition === undefined || field.owner !== flow.method.owner) return undefined;
  const isFixed =
    hasFlag(definition.flags, FieldAttributes.InitOnly) && program.fields.stores.of(definition, false).length === 1;
  return isFixed ? having(withoutOrigin(value), { constant: undefined, isNonNull: false }) : undefined;
}

function isKeptTask({ type, definition }: Field): boolean {
  return (
    type.fullName.startsWith('System.Threading.Tasks.Task') && hasFlag(definition?.flags ?? 0, FieldAttributes.InitOnly)
  );
}

/** A concurrent dictionary overwrites a value in place if it is a reference, a primitive or an enum. */
function isWriteAtomic({ owner }: Field): boolean {
  const [value] = owner.fullName.startsWith('System.Collections.Concurrent.') ? typeArgumentsOf(owner) : [];
  return value !== undefined && (value.isReferenceType === true || value.underlyingPrimitive !== undefined);
}

/** `holder` is `undefined` for a static field. */
export function loadedField(evaluation: Evaluation, step: Step, holder: Value | undefined): Value {
  const { program, flow, current } = evaluation;
  const field = step.subject as Field;
  const { family } = step.form;
  if (holder?.constant === 0 && field.owner.isValueType) return family === 'ldfld' ? ZERO : UNKNOWN;
  if (holder?.isUncancellable && isGivenToken(program, field)) return ZERO;
  const loaded = draftOf(UNKNOWN);
  loaded.field = field;
  loaded.isOwnField = holder === undefined || holder.isThis;
  const given = family === 'ldfld' && holder?.madeBy ? program.fields.givenTo(holder.madeBy, field) : undefined;
  if (given === ZERO) return given;
  if (given !== undefined)
    return having(loaded, { exact: given.exact, bound: given.bound, targets: given.targets, madeBy: given.madeBy });
  if (program.follows && isKeptTask(field))
    return having(loaded, { isCompleted: program.fields.sharpen(loaded).isCompleted });
  if (family !== 'ldsfld') return loaded;
  if (program.follows && field.name === 'IsWriteAtomic') return isWriteAtomic(field) ? constant(true) : loaded;
  const initial = program.follows && flow.method.name === '.cctor' ? justInitialised(evaluation, field) : undefined;
  if (initial !== undefined) return initial;
  // Roslyn joins the cached delegate with the new one, which says all that there is to know.
  if (isDelegateCache(field.name) && current.block.steps.at(-2)?.form.family === 'dup')
    return having(loaded, { exact: [] });
  // A collection gives either its own enumerator or a shared empty one, whose class must survive the join.
  if (field.type === field.owner && field.type.kind === 'defined' && !field.type.isValueType) {
    const { definition } = field.type;
    if (definition.isSealed && program.libraries.isFramework(definition.module))
      return having(loaded, { exact: [field.type] });
  }
  const isFixed = field.type.primitive === 'bool' && hasFlag(field.definition?.flags ?? 0, FieldAttributes.InitOnly);
  return isFixed && program.follows ? program.fields.sharpen(loaded) : loaded;
}

/* What the class that `LambdaMetafactory` spins does when it is called. */
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import { callShape, classText, isPrimitive } from '../../source/jvm/descriptors.ts';
import { boxClass, boxing } from './boxing.ts';
import { instanceSize } from './sizes.ts';
import type { Allocation, Target } from './target.ts';
import type { Invocation } from './value-machine.ts';
import { asReference, declared, exactly, type Lambda, onlyShape, UNKNOWN, type Value } from './values.ts';

const KINDS: Readonly<Record<string, Invocation['kind']>> = {
  REF_invokeStatic: 'static',
  REF_invokeSpecial: 'special',
  REF_newInvokeSpecial: 'special',
};

/** Boxes or unboxes a value as it passes from one type to another, and adds what that allocates. */
function convert(value: Value, from: string, to: string, allocations: Allocation[]): Value {
  if (to === 'V' || from === 'V') return UNKNOWN;
  if (isPrimitive(to)) return isPrimitive(from) && from === to ? value : declared(to);
  if (!isPrimitive(from)) return value;
  allocations.push(...boxing(from, value));
  return exactly(`${boxClass(from)}`);
}

/** The lambda casts each argument to the type that it was made for. */
function cast(value: Value, type: string): Value {
  return isPrimitive(type) || onlyShape(value)?.isExact || asReference(value).shapes.length === 0
    ? value
    : declared(type);
}

export function lambdaTargets(
  { host, descriptor, implementation: { kind, member }, captured }: Lambda,
  args: readonly Value[],
  classPath: ClassPath,
  targetsOf: (invocation: Invocation) => Target[],
): Target[] {
  const outer = callShape(descriptor);
  const inner = callShape(member.descriptor);
  const constructs = kind === 'REF_newInvokeSpecial';
  const wanted = constructs || kind === 'REF_invokeStatic' ? inner.parameters : ['L', ...inner.parameters];
  const allocations: Allocation[] = [];
  const passed = outer.parameters.map((type, at) =>
    convert(cast(args[at] ?? UNKNOWN, type), type, wanted[captured.length + at] ?? type, allocations),
  );
  const made = constructs ? [exactly(member.owner)] : [];
  if (constructs) {
    const bytes = instanceSize(classPath, member.owner);
    allocations.push({ kind: 'object', allocated: classText(member.owner), bytes, when: 'always' });
  }
  const isConverted =
    !constructs && inner.result !== outer.result && [inner, outer].some(({ result }) => isPrimitive(result));
  const result = isConverted ? convert(declared(inner.result), inner.result, outer.result, allocations) : made[0];
  const invocation = {
    caller: host,
    kind: KINDS[kind] ?? 'virtual',
    reference: member,
    args: [...made, ...captured, ...passed],
  };
  return targetsOf(invocation).map((target) => ({
    ...target,
    allocations: [...allocations, ...(target.allocations ?? [])],
    result: result ?? target.result,
  }));
}

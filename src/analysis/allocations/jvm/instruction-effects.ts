/* What one instruction allocates and calls. */
import { cached } from '../../../binary/maps.ts';
import { OPCODES } from '../../../jvm/bytecode/opcodes.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { OBJECT, STRING } from '../../../jvm/types/class-names.ts';
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import { resolveCall } from '../../../jvm/types/resolution.ts';
import { Unresolved } from '../../../jvm/types/unresolved.ts';
import { callShape, classText, isPrimitive, methodText } from '../../source/jvm/descriptors.ts';
import type { DynamicCall } from '../../source/jvm/dynamic-calls.ts';
import { isKotlinBody } from '../../source/jvm/source-places.ts';
import type { SiteKind } from '../site.ts';
import { BOXED_TYPES, boxClass } from './boxing.ts';
import { mayHaveFact } from './library-facts.ts';
import type { Program } from './program.ts';
import { arraySize, instanceSize, plainObjectSize } from './sizes.ts';
import type { Allocation, Target } from './target.ts';
import type { Invocation, Step } from './value-machine.ts';
import { asReference, constantOf, notNull, type Value } from './values.ts';

const ITERATORS = /^(java\/util\/(\w*Iterator|Enumeration|PrimitiveIterator\$Of\w+)|scala\/collection\/Iterator)$/;
const STRING_SITE: Allocation = { kind: 'string', allocated: classText(STRING), bytes: null, when: 'always' };

/** The alternatives of one call or allocation: exactly one of them happens. */
export type Choice = readonly Target[];

const BOXES = new Set(BOXED_TYPES.map((primitive) => boxClass(primitive)));

const KINDS = new WeakMap<ClassDefinition, SiteKind>();

/** By opcode. */
const ALLOCATES = OPCODES.map(
  ({ operand, mnemonic }) => operand === 'dynamicCall' || mnemonic === 'new' || mnemonic.endsWith('newarray'),
);

export function allocatesByItself(opcode: number): boolean {
  return ALLOCATES[opcode];
}

function isBox(name: string): boolean {
  return BOXES.has(name);
}

function kindOfObject(classPath: ClassPath, name: string): SiteKind {
  if (name === STRING) return 'string';
  if (isBox(name)) return 'box';
  if (name.startsWith('kotlin/jvm/internal/Ref$')) return 'closure';
  const type = classPath.find(name);
  if (type === undefined) return 'object';
  if (isKotlinBody(type)) return type.superName?.includes('coroutines') ? 'async state machine' : 'lambda';
  return cached(KINDS, type, () => (isIterator(classPath, type) ? 'iterator' : 'object'));
}

function isIterator(classPath: ClassPath, type: ClassDefinition): boolean {
  const lineage = type.superName === OBJECT ? [type] : classPath.lineage(type);
  return lineage.some(
    (level) => !(level instanceof Unresolved) && level.interfaceNames.some((other) => ITERATORS.test(other)),
  );
}

/** The offsets of the arrays that are made to be the last argument of a method with `...`. */
export function varargsArrays(classPath: ClassPath, steps: Iterable<Step>): Set<number> {
  const offsets = new Set<number>();
  for (const step of steps) {
    const last = step.kind === 'call' ? step.operands.at(-1) : undefined;
    if (step.kind !== 'call' || last?.origin?.kind !== 'new' || last.local !== undefined) continue;
    const { reference } = step.invocation;
    if (callShape(reference.descriptor).parameters.at(-1)?.[0] !== '[') continue;
    const callee = resolveCall(classPath, reference);
    if (!(callee instanceof Unresolved) && callee.member.accessFlags & Access.varargs) offsets.add(last.origin.offset);
  }
  return offsets;
}

/** A call of a method of `Object` that the JDK makes for an `invokedynamic`, unless the receiver is null. */
function objectCall(caller: ClassDefinition, name: string, receiver: Value): Invocation[] {
  const descriptor = { toString: `()L${STRING};`, equals: `(L${OBJECT};)Z` }[name as 'equals'] ?? '()I';
  const isPlain = asReference(receiver).shapes.every((shape) => shape.name === STRING || isBox(shape.name));
  const reference = { kind: 'Methodref', owner: OBJECT, name, descriptor } as const;
  return isPlain
    ? []
    : [{ caller, kind: 'virtual', reference, args: [notNull(receiver), ...(name === 'equals' ? [receiver] : [])] }];
}

function dynamicChoices(
  program: Program,
  caller: ClassDefinition,
  call: DynamicCall,
  args: readonly Value[],
): Choice[] {
  const calling = (name: string, receivers: readonly Value[]): Choice[] =>
    receivers
      .flatMap((receiver) => objectCall(caller, name, receiver))
      .map((inner) => program.dispatcher.targets(inner));
  switch (call.kind) {
    case 'lambda': {
      const when = args.length === 0 ? 'once' : 'always';
      const bytes = plainObjectSize(call.parameters);
      return [[{ allocations: [{ kind: 'lambda', allocated: classText(call.interfaces[0]), bytes, when }] }]];
    }
    case 'concatenation':
      return [
        [{ allocations: [STRING_SITE] }],
        ...calling(
          'toString',
          args.filter((_, at) => !isPrimitive(call.parameters[at])),
        ),
      ];
    case 'record': {
      const components = call.components.filter(({ descriptor }) => !isPrimitive(descriptor));
      const calls = calling(
        call.name,
        components.map((component) => program.field(caller, component).value()),
      );
      return call.name === 'toString' ? [[{ allocations: [STRING_SITE] }], ...calls] : calls;
    }
    case 'switch':
      return [];
    default: {
      const { bootstrap } = call;
      const linker = bootstrap
        ? methodText(bootstrap.owner, bootstrap.name, '()V').slice(0, -2)
        : 'a method that the class lacks';
      return [[{ unknown: { callee: `invokedynamic ${call.name}`, reason: `it is linked by ${linker}` } }]];
    }
  }
}

/** Where calls are not followed, asking for an iterator is taken to make one. */
function iteratorOf({ reference: { name, descriptor } }: Invocation): Choice[] {
  const type = /iterator$/i.test(name) ? callShape(descriptor).result.slice(1, -1) : undefined;
  if (type === undefined || !ITERATORS.test(type)) return [];
  return [[{ allocations: [{ kind: 'iterator', allocated: classText(type), bytes: null, when: 'always' }] }]];
}

/** Only a fact can tell, or a lambda that the class makes itself and so may be the receiver. */
function mayAllocateUnfollowed({ caller, reference }: Invocation): boolean {
  return mayHaveFact(reference) || (reference.kind === 'InterfaceMethodref' && reference.owner === caller.name);
}

export function choicesOf(program: Program, caller: ClassDefinition, step: Step, isVarargs: boolean): Choice[] {
  const { library, inputs } = program.scope;
  const making = (kind: SiteKind, name: string, bytes: number | null): Choice[] => [
    [{ allocations: [{ kind, allocated: classText(name), bytes, when: 'always' }] }],
  ];
  switch (step.kind) {
    case 'object':
      return making(kindOfObject(library, step.name), step.name, instanceSize(library, step.name));
    case 'array':
      return making(
        isVarargs ? 'varargs array' : 'array',
        step.name,
        arraySize(
          step.name,
          step.lengths.map(({ value }) => constantOf(value)),
        ),
      );
    case 'call':
      if (inputs !== undefined) return [program.dispatcher.targets(step.invocation)];
      if (!mayAllocateUnfollowed(step.invocation)) return iteratorOf(step.invocation);
      return [program.dispatcher.targets(step.invocation), ...iteratorOf(step.invocation)];
    case 'dynamic':
      return dynamicChoices(
        program,
        caller,
        step.call,
        step.operands.map(({ value }) => value),
      );
    default:
      return [];
  }
}

/** One plain sentence on what a step did, with its own values in it. */
import { groupDigits } from '../../src/binary/text.ts';
import { type Opcode, opcodeNamed } from '../../src/dotnet/cil/opcodes.ts';
import { type Family, formOf } from '../../src/dotnet/flow/forms.ts';
import { stringLiteral } from '../../src/dotnet/types/csharp/literal.ts';
import type { StackValue, TraceStep } from '../../src/engine/index.ts';
import { unqualified } from '../analysis/unqualified.ts';

const OPERATORS: Partial<Record<Family, string>> = {
  ...{ add: '+', sub: '−', mul: '×', div: '÷', rem: '%' },
  ...{ and: '&', or: '|', xor: '^', shl: '<<', shr: '>>' },
};
const RELATIONS = { eq: '=', ne: '≠', lt: '<', le: '≤', gt: '>', ge: '≥' } as const;

const UNSIGNED_SENSES = { float: ' (or unordered)', other: ' (unsigned)' };

/** A box is `#1 (42)` on the stack, and just `#1` in a sentence. */
function named({ type, value }: StackValue): string {
  return type.startsWith('boxed ') || type.endsWith(']') ? value.split(' ', 1)[0] : value;
}

function pointee({ value }: StackValue): string {
  return /^&[^(?]/.test(value) ? value.slice(1) : 'an unnamed value';
}

function callSentence(
  { instruction, stack, depth, allocatedBytes }: TraceStep,
  family: Family,
  next?: TraceStep,
): string {
  const { operand = 'the function on the stack' } = instruction;
  const callee = next !== undefined && next.depth > depth && next.within === undefined ? next.instruction : undefined;
  if (family === 'newobj') {
    const type = operand.replace(/::\.ctor.*/s, '');
    if (callee === undefined)
      return `Made a new ${type}, and pushed ${stack.length === 0 ? 'it' : named(stack[stack.length - 1])}.`;
    return allocatedBytes > 0
      ? `Put a zeroed ${type} on the heap, and called its constructor.`
      : `Called the constructor of the struct ${type}. Nothing goes on the heap.`;
  }
  if (callee === undefined) return `Called ${operand}.`;
  if (callee.method.endsWith('::.cctor')) return `Reached ${operand}, whose type is initialised first.`;
  if (family === 'callvirt' && unqualified(callee.signature) === unqualified(operand))
    return `Checked that the object is not null, and called ${operand}.`;
  if (family === 'callvirt') return `Called ${operand} on an object, whose type chose ${callee.method}.`;
  return `Called exactly ${operand}, with its arguments taken from the stack.`;
}

function action(step: TraceStep, before: readonly StackValue[] | undefined, next?: TraceStep): string | undefined {
  const { instruction, stack, changes, returned } = step;
  const { operand = '' } = instruction;
  const { family, relation, isUnsigned } = formOf(opcodeNamed(instruction.opcode) as Opcode);
  const pushed = stack.at(-1);
  const top = pushed && named(pushed);
  const [left, right] = [before?.at(-2), before?.at(-1)].map((value) => value && named(value));
  const sense =
    isUnsigned && relation !== 'ne'
      ? UNSIGNED_SENSES[before?.at(-1)?.type.startsWith('float') ? 'float' : 'other']
      : '';
  const test = left && relation && `${left} ${RELATIONS[relation]} ${right}${sense}`;
  const hasJumped = next !== undefined && Number.parseInt(operand.slice('IL_'.length), 16) === next.instruction.offset;
  const went = hasJumped ? `jumped to ${operand}` : 'did not jump';
  const stored = changes.map(({ name, value }) => `${value} in ${name}`).join(', ');
  if (OPERATORS[family] !== undefined)
    return left && `Popped two values, and pushed ${left} ${OPERATORS[family]} ${right} = ${top}${sense}.`;
  switch (family) {
    case 'ldc':
      return `Pushed the constant ${top}.`;
    case 'ldstr':
      return `Pushed a reference to the string ${top}.`;
    case 'ldarg':
    case 'ldloc':
      return `Pushed a copy of the ${family === 'ldarg' ? 'argument' : 'local'} ${operand}, which is ${top}.`;
    case 'ldarga':
    case 'ldloca':
    case 'ldflda':
    case 'ldsflda':
    case 'ldelema':
      return pushed && `Pushed a managed pointer to ${pointee(pushed)}.`;
    case 'ldfld':
    case 'ldsfld':
      return `Read the field ${operand}, and pushed ${top}.`;
    case 'ldelem':
      return left && `Read ${left}[${right}], and pushed ${top}.`;
    case 'ldlen':
      return `Pushed the array's length, ${top}.`;
    case 'stloc':
    case 'starg':
    case 'stfld':
    case 'stsfld':
    case 'stelem':
    case 'stobj':
      return stored && `Stored ${stored}.`;
    case 'initobj':
      return changes[0] && `Zeroed ${changes[0].name} where it is. No constructor ran.`;
    case 'box':
      return step.allocatedBytes > 0
        ? `Copied the ${operand} into a new box on the heap, and pushed a reference to it, ${top}.`
        : undefined;
    case 'unbox':
      return pushed && `Pushed a managed pointer to the ${operand} inside ${pointee(pushed)}. Nothing was copied.`;
    case 'unbox.any':
      return before?.at(-1)?.type.startsWith('boxed ') && !pushed?.type.startsWith('boxed ')
        ? `Copied the ${operand} out of the box ${right}, and pushed ${top}.`
        : undefined;
    case 'castclass':
      return top === 'null'
        ? 'Left null as it is: it passes any cast.'
        : `Checked that ${top} is of type ${operand}, and left the same reference on the stack.`;
    case 'isinst':
      return top === 'null'
        ? `Found no ${operand} there, and pushed null.`
        : `Found that ${top} is of type ${operand}, and kept the reference.`;
    case 'newarr':
      return `Made a zeroed array of ${operand}, and pushed a reference to it, ${top}.`;
    case 'dup':
      return `Pushed a second copy of ${top}.`;
    case 'pop':
      return right && `Discarded ${right}.`;
    case 'conv':
      return right && `Converted ${right}, and pushed the ${pushed?.type} ${top}.`;
    case 'compare':
      return test && `Tested ${test}, and pushed ${top} for ${top === '0' ? 'false' : 'true'}.`;
    case 'branchIf':
      return test && next && `Tested ${test}, and ${went}.`;
    case 'brtrue':
    case 'brfalse':
      return right && next && `Popped ${right}, and ${went}.`;
    case 'br':
      return `Jumped to ${operand}.`;
    case 'leave':
      return `Left the protected region for ${operand}.`;
    case 'ret':
      return returned === undefined ? 'Returned, with no value.' : `Returned ${returned.value} to the caller.`;
    case 'call':
    case 'callvirt':
    case 'calli':
    case 'newobj':
      return callSentence(step, family, next);
    default:
      return undefined;
  }
}

/** `previous` and `next` are the steps beside it. Where they do not tell enough, it is the opcode's own sentence. */
export function narrate(step: TraceStep, previous: TraceStep | undefined, next: TraceStep | undefined): string {
  const { instruction, exception, allocatedBytes, output } = step;
  const isSameFrame =
    previous?.depth === step.depth &&
    previous.exception === undefined &&
    previous.instruction.signature === instruction.signature;
  const did =
    exception === undefined
      ? action(step, isSameFrame ? previous.stack : undefined, next) || instruction.meaning
      : `Threw ${exception}.`;
  const allocated = allocatedBytes > 0 ? ` That allocated ${groupDigits(allocatedBytes)} bytes.` : '';
  return did + allocated + (output === '' ? '' : ` It printed ${stringLiteral(output.trimEnd().slice(0, 80))}.`);
}

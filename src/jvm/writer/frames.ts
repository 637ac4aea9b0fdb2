/* Computes max_stack and the StackMapTable of a method, from the types that the flow analysis infers for a draft of it. */
import { FormatError } from '../../binary/errors.ts';
import { WriteError } from '../../binary/write-error.ts';
import { type StackMapFrame, VERIFICATION_TYPES, type VerificationTypeInfo } from '../classfile/frame-layouts.ts';
import type { Method } from '../classfile/members.ts';
import { Since } from '../classfile/version.ts';
import { type BasicBlock, fallsThrough } from '../flow/blocks.ts';
import type { ClassContext } from '../flow/class-context.ts';
import { CodeMap } from '../flow/code-map.ts';
import { codeOffsetOf } from '../flow/flow-error.ts';
import type { Frame } from '../flow/frame.ts';
import { inferFrames } from '../flow/infer-frames.ts';
import { localSlots } from '../flow/locals.ts';
import { SAME_FRAME_EXTENDED, SIMPLE_TYPES } from '../flow/stack-map.ts';
import { TOP, Trait, type VerificationType } from '../flow/verification-type.ts';
import { commonSuperclass } from '../types/subtyping.ts';
import { Unresolved } from '../types/unresolved.ts';
import type { EncodedCode } from './encoded-code.ts';
import { liveReferences } from './liveness.ts';
import type { PoolBuilder } from './pool-builder.ts';

/** The values of `frame_type` (JVMS 4.7.4). Chopping and appending count down and up from SAME_FRAME_EXTENDED. */
const ONE_ITEM = 64;
const ONE_ITEM_EXTENDED = 247;
const FULL_FRAME = 255;
const MOST_CHANGED_LOCALS = 3;

/** As a StackMapTable lists them: a long or a double is one entry. */
interface DeclaredFrame {
  readonly offset: number;
  readonly locals: readonly VerificationType[];
  readonly stack: readonly VerificationType[];
}

function listed(slots: readonly VerificationType[]): VerificationType[] {
  const end = slots.findLastIndex((type) => type !== TOP) + 1;
  return slots.filter((_, slot) => slot < end && !(slot > 0 && slots[slot - 1].isWide));
}

/** The blocks that are entered by a jump or an exception, in code order. */
function targetsAmong(map: CodeMap, blocks: readonly BasicBlock[]): BasicBlock[] {
  const starts = new Set(map.handlers.map(({ handler_pc }) => handler_pc));
  for (const cursor = map.code.cursor(); cursor.next(); ) {
    const { flow } = cursor.info;
    if (flow === 'branch' || flow === 'jump' || flow === 'switch') starts.add(cursor.target);
    if (flow === 'switch') for (let at = 0; at < cursor.caseCount; at++) starts.add(cursor.caseTarget(at));
  }
  return blocks.filter(({ start, index }) => starts.has(start) || (index > 0 && !fallsThrough(blocks[index - 1].exit)));
}

/** The one class that stands for a union, which the analysis makes where it could not find a common superclass. */
function settle({ classPath, table }: ClassContext, type: VerificationType, offset: number): VerificationType {
  if (type.kind !== 'union') return type;
  let common = type.members[0].name;
  for (const { name } of type.members) {
    const next = commonSuperclass(classPath, common, name);
    if (next instanceof Unresolved) {
      const needed = `the frame at offset ${offset} needs the common superclass of ${type.members.join(' and ')}`;
      throw new WriteError(`${needed}, but ${next.message}. Give a class path that has it.`);
    }
    common = next;
  }
  return table.named(common);
}

function typeInfo(pool: PoolBuilder, type: VerificationType): VerificationTypeInfo {
  if (type.kind === 'reference')
    return { tag: VERIFICATION_TYPES.indexOf('Object'), cpool_index: pool.class(type.name) };
  if (type.kind === 'uninitialized') return { tag: VERIFICATION_TYPES.indexOf('Uninitialized'), offset: type.offset };
  return { tag: SIMPLE_TYPES.indexOf(type) };
}

/** The shortest way to tell a frame, given the one before. */
function compress(pool: PoolBuilder, { offset, locals, stack }: DeclaredFrame, last: DeclaredFrame): StackMapFrame {
  const infos = (types: readonly VerificationType[]): VerificationTypeInfo[] =>
    types.map((type) => typeInfo(pool, type));
  const offset_delta = offset - last.offset - 1;
  const added = locals.length - last.locals.length;
  if (locals.every((type, position) => position >= last.locals.length || type === last.locals[position])) {
    if (added === 0 && stack.length === 1) {
      const frame_type = offset_delta < ONE_ITEM ? ONE_ITEM + offset_delta : ONE_ITEM_EXTENDED;
      return { frame_type, offset_delta, stack: infos(stack) };
    }
    if (stack.length === 0 && added === 0 && offset_delta < ONE_ITEM) return { frame_type: offset_delta };
    if (stack.length === 0 && Math.abs(added) <= MOST_CHANGED_LOCALS) {
      return { frame_type: SAME_FRAME_EXTENDED + added, offset_delta, locals: infos(locals.slice(last.locals.length)) };
    }
  }
  return { frame_type: FULL_FRAME, offset_delta, locals: infos(locals), stack: infos(stack) };
}

function analyse(context: ClassContext, method: Method, map: CodeMap, code: EncodedCode): void {
  let maxStack = 0;
  const { blocks, entries, initial } = inferFrames(context, method, map, (_, before, after) => {
    maxStack = Math.max(maxStack, before.stack.height, after.stack.height);
  });
  const version = method.classFile.majorVersion;
  const hasSubroutines = blocks.some((block) => block.exit === 'subroutine' && entries.has(block));
  if (hasSubroutines && version > Since.java6) throw new WriteError(`jsr needs a class version up to ${Since.java6}`);
  if (hasSubroutines || version < Since.java6) {
    code.computed = { maxStack, frames: [] };
    return;
  }
  if (entries.size < blocks.length) {
    const isReached = new Uint8Array(map.code.length + 1);
    for (const { start, end } of entries.keys()) isReached.fill(1, start, end);
    code.keepOnly((offset) => isReached[offset] === 1);
    return;
  }
  const targets = targetsAmong(map, blocks);
  const slotsAt = targets.map((block) => localSlots((entries.get(block) as Frame).locals));
  context.budget.spend(slotsAt.reduce((steps, slots) => steps + slots.length, 0));
  // A local that is never read again needs no type, and so no class that may be missing.
  const hasUnions = slotsAt.some((slots) => slots.some(({ kind }) => kind === 'union'));
  const live = hasUnions ? liveReferences(map, blocks, context.budget) : undefined;
  let last: DeclaredFrame = { offset: -1, locals: listed(localSlots(initial.locals)), stack: [] };
  const frames = targets.map((block, position) => {
    const isDead = (type: VerificationType, slot: number): boolean =>
      live !== undefined &&
      type.kind !== 'uninitializedThis' &&
      (type.traits & (Trait.object | Trait.uninitialized)) !== 0 &&
      ((live[block.index] >> BigInt(slot)) & 1n) === 0n;
    const previous = last;
    last = {
      offset: block.start,
      locals: listed(
        slotsAt[position].map((type, slot) => (isDead(type, slot) ? TOP : settle(context, type, block.start))),
      ),
      stack: (entries.get(block) as Frame).stack.values().map((type) => settle(context, type, block.start)),
    };
    return compress(code.pool, last, previous);
  });
  code.computed = { maxStack, frames };
}

/**
 * Sets `code.computed`, from `draft`, which is that code in a class file. If there is code that nothing reaches it is
 * removed instead, and a new draft is needed. Code that the JVM would refuse for its types is a `WriteError`.
 */
export function computeFrames(context: ClassContext, draft: Method, code: EncodedCode): void {
  try {
    analyse(context, draft, new CodeMap(draft.code as NonNullable<Method['code']>), code);
  } catch (error) {
    // A fault that names its file lies in a class of the class path.
    if (!(error instanceof FormatError) || error.file !== undefined) throw error;
    const offset = codeOffsetOf(error);
    const place = offset === undefined ? '' : `${code.describe(offset)}: `;
    throw new WriteError(`${place}${error.problem}`);
  }
}

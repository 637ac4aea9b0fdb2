/* JVMS 4.7.4 */
import { type Layout, repeat, struct, uint8, uint16be, union } from '../../binary/layout.ts';
import { index, table } from './field-layouts.ts';
import type { PoolIndex } from './pool-tags.ts';

/** By `tag`. */
export const VERIFICATION_TYPES = [
  'Top',
  'Integer',
  'Float',
  'Double',
  'Long',
  'Null',
  'UninitializedThis',
  'Object',
  'Uninitialized',
] as const;

export interface VerificationTypeInfo {
  readonly tag: number;
  /** For `Object`. */
  readonly cpool_index?: PoolIndex;
  /** For `Uninitialized`. */
  readonly offset?: number;
}

const empty = struct({});
const TYPE_OPERANDS: Readonly<Record<string, Layout<object>>> = {
  Object: struct({ cpool_index: index('Class', 'The class of the value.') }),
  Uninitialized: struct({ offset: uint16be('The code offset of the `new` that made the object.') }),
};
const TYPE_LAYOUTS = VERIFICATION_TYPES.map((name) => TYPE_OPERANDS[name] ?? empty);

const type = union<VerificationTypeInfo>(
  'tag',
  uint8({ refers: 'verificationType', meaning: 'The type of a local variable or a stack entry.' }),
  'a verification type from 0 to 8',
  (tag) => TYPE_LAYOUTS[tag],
);

/** `frame_type` decides which of the other fields there are. Below 128 it holds the offset delta too. */
export interface StackMapFrame {
  readonly frame_type: number;
  readonly offset_delta?: number;
  readonly locals?: readonly VerificationTypeInfo[];
  readonly stack?: readonly VerificationTypeInfo[];
}

/** In place of a number of types: the frame gives the number before them. */
export const COUNTED = -1;

export interface FrameKind {
  readonly name: string;
  readonly hasDelta: boolean;
  /** How many types of each sort follow, or `COUNTED`. */
  readonly locals: number;
  readonly stack: number;
  readonly layout: Layout<object>;
}

const offset_delta = uint16be('How far this frame is from the one before, less one.');
const wholeState = { locals: table('number_of_locals', type), stack: table('number_of_stack_items', type) };

function kind(name: string, hasDelta: boolean, locals = 0, stack = 0): FrameKind {
  const fields: Record<string, Layout<unknown>> = hasDelta ? { offset_delta } : {};
  if (locals !== 0) fields.locals = locals === COUNTED ? wholeState.locals : repeat(locals, type);
  if (stack !== 0) fields.stack = stack === COUNTED ? wholeState.stack : repeat(stack, type);
  return { name, hasDelta, locals, stack, layout: struct(fields) };
}

/** By `frame_type`; 128 to 246 are reserved. */
export const FRAME_KINDS = new Array<FrameKind | undefined>(256)
  .fill(kind('same', false), 0, 64)
  .fill(kind('same_locals_1_stack_item', false, 0, 1), 64, 128)
  .fill(kind('same_locals_1_stack_item_frame_extended', true, 0, 1), 247, 248)
  .fill(kind('chop', true), 248, 251)
  .fill(kind('same_frame_extended', true), 251, 252)
  .fill(kind('append', true, 1), 252, 253)
  .fill(kind('append', true, 2), 253, 254)
  .fill(kind('append', true, 3), 254, 255)
  .fill(kind('full_frame', true, COUNTED, COUNTED), 255);

export const STACK_MAP_FRAME = union<StackMapFrame>(
  'frame_type',
  uint8({ refers: 'frameType', meaning: 'How the frame differs from the one before.' }),
  'a frame type from 0 to 127 or 247 to 255',
  (frameType) => FRAME_KINDS[frameType]?.layout,
);

/** A frame of Java ME's StackMap attribute, the forerunner of StackMapTable. */
export const CLDC_FRAME = struct({ offset: uint16be('The code offset at which the frame holds.'), ...wholeState });

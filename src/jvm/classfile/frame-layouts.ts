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

interface FrameKind {
  readonly name: string;
  readonly layout: Layout<object>;
}

const offset_delta = uint16be('How far this frame is from the one before, less one.');
const stack = repeat(1, type);
const wholeState = { locals: table('number_of_locals', type), stack: table('number_of_stack_items', type) };

/** By `frame_type`; 128 to 246 are reserved. */
export const FRAME_KINDS = new Array<FrameKind | undefined>(256)
  .fill({ name: 'same', layout: empty }, 0, 64)
  .fill({ name: 'same_locals_1_stack_item', layout: struct({ stack }) }, 64, 128)
  .fill({ name: 'same_locals_1_stack_item_frame_extended', layout: struct({ offset_delta, stack }) }, 247, 248)
  .fill({ name: 'chop', layout: struct({ offset_delta }) }, 248, 251)
  .fill({ name: 'same_frame_extended', layout: struct({ offset_delta }) }, 251, 252)
  .fill({ name: 'append', layout: struct({ offset_delta, locals: repeat(1, type) }) }, 252, 253)
  .fill({ name: 'append', layout: struct({ offset_delta, locals: repeat(2, type) }) }, 253, 254)
  .fill({ name: 'append', layout: struct({ offset_delta, locals: repeat(3, type) }) }, 254, 255)
  .fill({ name: 'full_frame', layout: struct({ offset_delta, ...wholeState }) }, 255);

export const STACK_MAP_FRAME = union<StackMapFrame>(
  'frame_type',
  uint8({ refers: 'frameType', meaning: 'How the frame differs from the one before.' }),
  'a frame type from 0 to 127 or 247 to 255',
  (frameType) => FRAME_KINDS[frameType]?.layout,
);

/** A frame of Java ME's StackMap attribute, the forerunner of StackMapTable. */
export const CLDC_FRAME = struct({ offset: uint16be('The code offset at which the frame holds.'), ...wholeState });

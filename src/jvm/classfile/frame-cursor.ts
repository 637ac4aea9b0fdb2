import { u16be } from '../../binary/cursor.ts';
import { ATTRIBUTES } from './attribute-layouts.ts';
import type { Attribute } from './attributes.ts';
import type { ConstantPool } from './constant-pool.ts';
import { ATTRIBUTE_HEADER_SIZE } from './field-layouts.ts';
import { COUNTED, FRAME_KINDS, type FrameKind, VERIFICATION_TYPES } from './frame-layouts.ts';
import { Tag } from './pool-tags.ts';

export const OBJECT_TAG = VERIFICATION_TYPES.indexOf('Object');
export const UNINITIALIZED_TAG = VERIFICATION_TYPES.indexOf('Uninitialized');

/**
 * Steps through a StackMapTable or StackMap attribute without making an object for each frame or type. The caller reads
 * every field in file order. When something is wrong, the attribute's layout says what.
 */
export class FrameCursor {
  /** The file offset of the next field. */
  position: number;
  frameType = 0;
  /** Of the last type: the pool index of an `Object`, or the code offset of an `Uninitialized`. */
  operand = 0;
  readonly #attribute: Attribute;
  readonly #pool: ConstantPool;
  readonly #end: number;

  constructor(attribute: Attribute) {
    this.#attribute = attribute;
    this.#pool = attribute.pool;
    this.position = attribute.offset + ATTRIBUTE_HEADER_SIZE;
    this.#end = attribute.offset + attribute.size;
  }

  /** A count or an offset. */
  number(): number {
    if (this.position + 2 > this.#end) this.#fail();
    this.position += 2;
    return u16be(this.#pool.bytes, this.position - 2);
  }

  /** Reads `frame_type`. */
  frame(): FrameKind {
    this.frameType = this.#byte();
    return FRAME_KINDS[this.frameType] ?? this.#fail();
  }

  /** How many types follow, given the `locals` or the `stack` of the frame's kind. */
  typeCount(declared: number): number {
    return declared === COUNTED ? this.number() : declared;
  }

  /** Reads a type, and returns its tag. */
  type(): number {
    const tag = this.#byte();
    if (tag < OBJECT_TAG) return tag;
    this.operand = this.number();
    if (tag !== UNINITIALIZED_TAG && (tag !== OBJECT_TAG || this.#pool.tag(this.operand) !== Tag.Class)) this.#fail();
    return tag;
  }

  /** Checks that the frames fill the attribute. */
  finish(): void {
    if (this.position !== this.#end) this.#fail();
  }

  #byte(): number {
    if (this.position >= this.#end) this.#fail();
    return this.#pool.bytes[this.position++];
  }

  #fail(): never {
    const attribute = this.#attribute;
    attribute.read<object>(ATTRIBUTES[attribute.name === 'StackMap' ? 'StackMap' : 'StackMapTable'].layout);
    throw new TypeError('the layout of frames accepts what the cursor does not');
  }
}

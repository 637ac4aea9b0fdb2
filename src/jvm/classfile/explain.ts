/* What each byte of a class file is, derived from the layouts that the reader itself uses. */
import { Cursor, u16be } from '../../binary/cursor.ts';
import { unlessDamaged, within } from '../../binary/errors.ts';
import type { Layout, Note } from '../../binary/layout.ts';
import { layoutSpans } from '../../binary/layout-spans.ts';
import { checkLimit } from '../../binary/limits.ts';
import { cached } from '../../binary/maps.ts';
import { decodeModifiedUtf8 } from '../../binary/modified-utf8.ts';
import { previewBytes, type Region, type Span } from '../../binary/spans.ts';
import { cutShort } from '../../binary/text.ts';
import { type Instruction, instructionAt } from '../bytecode/instruction.ts';
import { InstructionCursor } from '../bytecode/instruction-cursor.ts';
import { TARGETS } from './annotation-layouts.ts';
import { type AttributeLocation, attributeLayout } from './attribute-layouts.ts';
import { checkNothingLeft } from './attributes.ts';
import { CLASS_BODY, CLASS_HEADER, CLASS_HEADER_SIZE, POOL_ENTRY } from './class-layouts.ts';
import { ConstantPool, entryPath } from './constant-pool.ts';
import { ATTRIBUTE_HEADER_SIZE, PoolCursor } from './field-layouts.ts';
import { FRAME_KINDS, VERIFICATION_TYPES } from './frame-layouts.ts';
import { type PoolIndex, REFERENCE_KINDS, TAG_NAMES, Tag } from './pool-tags.ts';
import { classVersion } from './version.ts';

/** A long constant is shown whole at its own bytes, and cut to this where it is only mentioned. */
const MENTION_LENGTH = 300;
const SHOWN_CASES = 16;

/** The names of numbers that are not pool indexes, by the word in a field's note. */
const NAMERS: Readonly<Record<string, (value: number) => string | undefined>> = {
  tag: (value) => TAG_NAMES[value],
  referenceKind: (value) => REFERENCE_KINDS[value - 1],
  verificationType: (value) => VERIFICATION_TYPES[value],
  frameType: (value) => FRAME_KINDS[value]?.name,
  target: (value) => TARGETS[value]?.[0],
  character: (value) => `'${String.fromCharCode(value)}'`,
  release: (value) => classVersion(value, 0).release?.replace(/^/, 'Java '),
};

/** Whose attribute this is, from the path that leads to it. */
function locationOf(attributePath: string): AttributeLocation {
  const owner = attributePath.slice(0, attributePath.lastIndexOf('attributes['));
  if (owner === '') return 'class';
  if (owner.includes('components[')) return 'component';
  if (owner.includes('attributes[')) return 'code';
  return owner.startsWith('fields') ? 'field' : 'method';
}

class Explainer {
  readonly #bytes: Uint8Array;
  /** Undefined when the pool is damaged, so that its indexes cannot be followed. */
  readonly #pool: ConstantPool | undefined;
  readonly #mentions = new Map<number, string>();
  /** The pool entry that is being explained. */
  #entry = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#pool = bytes.length < CLASS_HEADER_SIZE ? undefined : unlessDamaged(() => new ConstantPool(bytes));
  }

  *spans(): Generator<Span> {
    const bytes = this.#bytes;
    checkLimit('classFileSize', bytes.length, 0);
    const input = this.#pool ? new PoolCursor(this.#pool, 0) : new Cursor(bytes);
    yield* this.#fields(CLASS_HEADER, input, '');
    const count = u16be(bytes, CLASS_HEADER_SIZE - 2);
    for (this.#entry = 1; this.#entry < count; this.#entry++) {
      const tag = bytes[input.position];
      yield* this.#fields(POOL_ENTRY, input, entryPath(this.#entry));
      if (tag === Tag.MethodHandle) this.#pool?.methodHandle(this.#entry as PoolIndex);
      if (tag === Tag.Long || tag === Tag.Double) this.#entry++;
    }
    // Every entry was whole, so if there is no pool its count is wrong, and indexing it again says so.
    const pool = this.#pool ?? new ConstantPool(bytes);
    const body = new PoolCursor(pool, pool.end);
    yield* this.#fields(CLASS_BODY, body, '');
    checkNothingLeft(body.position, bytes.length, 'file', 'ClassFile');
  }

  #fields(layout: Layout<unknown>, input: Cursor, path: string): Iterable<Span> {
    return layoutSpans(
      layout,
      input,
      path,
      (refers, value) => this.#show(refers, value),
      (note, offset, size, blobPath) => this.#expand(note, new Cursor(this.#bytes, offset, input.end), size, blobPath),
    );
  }

  #show(refers: string, value: number): string {
    if (refers === 'value') return this.#pool?.text(this.#entry as PoolIndex) ?? `${value}`;
    if (!(refers in NAMERS)) return value === 0 ? '0 (none)' : this.#mention(value);
    const name = NAMERS[refers](value);
    return name === undefined ? `${value}` : `${value} (${name})`;
  }

  #mention(index: number): string {
    return cached(this.#mentions, index, () => {
      const text = unlessDamaged(() => this.#pool?.text(index as PoolIndex)) ?? '';
      return `#${index} ${cutShort(text, MENTION_LENGTH)}`.trimEnd();
    });
  }

  /** `rest` runs to the end of the enclosing structure, which in a damaged file comes before the end of the blob. */
  *#expand(note: Note, rest: Cursor, size: number, path: string): Generator<Span> {
    const offset = rest.position;
    const isWhole = size <= rest.remaining;
    const length = Math.min(size, rest.remaining);
    const parent = path.slice(0, path.lastIndexOf('.'));
    const leaf = (value: string): Span => ({ offset, size, path, value, meaning: note.meaning ?? '' });
    const pool = this.#pool as ConstantPool;
    if (note.refers === 'text') {
      if (isWhole && size > 0) yield leaf(this.#text(offset, size, path));
    } else if (note.refers === 'code') {
      const cursor = new InstructionCursor({ pool, start: offset, length, path: parent });
      while (cursor.next()) yield this.#instruction(instructionAt(cursor), cursor.position, path);
    } else {
      const name = pool.utf8(u16be(this.#bytes, offset - ATTRIBUTE_HEADER_SIZE) as PoolIndex);
      const layout = attributeLayout(name, locationOf(parent));
      if (layout !== undefined) {
        const input = new PoolCursor(pool, offset, offset + length);
        yield* this.#fields(layout, input, parent);
        if (isWhole) checkNothingLeft(input.position, input.end, 'attribute', parent);
      } else if (isWhole && size > 0) yield leaf(previewBytes(rest.take(size)));
    }
  }

  #text(offset: number, size: number, path: string): string {
    try {
      return `"${decodeModifiedUtf8(this.#bytes, offset, offset + size)}"`;
    } catch (error) {
      throw within(error, path);
    }
  }

  #instruction(instruction: Instruction, position: number, codePath: string): Span {
    const { offset, size, mnemonic, info, poolIndex, local, value, arrayType, cases = [], target } = instruction;
    const operands = [
      poolIndex && this.#mention(poolIndex),
      size > 1 ? local : undefined,
      value,
      arrayType,
      ...cases.slice(0, SHOWN_CASES).map((entry) => `${entry.value}: ${entry.target}`),
      cases.length > SHOWN_CASES ? '…' : undefined,
      info.flow === 'switch' ? `default: ${target}` : target,
    ].filter((operand) => operand !== undefined);
    const text = `${mnemonic} ${operands.join(', ')}`.trimEnd();
    return { offset: position, size, path: `${codePath}[${offset}]`, value: text, meaning: info.meaning };
  }
}

/** For `tile`. On a damaged file the spans go up to the fault, and then the `FormatError` is thrown. */
export function classFileRegions(bytes: Uint8Array): Region[] {
  return [{ offset: 0, size: bytes.length, path: '', spans: () => new Explainer(bytes).spans() }];
}

/** Turns instructions and labels into CIL. */
import { ByteWriter } from '../../binary/byte-writer.ts';
import { memoized } from '../../binary/maps.ts';
import { checkWrittenLimit, WriteError, writing } from '../../binary/write-error.ts';
import type { ExceptionClause } from '../cil/exception-clauses.ts';
import { generalForm, type Opcode, type OperandKind, opcodeNamed, TWO_BYTE_LEAD } from '../cil/opcodes.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { checkRange } from './primitives.ts';

/** A place in a list of instructions. It stands before the one that it marks, or at the end. */
export class Label {
  readonly kind = 'label';
}

/** As the operand of a branch, a number is the distance from the next instruction. In a handler it is an IL offset. */
export type Target = Label | number;

export interface CodeInstruction {
  readonly opcode: Opcode;
  /** For a float, a bigint gives its very bits. */
  readonly operand?: bigint | Target | readonly Target[];
}

/** Bytes are copied as they are. */
export type CodeItem = CodeInstruction | Label | Uint8Array;

/** An end is exclusive. */
export interface Handler {
  readonly kind: ExceptionClause['kind'];
  readonly tryStart: Target;
  readonly tryEnd: Target;
  readonly handlerStart: Target;
  readonly handlerEnd: Target;
  readonly catchType?: Token;
  readonly filterStart?: Target;
}

export type Clause = Omit<ExceptionClause, 'fileOffset'>;

/** `shortest` picks the smallest form of each branch, constant, argument and local, whichever was given. */
type Forms = 'asWritten' | 'shortest';

/** A round that shortens some branches can bring others into reach. Real code needs few, and every round is valid. */
const SHORTENING_ROUNDS = 8;

const INT32: readonly [number, number] = [-(2 ** 31), 2 ** 32 - 1];
/** A signed operand may be given by its bits. */
const RANGES: Partial<Record<OperandKind, readonly [least: number, most: number]>> = {
  int8: [-128, 255],
  uint8: [0, 255],
  argument8: [0, 255],
  local8: [0, 255],
  argument16: [0, 0xffff],
  local16: [0, 0xffff],
};

interface OpcodeForms {
  readonly general: Opcode;
  /** The 2 of `ldloc.2`. */
  readonly builtIn: number | undefined;
  /** The one that ends in `.s`. */
  readonly short: Opcode | undefined;
}

export const formsOf = memoized((opcode: Opcode): OpcodeForms => {
  const { opcode: general, operand: builtIn } = generalForm(opcode);
  return { general, builtIn, short: opcodeNamed(`${general.mnemonic}.s`) };
});

/** A branch comes out long, since its distance is not known yet. */
function smallestForm(item: CodeItem): CodeItem {
  if (!('opcode' in item)) return item;
  const { general, builtIn, short } = formsOf(item.opcode);
  const operand = builtIn ?? item.operand;
  if (short === undefined) return item;
  if (general.operand === 'target32') return operand instanceof Label ? { opcode: general, operand } : item;
  // `ldc.i4.s 200` gives the bits of -56.
  if (typeof operand !== 'number' || (item.opcode.operand === 'int8' && operand > 127)) return item;
  const whole = opcodeNamed(`${general.mnemonic}.${operand === -1 ? 'm1' : operand}`);
  if (whole !== undefined) return { opcode: whole };
  const fits = short.operand === 'int8' ? operand >= -128 && operand <= 127 : operand <= 255;
  return { opcode: fits ? short : general, operand };
}

function sizeOf(item: CodeItem): number {
  if (item instanceof Label) return 0;
  if (item instanceof Uint8Array) return item.length;
  return item.opcode.size + (Array.isArray(item.operand) ? 4 * item.operand.length : 0);
}

class CodeEncoder {
  readonly #items: CodeItem[];
  /** By item, and one more for the end. */
  readonly #offsets: Uint32Array;
  readonly #indexOfLabel = new Map<Label, number>();

  constructor(items: readonly CodeItem[], forms: Forms) {
    this.#items = forms === 'shortest' ? items.map(smallestForm) : [...items];
    this.#offsets = new Uint32Array(items.length + 1);
    items.forEach((item, index) => {
      if (!(item instanceof Label)) return;
      if (this.#indexOfLabel.has(item)) throw new WriteError('a label is placed twice');
      this.#indexOfLabel.set(item, index);
    });
    this.#measure();
    for (let round = 0; forms === 'shortest' && round < SHORTENING_ROUNDS && this.#shorten(); round++) this.#measure();
  }

  code(): Uint8Array {
    const items = this.#items;
    const out = new ByteWriter(this.#offsets[items.length]);
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (item instanceof Label) continue;
      if (item instanceof Uint8Array) {
        out.bytes(item);
        continue;
      }
      try {
        writeInstruction(out, item.opcode, this.#resolve(item, this.#offsets[index + 1]));
      } catch (error) {
        throw writing(error, item.opcode.mnemonic);
      }
    }
    return out.written();
  }

  clause({ kind, tryStart, tryEnd, handlerStart, handlerEnd, catchType, filterStart }: Handler): Clause {
    if (kind === 'catch' && catchType === undefined) throw new WriteError('a catch needs a type');
    const clause = {
      kind,
      tryStart: this.#offsetOf(tryStart),
      tryEnd: this.#offsetOf(tryEnd),
      handlerStart: this.#offsetOf(handlerStart),
      handlerEnd: this.#offsetOf(handlerEnd),
      catchType: catchType ?? NIL,
      filterStart: this.#offsetOf(kind === 'filter' ? filterStart : handlerStart),
    };
    if (clause.tryEnd < clause.tryStart || clause.handlerEnd < clause.handlerStart) {
      throw new WriteError('a block ends before it starts');
    }
    return clause;
  }

  #measure(): void {
    let offset = 0;
    for (let i = 0; i < this.#items.length; i++) {
      offset += sizeOf(this.#items[i]);
      this.#offsets[i + 1] = offset;
    }
    checkWrittenLimit('cilBodySize', offset);
  }

  /** Code only shrinks, so a branch that is in reach stays in reach. */
  #shorten(): boolean {
    let changed = false;
    this.#items.forEach((item, index) => {
      if (!('opcode' in item) || item.opcode.operand !== 'target32') return;
      const target = this.#indexOfLabel.get(item.operand as Label);
      const short = formsOf(item.opcode).short as Opcode;
      if (target === undefined) return;
      const from = target > index ? this.#offsets[index + 1] : this.#offsets[index] + short.size;
      const distance = this.#offsets[target] - from;
      if (distance < -128 || distance > 127) return;
      this.#items[index] = { opcode: short, operand: item.operand };
      changed = true;
    });
    return changed;
  }

  #offsetOf(target: unknown): number {
    if (typeof target === 'number') return checkRange(target, 0, INT32[1]);
    if (!(target instanceof Label)) throw new WriteError('expected a label');
    const index = this.#indexOfLabel.get(target);
    if (index === undefined) throw new WriteError('its label is not among the instructions');
    return this.#offsets[index];
  }

  /** The operand, with a distance in place of each label. */
  #resolve({ opcode, operand }: CodeInstruction, next: number): unknown {
    const distance = (target: unknown): number => (typeof target === 'number' ? target : this.#offsetOf(target) - next);
    if (opcode.operand === 'target8' || opcode.operand === 'target32') return distance(operand);
    return opcode.operand === 'switch' && Array.isArray(operand) ? operand.map(distance) : operand;
  }
}

/** An instruction whose operand, if it has one, is the low bits of `operand`. Nothing is checked. */
export function writeNarrow(out: ByteWriter, { code, size }: Opcode, operand: number): void {
  let at = out.claim(size);
  const { buffer, length } = out;
  buffer[at] = TWO_BYTE_LEAD;
  at += code > 0xff ? 1 : 0;
  buffer[at++] = code;
  for (let rest = operand; at < length; rest >>= 8) buffer[at++] = rest;
}

/** The operand of a branch is its distance from the next instruction, and that of a `switch` a list of those. */
export function writeInstruction(out: ByteWriter, opcode: Opcode, operand: unknown): void {
  const kind = opcode.operand;
  if (kind === 'none') {
    if (operand !== undefined) throw new WriteError('takes no operand');
    writeNarrow(out, opcode, 0);
  } else if (kind === 'switch') {
    if (!Array.isArray(operand)) throw new WriteError('expected a list of labels');
    writeNarrow(out, opcode, operand.length);
    for (const distance of operand) out.u32le(checkRange(distance, INT32[0], INT32[1]));
  } else if (kind === 'int64' || kind === 'float32' || kind === 'float64') {
    writeWide(out.u8(opcode.code), kind, operand);
  } else {
    const range = kind === 'target8' ? INT32 : (RANGES[kind] ?? INT32);
    const value = checkRange(operand, range[0], range[1]);
    if (kind === 'target8' && (value < -128 || value > 127)) {
      throw new WriteError(`a short branch reaches from -128 to 127 bytes, and its target is ${value} away`);
    }
    writeNarrow(out, opcode, value);
  }
}

function writeWide(out: ByteWriter, kind: 'int64' | 'float32' | 'float64', operand: unknown): void {
  if (typeof operand === 'number' && kind !== 'int64') {
    out.floatLe(operand, kind === 'float32' ? 4 : 8);
    return;
  }
  const bits = typeof operand === 'bigint' || Number.isSafeInteger(operand) ? BigInt(operand as number) : undefined;
  if (bits === undefined || bits < -(2n ** 63n) || bits >= 2n ** 64n) {
    throw new WriteError(`expected a number that fits ${kind}, found ${String(operand)}`);
  }
  if (kind === 'float32') out.u32le(Number(BigInt.asUintN(32, bits)));
  else out.u64le(bits);
}

/** Clauses keep the order of `handlers`, in which an inner block must come before the one around it. */
export function encodeCode(
  items: readonly CodeItem[],
  handlers: readonly Handler[],
  forms: Forms,
): { code: Uint8Array; clauses: Clause[] } {
  const encoder = new CodeEncoder(items, forms);
  const code = encoder.code();
  const clauses = handlers.map((handler, i) => {
    try {
      return encoder.clause(handler);
    } catch (error) {
      throw writing(error, `handlers[${i}]`);
    }
  });
  return { code, clauses };
}

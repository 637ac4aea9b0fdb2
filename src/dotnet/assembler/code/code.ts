/** The instructions of one method, with their labels. Each keeps the form that the text gives. */
import { ByteWriter } from '../../../binary/byte-writer.ts';
import { Cursor } from '../../../binary/cursor.ts';
import { generalForm, type Opcode, opcodeNamed } from '../../cil/opcodes.ts';
import { NIL } from '../../metadata/token.ts';
import { decodeUtf16 } from '../../pe/windows-types.ts';
import { writeInstruction, writeNarrow } from '../../writer/code-encoder.ts';
import { encodeUtf8 } from '../../writer/primitives.ts';
import type { Handle } from '../declarations.ts';
import { cited, suggestion } from '../diagnostics.ts';
import type { Job } from '../job.ts';
import { readFloat } from '../syntax/scalars.ts';
import { readConvention, readSignatureEnd } from '../syntax/signature-syntax.ts';
import { readType } from '../syntax/type-syntax.ts';
import { INTEGER } from '../text/scanner.ts';
import type { Span } from '../text/sources.ts';
import type { Word } from '../text/words.ts';
import type { CodeStore } from './code-store.ts';
import type { Variables } from './variables.ts';

/** A label, or a number. */
export interface Target extends Span {
  readonly label: Word | number;
}

interface Branch extends Target {
  readonly opcode: Opcode;
  /** Where in the store the distance goes, and the IL offset that it counts from. */
  readonly at: number;
  readonly origin: number;
}

/** From here on come four each of `ldarg.N`, `ldloc.N` and `stloc.N`. */
const LDARG_0 = opcodeNamed('ldarg.0').code;

export class Code {
  readonly #job: Job;
  readonly #variables: Variables;
  readonly #store: CodeStore;
  readonly #start: number;
  /** Among the methods of the store, from 1. */
  readonly #number: number;
  #lastLabelOffset = -1;
  /** Labels that were there already. */
  #repeated: (Span & { readonly text: string })[] | undefined = undefined;
  readonly #branches: Branch[] = [];

  constructor(job: Job, variables: Variables, store: CodeStore) {
    this.#job = job;
    this.#variables = variables;
    this.#store = store;
    this.#start = store.out.length;
    this.#number = ++store.methodCount;
  }

  /** The IL offset of the next instruction. */
  get offset(): number {
    return this.#store.out.length - this.#start;
  }

  get hasLabelAtEnd(): boolean {
    return this.#lastLabelOffset === this.offset;
  }

  addLabel(label: Word, place: number): void {
    const store = this.#store;
    this.#lastLabelOffset = store.out.length - this.#start;
    if (store.setLabel(label.number, this.#number, this.#lastLabelOffset)) return;
    this.#repeated ??= [];
    this.#repeated.push({ text: label.text, from: place, to: place + encodeUtf8(label.text).length });
  }

  addByte(byte: number): void {
    this.#store.out.u8(byte);
  }

  /** An instruction that the text does not have. */
  addImplied(opcode: Opcode, { from, to }: Span): void {
    this.#store.addPlace(this.offset, from, to);
    writeNarrow(this.#store.out, opcode, 0);
  }

  /** Reads the instruction that the current token starts. Gives the row that it names, if it names a type or a member. */
  read(opcode: Opcode): Handle | undefined {
    const { tokens, memos } = this.#job;
    const { place } = tokens;
    const store = this.#store;
    const offset = store.out.length - this.#start;
    const memo = memos.operands[opcode.slot];
    let handle: Handle | undefined;
    if (opcode.operand === 'none') {
      const implied = opcode.code - LDARG_0;
      if (implied >= 0 && implied < 12) this.#variables.noteUse(implied >= 4, implied & 3);
      tokens.next();
      writeNarrow(store.out, opcode, 0);
    } else if (memo === undefined) {
      tokens.next();
      const value = this.#readValue(opcode);
      if (typeof value === 'number') writeNarrow(store.out, opcode, value);
      else writeInstruction(store.out, opcode, value);
    } else {
      handle = memo.operand();
      const { token } = handle;
      writeNarrow(store.out, opcode, token);
      if (token === NIL) store.awaitToken(handle);
    }
    store.addPlace(offset, place, tokens.previousEnd);
    return handle;
  }

  readTarget(): Target {
    const { tokens } = this.#job;
    const { place, word } = tokens;
    if (tokens.key === INTEGER) return { label: tokens.int32(), from: place, to: tokens.previousEnd };
    const name = tokens.id('a label');
    return { label: word ?? tokens.words.named(name), from: place, to: tokens.previousEnd };
  }

  /** Once the method has ended: fills in the branches, and lets `offsetOf` be asked. */
  close(): void {
    for (const label of this.#repeated ?? []) {
      const message = `This method already has a label ${cited(label.text)}. Rename one of them.`;
      this.#job.diagnostics.error(label, message);
    }
    for (let i = 0; i < this.#branches.length; i++) this.#fillIn(this.#branches[i]);
  }

  /** A number stands for itself. A label that is not there is reported, and gives `undefined`. */
  offsetOf(target: Target): number | undefined {
    const { label } = target;
    if (typeof label === 'number') return label;
    const offset = this.#store.labelOffset(label.number, this.#number);
    return offset < 0 ? this.#reportMissing(target, label) : offset;
  }

  #reportMissing(target: Target, { text }: Word): undefined {
    const { tokens, diagnostics } = this.#job;
    const offsetOf = (word: Word): number => this.#store.labelOffset(word.number, this.#number);
    diagnostics.error(target, () => {
      const labels = tokens.words.all.filter((word) => offsetOf(word) >= 0).sort((a, b) => offsetOf(a) - offsetOf(b));
      const names = labels.map((word) => word.text);
      return `This method has no label ${cited(text)}.${suggestion(text, names, `Put ${text}: before the instruction to go to.`)}`;
    });
    return undefined;
  }

  #fillIn(branch: Branch): void {
    const { out } = this.#store;
    const { label, opcode, at, origin } = branch;
    const distance = typeof label === 'number' ? label : (this.offsetOf(branch) ?? origin) - origin;
    if (opcode.operand !== 'target8') out.patchU32le(at, distance);
    // A number may give the byte itself.
    else if (distance >= -128 && distance <= (typeof label === 'number' ? 255 : 127)) out.buffer[at] = distance;
    else {
      const long = generalForm(opcode).opcode.mnemonic;
      this.#job.diagnostics.error(
        branch,
        `This is ${Math.abs(distance)} bytes away, too far for ${opcode.mnemonic}: write ${long}.`,
      );
    }
  }

  /** Notes a target of the instruction about to be written, which has `size` bytes. `at` counts from its start. */
  #addBranch(opcode: Opcode, { label, from, to }: Target, at: number, size: number): number {
    this.#branches.push({ label, from, to, opcode, at: this.#store.out.length + at, origin: this.offset + size });
    return 0;
  }

  #readValue(opcode: Opcode): number | bigint | number[] {
    const job = this.#job;
    const { tokens } = job;
    const kind = opcode.operand;
    switch (kind) {
      case 'target8':
      case 'target32':
        return this.#addBranch(opcode, this.readTarget(), 1, opcode.size);
      case 'local8':
      case 'argument8':
        return this.#readVariable(opcode, kind === 'local8', 0xff) & 0xff;
      case 'local16':
      case 'argument16':
        return this.#readVariable(opcode, kind === 'local16', 0xffff) & 0xffff;
      case 'int8':
        return this.#readShortConstant() & 0xff;
      case 'int32':
        return tokens.int32();
      case 'string':
        return job.module.userString(this.#readString());
      case 'uint8':
        return tokens.narrowInteger(8) & 0xff;
      case 'int64':
        return tokens.int64();
      case 'signature':
        return job.standAlone(readSignatureEnd(job, readConvention(tokens), readType(job), 0));
      case 'switch':
        return this.#readCases(opcode);
      default: {
        const bits = new ByteWriter(8);
        readFloat(tokens, bits, kind === 'float32' ? 4 : 8);
        return new Cursor(bits.buffer).u64le();
      }
    }
  }

  #readCases(opcode: Opcode): number[] {
    const { tokens } = this.#job;
    const targets: Target[] = [];
    tokens.expect('(');
    tokens.list(')', () => tokens.key === ')' || targets.push(this.readTarget()));
    return targets.map((target, i) =>
      this.#addBranch(opcode, target, opcode.size + 4 * i, opcode.size + 4 * targets.length),
    );
  }

  #readVariable(opcode: Opcode, isLocal: boolean, most: number): number {
    const { tokens, diagnostics } = this.#job;
    const { span } = tokens;
    if (tokens.key === INTEGER) this.#variables.noteUse(isLocal, tokens.number);
    const given =
      tokens.key === INTEGER
        ? tokens.integer(0, 0xffff)
        : tokens.id(isLocal ? 'the name or number of a local' : 'the name or number of an argument');
    const variables = this.#variables;
    const number =
      typeof given === 'number' ? given : isLocal ? variables.local(given, span) : variables.argument(given, span);
    if (number > most)
      diagnostics.error(span, `${opcode.mnemonic} reaches only as far as ${most}, and this is ${number}: drop the .s.`);
    return number;
  }

  /** In hexadecimal it may be given by its bits. */
  #readShortConstant(): number {
    const { tokens, diagnostics } = this.#job;
    const { key, number } = tokens;
    if (
      key === INTEGER &&
      (number > 127 || number < -128) &&
      !(/^0x/i.test(tokens.written) && (number <= 255 || (number | 0) >> 7 === -1))
    ) {
      const pushed = (number << 24) >> 24;
      diagnostics.warning(
        tokens.span,
        `ldc.i4.s holds -128 to 127, so this pushes ${pushed}. For ${number}, write ldc.i4.`,
      );
    }
    return tokens.int32();
  }

  #readString(): string {
    const { tokens } = this.#job;
    if (tokens.key !== 'bytearray' && tokens.key !== 'ansi') return tokens.string();
    const bytes =
      tokens.keyword() === 'ansi' ? encodeUtf8(`${tokens.parenthesised(() => tokens.string())}\0`) : tokens.bytes();
    const whole = new Uint8Array((bytes.length + 1) & ~1);
    whole.set(bytes);
    return decodeUtf16(whole);
  }
}

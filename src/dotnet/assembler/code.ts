/** The instructions of one method, with their labels. Each keeps the form that the text gives. */
import { ByteWriter } from '../../binary/byte-writer.ts';
import { Cursor } from '../../binary/cursor.ts';
import { generalForm, type Opcode } from '../cil/opcodes.ts';
import { NIL } from '../metadata/token.ts';
import { decodeUtf16 } from '../pe/windows-types.ts';
import { type CodeItem, encodeCode } from '../writer/code-encoder.ts';
import { encodeUtf8 } from '../writer/primitives.ts';
import { encodeSignature } from '../writer/signature-writer.ts';
import type { Handle } from './declarations.ts';
import { cited, suggestion } from './diagnostics.ts';
import type { Job } from './job.ts';
import { readAnyReference, readFieldReference, readMethodReference } from './member-syntax.ts';
import { readFloat } from './scalars.ts';
import { INTEGER } from './scanner.ts';
import { readConvention, readSignatureEnd } from './signature-syntax.ts';
import type { Span } from './sources.ts';
import { readType, readTypeToken } from './type-syntax.ts';
import type { Variables } from './variables.ts';

/** A label's name, or a number. */
export interface Target extends Span {
  readonly label: string | number;
}

interface Instruction {
  readonly opcode: Opcode;
  operand: number | bigint | number[] | undefined;
}

interface Branch {
  readonly instruction: Instruction;
  readonly targets: readonly Target[];
  /** The offset that distances count from. */
  readonly origin: number;
}

export class Code {
  /** The IL offset of the next instruction. */
  offset = 0;
  readonly #job: Job;
  readonly #variables: Variables;
  readonly #items: CodeItem[] = [];
  readonly #labels = new Map<string, number>();
  readonly #branches: Branch[] = [];
  /** The instructions whose operand has no token yet. */
  readonly #waiting: { readonly instruction: Instruction; readonly handle: Handle }[] = [];

  constructor(job: Job, variables: Variables) {
    this.#job = job;
    this.#variables = variables;
  }

  get hasLabelAtEnd(): boolean {
    return [...this.#labels.values()].includes(this.offset);
  }

  /** The current token is the label's name, and its colon ends at `end`. */
  readLabel(name: string, end: number): void {
    const { tokens, diagnostics } = this.#job;
    const { size } = this.#labels;
    if (this.#labels.set(name, this.offset).size === size) {
      diagnostics.error(tokens.span, `This method already has a label ${cited(name)}. Rename one of them.`);
    }
    tokens.end = end;
    tokens.next();
  }

  addByte(byte: number): void {
    this.#items.push(Uint8Array.of(byte));
    this.offset++;
  }

  /** Adds an instruction and reads its operand. Gives the row that the operand names, if it is a type or a member. */
  add(opcode: Opcode): Handle | undefined {
    const instruction: Instruction = { opcode, operand: undefined };
    this.#items.push(instruction);
    this.offset += opcode.size;
    if (opcode.operand === 'none') return undefined;
    const handle = this.#readRow(opcode);
    instruction.operand = handle === undefined ? this.#readValue(instruction) : handle.token;
    if (handle?.token === NIL) this.#waiting.push({ instruction, handle });
    return handle;
  }

  readTarget(): Target {
    const { tokens } = this.#job;
    const from = tokens.place;
    const label = tokens.key === INTEGER ? tokens.int32() : tokens.id('a label');
    return { label, from, to: tokens.previousEnd };
  }

  /** A number stands for itself. A label that is not there is reported, and gives `undefined`. */
  offsetOf(target: Target): number | undefined {
    const { label } = target;
    if (typeof label === 'number') return label;
    const offset = this.#labels.get(label);
    if (offset === undefined) {
      const advice = `Put ${label}: before the instruction to go to.`;
      this.#job.diagnostics.error(
        target,
        () => `This method has no label ${cited(label)}.${suggestion(label, this.#labels.keys(), advice)}`,
      );
    }
    return offset;
  }

  /** Turns the labels of branches into distances, which can be done once the method has ended. */
  resolveBranches(): void {
    for (const { instruction, targets, origin } of this.#branches) {
      const { opcode } = instruction;
      instruction.operand =
        opcode.operand === 'switch'
          ? targets.map((target) => this.#distanceTo(target, origin, opcode))
          : this.#distanceTo(targets[0], origin, opcode);
    }
  }

  /** Once every handle has its token. */
  encode(): Uint8Array {
    for (const { instruction, handle } of this.#waiting) instruction.operand = handle.token;
    return encodeCode(this.#items, [], 'asWritten').code;
  }

  #distanceTo(target: Target, origin: number, opcode: Opcode): number {
    const { label } = target;
    const distance = typeof label === 'number' ? label : (this.offsetOf(target) ?? origin) - origin;
    if (opcode.operand !== 'target8') return distance;
    // A number may give the byte itself.
    if (distance >= -128 && distance <= (typeof label === 'number' ? 255 : 127)) return (distance << 24) >> 24;
    const long = generalForm(opcode).opcode.mnemonic;
    this.#job.diagnostics.error(
      target,
      `This is ${Math.abs(distance)} bytes away, too far for ${opcode.mnemonic}: write ${long}.`,
    );
    return 0;
  }

  #readRow({ operand, mnemonic }: Opcode): Handle | undefined {
    const job = this.#job;
    switch (operand) {
      case 'method':
        return readMethodReference(job, mnemonic === 'callvirt' || mnemonic === 'newobj');
      case 'field':
        return readFieldReference(job);
      case 'type':
        return { token: readTypeToken(job) };
      case 'token':
        return readAnyReference(job);
      default:
        return undefined;
    }
  }

  #readValue(instruction: Instruction): Instruction['operand'] {
    const job = this.#job;
    const { tokens, module } = job;
    const { opcode } = instruction;
    const kind = opcode.operand;
    switch (kind) {
      case 'target8':
      case 'target32':
      case 'switch': {
        const targets = kind === 'switch' ? this.#readCases() : [this.readTarget()];
        this.#branches.push({ instruction, targets, origin: this.offset });
        return undefined;
      }
      case 'local8':
      case 'argument8':
        return this.#readVariable(opcode, kind === 'local8', 0xff);
      case 'local16':
      case 'argument16':
        return this.#readVariable(opcode, kind === 'local16', 0xffff);
      case 'int8':
        return this.#readShortConstant() & 0xff;
      case 'uint8':
        return tokens.narrowInteger(8) & 0xff;
      case 'int64':
        return tokens.int64();
      case 'float32':
      case 'float64': {
        const bits = new ByteWriter(8);
        readFloat(tokens, bits, kind === 'float32' ? 4 : 8);
        return new Cursor(bits.buffer).u64le();
      }
      case 'string':
        return module.userString(this.#readString());
      case 'signature': {
        const signature = readSignatureEnd(job, readConvention(tokens), readType(job), 0);
        return module.tables.StandAloneSig.intern({ Signature: encodeSignature(signature) });
      }
      default:
        return tokens.int32();
    }
  }

  #readCases(): Target[] {
    const { tokens } = this.#job;
    const targets: Target[] = [];
    tokens.expect('(');
    tokens.list(')', () => tokens.key === ')' || targets.push(this.readTarget()));
    this.offset += 4 * targets.length;
    return targets;
  }

  #readVariable(opcode: Opcode, isLocal: boolean, most: number): number {
    const { tokens, diagnostics } = this.#job;
    const { span } = tokens;
    const given =
      tokens.key === INTEGER
        ? tokens.integer(0, 0xffff)
        : tokens.id(`the name or number of ${isLocal ? 'a local' : 'an argument'}`);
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

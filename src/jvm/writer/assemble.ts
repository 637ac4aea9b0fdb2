/* Turns nodes into bytes, with the shortest form of each instruction that reaches its operand. */
import { ByteWriter } from '../../binary/byte-writer.ts';
import { checkFits, WriteError } from '../../binary/write-error.ts';
import { FIRST_ARRAY_TYPE } from '../bytecode/instruction-cursor.ts';
import { ARRAY_TYPES, OPCODES, opcodeNamed } from '../bytecode/opcodes.ts';
import { type CodeInstruction, type CodeNode, type InstructionOf, type JumpMnemonic, Label } from './code-nodes.ts';
import { asInt, inRange, type Loadable } from './constants.ts';
import type { PoolBuilder } from './pool-builder.ts';

type Jump = InstructionOf<JumpMnemonic>;

const SHORT_JUMP = 3;
const LONG_JUMP = 5;
const SHORT_REACH = 0x7fff;
/** Widening one jump may put another out of reach. After this many rounds, those near the edge are widened too. */
const EXACT_ROUNDS = 4;

function codeOf(mnemonic: string): number {
  const code = opcodeNamed(mnemonic)?.code;
  if (code === undefined) throw new WriteError(`${mnemonic} is no instruction`);
  return code;
}

/** Each test stands beside its opposite, in pairs from `ifeq` and from `ifnull`. */
function oppositeOf(code: number): number {
  const first = codeOf(code < codeOf('ifnull') ? 'ifeq' : 'ifnull');
  return first + ((code - first) ^ 1);
}

function takesTwoSlots(constant: Loadable): boolean {
  if (constant.kind === 'Dynamic') return constant.descriptor === 'J' || constant.descriptor === 'D';
  return constant.kind === 'Long' || constant.kind === 'Double';
}

/** Where a distance is yet to be written. */
interface Patch {
  readonly at: number;
  readonly from: number;
  readonly target: Label;
  /** Only for a two-byte distance. */
  readonly jump?: Jump;
}

/** The bytes of a list of nodes, and where each node ended up. */
export class Assembly {
  readonly nodes: readonly CodeNode[];
  readonly bytes: Uint8Array;
  /** By position in `nodes`. */
  readonly offsets: number[] = [];
  readonly #pool: PoolBuilder;
  readonly #out = new ByteWriter(64);
  readonly #places = new Map<CodeNode, number>();
  readonly #widened = new Set<Jump>();
  #patches: Patch[] = [];
  #hasInstructionPlaces = false;

  constructor(nodes: readonly CodeNode[], pool: PoolBuilder) {
    this.nodes = nodes;
    this.#pool = pool;
    let round = 0;
    do this.#layOut();
    while (!this.#patch(round++ < EXACT_ROUNDS ? 0 : 2 ** round));
    this.bytes = this.#out.written();
  }

  /** Undefined for a node that is not in the code. */
  find(node: CodeNode): number | undefined {
    if (!(node instanceof Label || this.#hasInstructionPlaces)) {
      for (const [position, each] of this.nodes.entries()) {
        if (!(each instanceof Label)) this.#places.set(each, this.offsets[position]);
      }
      this.#hasInstructionPlaces = true;
    }
    return this.#places.get(node);
  }

  offsetOf(label: Label, user: string): number {
    const offset = this.#places.get(label);
    if (offset === undefined) throw new WriteError(`${user} uses a label that is not placed in the code`);
    return offset;
  }

  /** Whether a jump leads past the last instruction. */
  get jumpsToEnd(): boolean {
    return this.#patches.some(({ target }) => this.#places.get(target) === this.bytes.length);
  }

  #layOut(): void {
    const out = this.#out;
    out.length = 0;
    this.#patches = [];
    this.#places.clear();
    this.nodes.forEach((node, position) => {
      this.offsets[position] = out.length;
      if (!(node instanceof Label)) this.#write(node);
      else if (this.#places.has(node)) throw new WriteError(`the label at offset ${out.length} is placed twice`);
      else this.#places.set(node, out.length + node.shift);
    });
    checkFits(out.length, 0xffff, 'bytes of code in a method');
  }

  /** False if a jump had to be widened, which moves everything after it. */
  #patch(margin: number): boolean {
    const widened = this.#widened.size;
    for (const { at, from, target, jump } of this.#patches) {
      const distance = (this.#places.get(target) ?? this.offsetOf(target, `the jump at offset ${from}`)) - from;
      if (jump === undefined) this.#out.patchU32be(at, distance);
      else if (Math.max(distance, ~distance) + margin <= SHORT_REACH) this.#out.patchU16be(at, distance);
      else this.#widened.add(jump);
    }
    return this.#widened.size === widened;
  }

  #write(node: CodeInstruction): void {
    const out = this.#out;
    const pool = this.#pool;
    const code = codeOf(node.mnemonic);
    if ('slot' in node) this.#local(code, node);
    else if ('cases' in node) this.#switch(code, node);
    else if ('target' in node) this.#jump(code, node);
    else if ('constant' in node) {
      const index = pool.add(node.constant);
      if (takesTwoSlots(node.constant)) out.u8(codeOf('ldc2_w')).u16be(index);
      else if (index > 0xff || node.leastSize === 3) out.u8(codeOf('ldc_w')).u16be(index);
      else out.u8(code).u8(index);
    } else if ('member' in node) {
      out.u8(code).u16be(pool.add(node.member));
      if (node.mnemonic === 'invokeinterface') {
        const slots = pool.callType(node.member.descriptor).slots + 1;
        checkFits(slots, 0xff, 'slots of arguments');
        out.u8(slots).u8(0);
      }
    } else if ('type' in node) {
      out.u8(code).u16be(pool.add(node.type));
      if ('dimensions' in node) out.u8(inRange(node.dimensions, 1, 0xff, 'a number of dimensions'));
    } else if ('site' in node) out.u8(code).u16be(pool.add(node.site)).u16be(0);
    else if ('elementType' in node) out.u8(code).u8(ARRAY_TYPES.indexOf(node.elementType) + FIRST_ARRAY_TYPE);
    else if (node.mnemonic === 'bipush') out.u8(code).u8(inRange(node.value, -0x80, 0x7f, 'a bipush'));
    else if (node.mnemonic === 'sipush') out.u8(code).u16be(inRange(node.value, -0x8000, 0x7fff, 'a sipush'));
    else if (OPCODES[code].operand === 'none') out.u8(code);
    else throw new WriteError(`${node.mnemonic} lacks its operand`);
  }

  #local(code: number, node: Extract<CodeInstruction, { slot: number }>): void {
    const out = this.#out;
    const { leastSize = 1 } = node;
    const slot = inRange(node.slot, 0, 0xfffe, 'a local variable');
    if (node.mnemonic === 'iinc') {
      const amount = inRange(node.amount, -0x8000, 0x7fff, 'an increment');
      if (slot <= 0xff && amount === (amount << 24) >> 24 && leastSize <= 3) out.u8(code).u8(slot).u8(amount);
      else out.u8(codeOf('wide')).u8(code).u16be(slot).u16be(amount);
    } else if (slot > 0xff || leastSize > 2) out.u8(codeOf('wide')).u8(code).u16be(slot);
    else if (slot > 3 || leastSize > 1 || node.mnemonic === 'ret') out.u8(code).u8(slot);
    else out.u8(codeOf(`${node.mnemonic}_${slot}`));
  }

  #jump(code: number, jump: Jump): void {
    const out = this.#out;
    if (!this.#widened.has(jump) && jump.leastSize !== LONG_JUMP) {
      this.#patches.push({ from: out.length, at: out.u8(code).claim(2), target: jump.target, jump });
      return;
    }
    // A test has no long form, so its opposite skips a long goto.
    if (OPCODES[code].flow === 'branch') out.u8(oppositeOf(code)).u16be(SHORT_JUMP + LONG_JUMP);
    const from = out.length;
    out.u8(codeOf(jump.mnemonic === 'jsr' ? 'jsr_w' : 'goto_w'));
    this.#longDistance(from, jump.target);
  }

  #switch(code: number, { mnemonic, cases, target }: InstructionOf<'tableswitch'>): void {
    const out = this.#out;
    const from = out.length;
    const sorted = cases.toSorted((a, b) => a.value - b.value);
    const isTable = mnemonic === 'tableswitch';
    if (isTable && sorted.length === 0) throw new WriteError('a tableswitch needs at least one case');
    out.u8(code).align(4);
    this.#longDistance(from, target);
    if (isTable) {
      const [low, high] = [sorted[0].value, sorted[sorted.length - 1].value];
      checkFits(4 * (high - low), 0xffff, 'bytes of code in a method');
      out.u32be(low).u32be(high);
    } else out.u32be(sorted.length);
    sorted.forEach(({ value, target: caseTarget }, position) => {
      const previous = position === 0 ? asInt(value) - 1 : sorted[position - 1].value;
      if (asInt(value) === previous) throw new WriteError(`a switch has the case ${value} twice`);
      if (isTable) for (let gap = previous + 1; gap < value; gap++) this.#longDistance(from, target);
      else out.u32be(value);
      this.#longDistance(from, caseTarget);
    });
  }

  #longDistance(from: number, target: Label): void {
    this.#patches.push({ from, at: this.#out.claim(4), target });
  }
}

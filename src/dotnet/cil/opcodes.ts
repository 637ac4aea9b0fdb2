import { type Flow, type Mnemonic, OPCODE_FACTS, type OperandKind } from './opcode-facts.ts';

export type { Flow, Mnemonic, OperandKind };

export interface Opcode {
  readonly mnemonic: Mnemonic;
  /** As the specification writes it: `0x2a`, or `0xfe01` for two bytes. */
  readonly code: number;
  /** A small number for indexing arrays, below `OPCODE_SLOTS`. */
  readonly slot: number;
  readonly operand: OperandKind;
  /** Bytes of opcode and operand. For `switch`, the targets come on top. */
  readonly size: number;
  /** What is popped, bottom first, and after `>` what is pushed: `array index > value`. */
  readonly stack: string;
  readonly flow: Flow;
  readonly meaning: string;
}

/** The first byte of every two-byte opcode. */
export const TWO_BYTE_LEAD = 0xfe;
export const OPCODE_SLOTS = 0x200;

// biome-ignore format: grouped by size
const OPERAND_SIZES: Readonly<Record<OperandKind, number>> = {
  none: 0,
  int8: 1, uint8: 1, argument8: 1, local8: 1, target8: 1,
  argument16: 2, local16: 2,
  int32: 4, float32: 4, target32: 4, switch: 4, type: 4, method: 4, field: 4, token: 4, signature: 4, string: 4,
  int64: 8, float64: 8,
};

/** The slot of a one-byte opcode is its byte; that of a two-byte opcode is 0x100 plus its second byte. */
export const OPCODE_AT_SLOT: readonly (Opcode | undefined)[] = new Array(OPCODE_SLOTS).fill(undefined);

function slotOf(code: number): number {
  return code > 0xff ? 0x100 | (code & 0xff) : code;
}

function define(mnemonic: Mnemonic): Opcode {
  const facts = OPCODE_FACTS[mnemonic];
  const code = facts[0];
  const operand = facts[1];
  const slot = slotOf(code);
  const size = (code > 0xff ? 2 : 1) + OPERAND_SIZES[operand];
  const opcode = { mnemonic, code, slot, operand, size, stack: facts[2], flow: facts[3], meaning: facts[4] };
  (OPCODE_AT_SLOT as Opcode[])[slot] = opcode;
  return opcode;
}

/** Every opcode, in the order of their codes. */
export const OPCODES: readonly Opcode[] = (Object.keys(OPCODE_FACTS) as Mnemonic[]).map(define);

export function opcodeNamed(mnemonic: Mnemonic): Opcode;
export function opcodeNamed(mnemonic: string): Opcode | undefined;
export function opcodeNamed(mnemonic: string): Opcode | undefined {
  if (!Object.hasOwn(OPCODE_FACTS, mnemonic)) return undefined;
  return OPCODE_AT_SLOT[slotOf(OPCODE_FACTS[mnemonic as Mnemonic][0])];
}

/** For `InstructionCursor.nextAmong`. */
export function slotsWhere(isWanted: (opcode: Opcode) => boolean): Uint8Array {
  const slots = new Uint8Array(OPCODE_SLOTS);
  for (const opcode of OPCODES) if (isWanted(opcode)) slots[opcode.slot] = 1;
  return slots;
}

/** How many values an instruction pops and pushes; undefined where a signature decides. */
export function stackEffect(opcode: Opcode): { pops: number | undefined; pushes: number | undefined } {
  const [pops, pushes] = opcode.stack
    .split('>')
    .map((side) => (side.includes('*') ? undefined : (side.match(/\w+/g)?.length ?? 0)));
  return { pops, pushes };
}

/**
 * The instruction that a short form abbreviates, with the operand that is built into it, if any:
 * `br` for `br.s`, `ldloc` and 2 for `ldloc.2`. Any other opcode stands for itself.
 */
export function generalForm(opcode: Opcode): { opcode: Opcode; operand: number | undefined } {
  const [, stem, suffix] = /^(.+)\.(s|\d|m1)$/.exec(opcode.mnemonic) ?? [];
  if (stem === undefined) return { opcode, operand: undefined };
  const operand = suffix === 's' ? undefined : Number(suffix.replace('m', '-'));
  return { opcode: opcodeNamed(stem as Mnemonic), operand };
}

const TOKEN_OPERANDS: ReadonlySet<OperandKind> = new Set(['type', 'method', 'field', 'token', 'signature', 'string']);

/** Whether its operand is a token, of a row or of a string. */
export function takesToken({ operand }: Opcode): boolean {
  return TOKEN_OPERANDS.has(operand);
}

/** The rules of the grammar whose answers are remembered. */
import { OPCODE_SLOTS, OPCODES, type OperandKind } from '../../cil/opcodes.ts';
import type { TypeSignature } from '../../signatures/type-signature.ts';
import type { Handle } from '../declarations.ts';
import type { Job } from '../job.ts';
import { Memo } from '../memo.ts';
import { readAnyReference, readFieldReference, readInstanceMethod, readMethodReference } from './member-syntax.ts';
import { readNamedType, readTypeToken } from './type-syntax.ts';

const LONGEST_TYPE = 256;

// What a byte does to the search for the end of a type.
const PLAIN = 0;
const OPENS = 1;
const CLOSES = 2;
/** Unless it is inside brackets. */
const ENDS = 3;
/** Only the parser can tell. */
const UNCLEAR = 4;
/** It may start a comment. */
const SLASH = 5;
const ROLES = new Uint8Array(0x100).fill(UNCLEAR).fill(PLAIN, 0x21, 0x7f);
for (const [marks, role] of Object.entries({ '<': OPENS, '>': CLOSES, ' ,():': ENDS, '#': UNCLEAR, '/': SLASH })) {
  for (const mark of marks) ROLES[mark.charCodeAt(0)] = role;
}

/** Whether a type's name may go on with this byte, even after a space. */
function mayContinue(byte: number): boolean {
  return ROLES[byte] >= UNCLEAR || byte === 0x20 || byte === 0x2e || byte === 0x3c;
}

/** A guess at where the type ends whose name is at `start`, or -1. What stands after that cannot be a part of it. */
function typeEnd(bytes: Uint8Array, start: number, limit: number): number {
  let depth = 0;
  for (let at = start; at < limit; at++) {
    const role = ROLES[bytes[at]];
    if (role === PLAIN || (role === SLASH && bytes[at + 1] !== 0x2f && bytes[at + 1] !== 0x2a)) continue;
    if (role === OPENS) depth++;
    else if (role >= UNCLEAR) break;
    else if (depth === 0)
      return mayContinue(bytes[bytes[at] === 0x20 ? at + 1 : at]) || bytes[at - 1] === 0x2e ? -1 : at;
    else if (role === CLOSES) depth--;
  }
  return -1;
}

export class Memos {
  readonly instanceMethods: Memo<Handle>;
  /** By slot, for the opcodes that name a type or a member. */
  readonly operands: (Memo<Handle> | undefined)[] = new Array(OPCODE_SLOTS).fill(undefined);
  readonly #job: Job;
  readonly #namedTypes: Memo<TypeSignature>;

  constructor(job: Job) {
    this.#job = job;
    this.#namedTypes = new Memo(job, readNamedType);
    this.instanceMethods = new Memo(job, readInstanceMethod);
    const byKind: Partial<Record<OperandKind, Memo<Handle>>> = {
      field: new Memo(job, readFieldReference),
      method: new Memo(job, readMethodReference),
      type: new Memo(job, () => ({ token: readTypeToken(job) })),
      token: new Memo(job, readAnyReference),
    };
    for (const { slot, operand, mnemonic } of OPCODES)
      this.operands[slot] = mnemonic === 'callvirt' || mnemonic === 'newobj' ? this.instanceMethods : byKind[operand];
  }

  /** A type that starts with `class` or `valuetype`, which is the current token. */
  namedType(): TypeSignature {
    const { tokens } = this.#job;
    const { bytes } = tokens.text;
    const end = typeEnd(bytes, tokens.end + 1, Math.min(tokens.start + LONGEST_TYPE, bytes.length - 1));
    return end < 0 || tokens.hasMacros ? readNamedType(this.#job) : this.#namedTypes.between(tokens.start, end);
  }
}

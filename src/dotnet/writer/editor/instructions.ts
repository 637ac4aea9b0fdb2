/** Instructions as the editor shows them: one form of each, with objects for operands. */
import type { OPCODE_FACTS } from '../../cil/opcode-facts.ts';
import type { Mnemonic } from '../../cil/opcodes.ts';
import type { MethodSignature } from '../../signatures/type-signature.ts';
import type { Label } from '../code-encoder.ts';
import type { MemberUse, TypeUse } from './uses.ts';

/** `ldloc` stands for `ldloc.s` and `ldloc.0` too, and `br` for `br.s`. The writer picks the shortest. */
export type GeneralMnemonic = Exclude<Mnemonic, `${string}.${'s' | 'm1' | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`>;
export type OperandKindOf<Name extends Mnemonic> = (typeof OPCODE_FACTS)[Name][1];

interface Operands {
  none: undefined;
  int64: bigint;
  target32: Label;
  switch: readonly Label[];
  type: TypeUse;
  method: MemberUse;
  field: MemberUse;
  token: TypeUse | MemberUse;
  signature: MethodSignature;
  string: string;
}

export type OperandOf<Name extends Mnemonic> =
  OperandKindOf<Name> extends keyof Operands ? Operands[OperandKindOf<Name>] : number;

export type EditedInstruction<Name extends GeneralMnemonic = GeneralMnemonic> = {
  [One in Name]: {
    readonly mnemonic: One;
    readonly operand: OperandOf<One>;
    /** The bits of a NaN that was read, which a number would not keep. */
    readonly bits?: bigint;
  };
}[Name];

export type CodeNode = EditedInstruction | Label;

/** An end is exclusive. */
export interface EditedHandler {
  readonly kind: 'catch' | 'filter' | 'finally' | 'fault';
  readonly tryStart: Label;
  readonly tryEnd: Label;
  readonly handlerStart: Label;
  readonly handlerEnd: Label;
  readonly catchType?: TypeUse;
  readonly filterStart?: Label;
}

export interface EditedCode {
  nodes: CodeNode[];
  handlers: EditedHandler[];
  locals: TypeUse[];
  /** Whether locals and `localloc` memory start as zeros. */
  initLocals: boolean;
}

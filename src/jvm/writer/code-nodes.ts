/*
 * Code as a list of instructions and labels. An instruction has one spelling whatever its encoding: `iload_1` and the
 * wide `iload` are both `iload`, `ldc_w` and `ldc2_w` are `ldc`, and `goto_w` is `goto`.
 */
import type { ARRAY_TYPES } from '../bytecode/opcodes.ts';
import type { MemberReference } from '../classfile/constant-pool.ts';
import type { ClassConstant, DynamicConstant, Loadable } from './constants.ts';

type Whole = 'i' | 'l';
type Numeric = Whole | 'f' | 'd';
type Typed = Numeric | 'a';
type Comparison = 'eq' | 'ne' | 'lt' | 'ge' | 'gt' | 'le';

export type PlainMnemonic =
  | `iconst_${'m1' | 0 | 1 | 2 | 3 | 4 | 5}`
  | `${'l' | 'f' | 'd'}const_${0 | 1}`
  | `${Typed | 'b' | 'c' | 's'}a${'load' | 'store'}`
  | `${Numeric}${'add' | 'sub' | 'mul' | 'div' | 'rem' | 'neg'}`
  | `${Whole}${'shl' | 'shr' | 'ushr' | 'and' | 'or' | 'xor'}`
  | Exclude<`${Numeric}2${Numeric}` | `i2${'b' | 'c' | 's'}`, 'i2i' | 'l2l' | 'f2f' | 'd2d'>
  | `${'f' | 'd'}cmp${'l' | 'g'}`
  | `dup${'' | 2}${'' | '_x1' | '_x2'}`
  | `${Typed | ''}return`
  | `monitor${'enter' | 'exit'}`
  | ('nop' | 'aconst_null' | 'fconst_2' | 'pop' | 'pop2' | 'swap' | 'lcmp' | 'arraylength' | 'athrow');
export type LocalMnemonic = `${Typed}${'load' | 'store'}` | 'ret';
export type JumpMnemonic =
  `if${'' | '_icmp'}${Comparison}` | ('if_acmpeq' | 'if_acmpne' | 'ifnull' | 'ifnonnull' | 'goto' | 'jsr');
export type FieldMnemonic = `${'get' | 'put'}${'static' | 'field'}`;
export type CallMnemonic = `invoke${'virtual' | 'special' | 'static' | 'interface'}`;
export type TypeMnemonic = 'new' | 'anewarray' | 'checkcast' | 'instanceof';
export type ArrayType = (typeof ARRAY_TYPES)[number];

/** A place in the code. It takes no space, and stays between its neighbours when instructions come and go. */
export class Label {
  readonly mnemonic = 'label';
  /** Not zero only where a debug table of the source points into an instruction, or past the code. */
  readonly shift: number;

  constructor(shift = 0) {
    this.shift = shift;
  }
}

export interface SwitchCase {
  readonly value: number;
  readonly target: Label;
}

interface Sized {
  /** In bytes. A shorter form is not chosen, which is how a decoded instruction keeps its own. */
  leastSize?: number;
}

export type CodeInstruction =
  | { mnemonic: PlainMnemonic }
  | { mnemonic: 'bipush' | 'sipush'; value: number }
  | ({ mnemonic: 'ldc'; constant: Loadable } & Sized)
  | ({ mnemonic: LocalMnemonic; slot: number } & Sized)
  | ({ mnemonic: 'iinc'; slot: number; amount: number } & Sized)
  | ({ mnemonic: JumpMnemonic; target: Label } & Sized)
  | { mnemonic: 'tableswitch' | 'lookupswitch'; cases: readonly SwitchCase[]; target: Label }
  | { mnemonic: FieldMnemonic | CallMnemonic; member: MemberReference }
  | { mnemonic: 'invokedynamic'; site: DynamicConstant<'InvokeDynamic'> }
  | { mnemonic: TypeMnemonic; type: ClassConstant }
  | { mnemonic: 'multianewarray'; type: ClassConstant; dimensions: number }
  | { mnemonic: 'newarray'; elementType: ArrayType };

export type CodeNode = CodeInstruction | Label;
export type Mnemonic = CodeInstruction['mnemonic'];

/** The instructions that have one of these mnemonics. */
export type InstructionOf<Name extends Mnemonic, Each = CodeInstruction> = Each extends { mnemonic: infer Names }
  ? Name extends Names
    ? Each
    : never
  : never;

/** A row of the exception table. Rows are tried in order. */
export interface Handler {
  start: Label;
  end: Label;
  target: Label;
  /** Undefined catches everything, as `finally` does. */
  type: ClassConstant | undefined;
}

/** Longs and doubles take two slots. */
export function slotsEnd(node: { readonly mnemonic: string; readonly slot: number }): number {
  return node.slot + (node.mnemonic[0] === 'l' || node.mnemonic[0] === 'd' ? 2 : 1);
}

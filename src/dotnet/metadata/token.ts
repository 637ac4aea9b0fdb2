import type { Branded } from '../../binary/brand.ts';
import { hex } from '../../binary/text.ts';

/** A table's number in the top byte and a row, counted from 1, in the rest. ECMA-335 III.1.9 */
export type Token = Branded<'Token'>;

/** No row. Every reader gives this one value for a null index, whatever table the index would have named. */
export const NIL = 0 as Token;

/** The top byte of an `ldstr` operand, whose rest is an offset into the #US heap. */
export const USER_STRING = 0x70;

export function makeToken(table: number, row: number): Token {
  return (row === 0 ? 0 : (table << 24) | row) as Token;
}

export function tableOf(token: Token): number {
  return token >>> 24;
}

export function rowOf(token: Token): number {
  return token & 0xffffff;
}

/** `0x06000001` */
export function formatToken(token: number): string {
  return hex(token >>> 0, 8);
}

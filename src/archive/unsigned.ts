/* Unchecked reads of sizes and offsets, at positions that the caller has proved to lie inside `bytes`. */
import { i32le } from '../binary/cursor.ts';

export function u32le(bytes: Uint8Array, at: number): number {
  return i32le(bytes, at) >>> 0;
}

/** Inexact past 2^53, which is far past every limit. */
export function u64le(bytes: Uint8Array, at: number): number {
  return u32le(bytes, at) + u32le(bytes, at + 4) * 2 ** 32;
}

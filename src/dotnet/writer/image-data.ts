/** Bytes of the image that fields and vtable fixups point at. */
import type { Token } from '../metadata/token.ts';

/** A block stays in one piece, and is written only if something points into it. */
export interface DataBlock {
  /** `text` is read-only and `sdata` is writable. */
  readonly section: 'text' | 'sdata' | 'tls';
  bytes: Uint8Array;
  /** 8 by default. A block with a `formerAddress` moves by a multiple of this. */
  readonly alignment?: number;
  /** The address that it had. It keeps that if a little padding will do, so that two disassemblies can be compared. */
  readonly formerAddress?: number;
  /** Cells as wide as a pointer, which the loader fills with the address of `target`. */
  readonly pointers?: readonly { readonly offset: number; readonly target: DataAddress }[];
}

export interface DataAddress {
  readonly block: DataBlock;
  readonly offset: number;
}

/** Slots that the writer fills with the tokens of `methods`, and the runtime with their addresses. */
export interface VTable {
  readonly address: DataAddress;
  /** See `VTableFlags`. */
  readonly flags: number;
  readonly methods: readonly Token[];
}

/** A native export that jumps through a slot of a `VTable`. */
export interface SlotExport {
  readonly ordinal: number;
  readonly name: string | undefined;
  readonly slot: DataAddress;
}

/** The blocks that `addresses` lead to, directly or through pointers. */
export function blocksAt(addresses: readonly DataAddress[]): DataBlock[] {
  const blocks = new Set(addresses.map(({ block }) => block));
  // A set's iteration takes in what is added on the way.
  for (const block of blocks) for (const { target } of block.pointers ?? []) blocks.add(target.block);
  return [...blocks];
}

/** The slots through which native code calls managed methods, ECMA-335 II.25.3.3.3, and the exports that use them. */
import { Cursor, i32le } from '../../binary/cursor.ts';
import type { FlagTable } from '../../binary/flags.ts';
import { repeat, struct, uint16le, uint32le, uint64le } from '../../binary/layout.ts';
import { type Placement, readPlaced, skipPlaced } from '../../binary/placement.ts';
import type { Token } from '../metadata/token.ts';
import type { CliEnvelope } from './cli-header.ts';
import type { Image } from './image.ts';
import { type NativeExport, NativeLinkage } from './native-linkage.ts';
import { ReadBudget } from './read-budget.ts';

export const VTableFlags = {
  Slots32Bit: 0x01,
  Slots64Bit: 0x02,
  FromUnmanaged: 0x04,
  RetainAppDomain: 0x08,
  CallMostDerived: 0x10,
} as const satisfies FlagTable;

export const VTABLE_FIXUP = struct({
  VirtualAddress: uint32le({ meaning: 'The first slot.', refers: 'rva' }),
  Count: uint16le('How many slots there are. Each holds a method token until the runtime fills it in.'),
  Type: uint16le({ meaning: 'The width of a slot, and who calls through it.', flags: VTableFlags }),
});

const SLOT = { meaning: 'A method, which the runtime replaces with its address.', refers: 'token' };

export interface VTableFixup {
  readonly rva: number;
  readonly flags: number;
  readonly slotSize: number;
  readonly methods: readonly Token[];
}

export function vtableFixups({ image, cliHeader, cliHeaderOffset }: CliEnvelope, log?: Placement[]): VTableFixup[] {
  const input = image.open(cliHeader.VTableFixups, 'cli_header.VTableFixups', cliHeaderOffset);
  const budget = new ReadBudget(image.bytes.length);
  const fixups: VTableFixup[] = [];
  while (input !== undefined && input.remaining > 0) {
    const path = `vtable_fixups[${fixups.length}]`;
    const source = input.position;
    const { VirtualAddress: rva, Count: count, Type: flags } = readPlaced(VTABLE_FIXUP, input, path, log);
    const slotSize = flags & VTableFlags.Slots64Bit ? 8 : 4;
    budget.spend(count * slotSize, source, path);
    const offset = image.offsetOf(rva, count * slotSize, path, source);
    const slots = repeat<unknown>(count, slotSize === 8 ? uint64le(SLOT) : uint32le(SLOT));
    skipPlaced(slots, count * slotSize, new Cursor(image.bytes, offset), `${path}.Slots`, log);
    const methods = Array.from({ length: count }, (_, slot) => i32le(image.bytes, offset + slot * slotSize) as Token);
    fixups.push({ rva, flags, slotSize, methods });
  }
  return fixups;
}

/** The exports that only jump through a slot, by the address of that slot. */
export function exportsBySlot(image: Image): Map<number, NativeExport> {
  const exports = new NativeLinkage(image).readExports();
  return new Map(exports.flatMap((one) => (one.slot === undefined ? [] : [[one.slot, one] as const])));
}

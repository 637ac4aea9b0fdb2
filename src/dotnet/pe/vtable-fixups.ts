/** The slots through which native code calls managed methods. ECMA-335 II.25.3.3.3 */
import type { FlagTable } from '../../binary/flags.ts';
import { repeat, struct, uint16le, uint32le, uint64le, type ValueOf } from '../../binary/layout.ts';
import { type Placement, readPlaced, skipPlaced } from '../../binary/placement.ts';
import type { CliEnvelope } from './cli-header.ts';

export const VTableFlags = {
  Slots32Bit: 0x01,
  Slots64Bit: 0x02,
  FromUnmanaged: 0x04,
  FromUnmanagedRetainAppDomain: 0x08,
  CallMostDerived: 0x10,
} as const satisfies FlagTable;

const FIXUP = struct({
  VirtualAddress: uint32le({ meaning: 'The first slot.', refers: 'rva' }),
  Size: uint16le('How many slots there are.'),
  Type: uint16le({ meaning: 'How wide the slots are and who calls through them.', flags: VTableFlags }),
});
const FIXUP_SIZE = 8;
const SLOT = { meaning: 'A method, which the runtime replaces with its address.', refers: 'token' };

export type VTableFixup = ValueOf<typeof FIXUP>;

/** Each fixup's slots are checked to lie in the file. */
export function readVTableFixups({ image, cliHeader, cliHeaderOffset }: CliEnvelope, log?: Placement[]): VTableFixup[] {
  const fixups: VTableFixup[] = [];
  const input = image.open(cliHeader.VTableFixups, 'cli_header.VTableFixups', cliHeaderOffset);
  while (input !== undefined && input.remaining >= FIXUP_SIZE) {
    const path = `vtable_fixups[${fixups.length}]`;
    const source = input.position;
    const fixup = readPlaced(FIXUP, input, path, log);
    const isWide = (fixup.Type & VTableFlags.Slots64Bit) !== 0;
    const slots = repeat<unknown>(fixup.Size, isWide ? uint64le(SLOT) : uint32le(SLOT));
    const size = fixup.Size * (isWide ? 8 : 4);
    skipPlaced(slots, size, image.cursorAt(fixup.VirtualAddress, path, source), `${path}.Slots`, log);
    fixups.push(fixup);
  }
  return fixups;
}

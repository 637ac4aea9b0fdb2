/** ECMA-335 II.25.3.3 */
import type { FlagTable } from '../../binary/flags.ts';
import { struct, uint16le, uint32le, type ValueOf } from '../../binary/layout.ts';
import type { Image } from './image.ts';
import { directory } from './pe-headers.ts';

export const RuntimeFlags = {
  ILOnly: 0x0_0001,
  Requires32Bit: 0x0_0002,
  ILLibrary: 0x0_0004,
  StrongNameSigned: 0x0_0008,
  NativeEntryPoint: 0x0_0010,
  TrackDebugData: 0x1_0000,
  Prefers32Bit: 0x2_0000,
} as const satisfies FlagTable;

export const CLI_HEADER = struct({
  Cb: uint32le('The size of this header: 72.'),
  MajorRuntimeVersion: uint16le('Major version of this header: 2.'),
  MinorRuntimeVersion: uint16le('Minor version of this header: 5, or 0 in early files.'),
  MetaData: directory('the metadata'),
  Flags: uint32le({ meaning: 'Whether it is pure IL, 32-bit only, or signed.', flags: RuntimeFlags }),
  EntryPointToken: uint32le({ meaning: 'The method or file that starts the program, or 0.', refers: 'token' }),
  Resources: directory('the embedded resources'),
  StrongNameSignature: directory('the strong name signature'),
  CodeManagerTable: directory('a table that is never used'),
  VTableFixups: directory('the slots through which native code calls managed methods'),
  ExportAddressTableJumps: directory('a table that is never used'),
  ManagedNativeHeader: directory('the header of precompiled (ReadyToRun) code'),
});

export type CliHeader = ValueOf<typeof CLI_HEADER>;

/** What the structures that the CLI header points at need of a module. */
export interface CliEnvelope {
  readonly image: Image;
  readonly cliHeader: CliHeader;
  readonly cliHeaderOffset: number;
}

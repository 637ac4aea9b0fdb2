import type { Cursor } from '../binary/cursor.ts';
import { cutOff, FormatError } from '../binary/errors.ts';
import { hasFlag } from '../binary/flags.ts';
import { byteArray, uint32le } from '../binary/layout.ts';
import { type Placement, readPlaced } from '../binary/placement.ts';
import { hex } from '../binary/text.ts';
import type { Tables } from './metadata/accessors.ts';
import { type AssemblyName, assemblyName } from './metadata/assembly-name.ts';
import { Metadata } from './metadata/metadata.ts';
import { NIL, type Token } from './metadata/token.ts';
import { CLI_HEADER, type CliHeader, RuntimeFlags } from './pe/cli-header.ts';
import { Image } from './pe/image.ts';

/** Where the fields that errors point at lie in their headers. */
const METADATA_OFFSET = 8;
const ENTRY_POINT_OFFSET = 20;
const RESOURCES_OFFSET = 24;

const RESOURCE_LENGTH = uint32le('The size of the resource that follows.');

function required(input: Cursor | undefined, offset: number, structure: string, expected: string): Cursor {
  if (input === undefined) throw new FormatError({ offset, structure, expected, found: 'none' });
  return input;
}

/** One .NET file: an assembly's main module, or a `.netmodule`. Opening it reads the headers and nothing else. */
export class DotnetModule {
  readonly bytes: Uint8Array;
  readonly image: Image;
  readonly cliHeader: CliHeader;
  readonly cliHeaderOffset: number;
  readonly metadata: Metadata;
  readonly tables: Tables;

  /** With a `log`, which is for `explain`, a cut-off file is not refused but read as far as it goes. */
  constructor(bytes: Uint8Array, log?: Placement[]) {
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    const image = new Image(this.bytes, log);
    if (log === undefined) image.checkWhole();
    this.image = image;

    const pointer = image.directoryOffset('CLIHeader');
    const header = required(image.openDirectory('CLIHeader'), pointer, 'data_directories.CLIHeader', 'a CLI header');
    this.cliHeaderOffset = header.position;
    this.cliHeader = readPlaced(CLI_HEADER, header, 'cli_header', log);

    const source = this.cliHeaderOffset + METADATA_OFFSET;
    const { MetaData } = this.cliHeader;
    const structure = 'cli_header.MetaData';
    const root = log
      ? image.cursorAt(MetaData.VirtualAddress, structure, source)
      : image.open(MetaData, structure, source);
    const { position, remaining } = required(root, source, structure, 'metadata');
    this.metadata = new Metadata(this.bytes, position, Math.min(remaining, MetaData.Size), log);
    this.tables = this.metadata.tables;
    const { Module } = this.tables;
    if (Module.count === 0 && log === undefined) {
      throw new FormatError({ offset: Module.offset, structure: Module.path, expected: 'one row', found: 'none' });
    }
  }

  /** The name that the compiler gave the file. */
  get name(): string {
    return this.tables.Module.Name(this.tables.Module.token(1));
  }

  /** `undefined` for a module that has no manifest. */
  get assemblyName(): AssemblyName | undefined {
    const { Assembly } = this.tables;
    return Assembly.count === 0 ? undefined : assemblyName(this.metadata, Assembly.token(1));
  }

  /** A MethodDef, or the File that has it. `NIL` for a library, and for a mixed-mode image that starts in native code. */
  get entryPoint(): Token {
    const { Flags, EntryPointToken } = this.cliHeader;
    // Some tools write "no method" as row 0 of MethodDef.
    if ((EntryPointToken & 0xffffff) === 0 || hasFlag(Flags, RuntimeFlags.NativeEntryPoint)) return NIL;
    const source = this.cliHeaderOffset + ENTRY_POINT_OFFSET;
    return this.metadata.check(EntryPointToken as Token, source, 'cli_header.EntryPointToken');
  }

  /** The content of the resource at `offset` in this module's resources area: a length, then the bytes. II.22.24 */
  resourceAt(offset: number, log?: Placement[], meaning = ''): Uint8Array {
    const source = this.cliHeaderOffset + RESOURCES_OFFSET;
    const area = this.image.open(this.cliHeader.Resources, 'cli_header.Resources', source);
    const input = required(area, source, 'cli_header.Resources', 'an area for embedded resources');
    const path = `resources[${hex(offset)}]`;
    if (offset > input.remaining) throw cutOff(input.position, offset, input.end, path);
    input.position += offset;
    const length = readPlaced(RESOURCE_LENGTH, input, `${path}.Length`, log);
    return readPlaced(byteArray(length, meaning), input, `${path}.Content`, log);
  }
}

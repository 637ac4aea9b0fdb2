/** Lays a module out in an image: the order of the parts, and the addresses that tie them together. */
import { ByteWriter } from '../../binary/byte-writer.ts';
import { FormatError } from '../../binary/errors.ts';
import { WriteError, writing } from '../../binary/write-error.ts';
import { writeLayout } from '../../binary/write-layout.ts';
import { labelOf } from '../cil/instructions.ts';
import { NIL, rowOf, type Token } from '../metadata/token.ts';
import { CLI_HEADER, type CliHeader } from '../pe/cli-header.ts';
import { DEBUG_ENTRY, DEBUG_ENTRY_SIZE } from '../pe/debug-directory.ts';
import type { Directory } from '../pe/pe-headers.ts';
import { VTABLE_FIXUP, VTableFlags } from '../pe/vtable-fixups.ts';
import { type Body, mapBody, writeBody } from './body-writer.ts';
import { blocksAt, type DataAddress, type DataBlock } from './image-data.ts';
import { MACHINE_X86 } from './image-settings.ts';
import { ABSENT, ImageWriter } from './image-writer.ts';
import { writeExports, writeStartupStub, writeTlsDirectory } from './linkage-writer.ts';
import { type MetadataPlaces, MetadataWriter } from './metadata-writer.ts';
import type { DebugRecord, ModuleBuilder } from './module-builder.ts';
import { checkSize } from './primitives.ts';
import type { Renumbering } from './renumbering.ts';
import { copyBodies } from './source-bodies.ts';
import { writeWin32Resources } from './win32-writer.ts';

const CLI_HEADER_SIZE = 72;
const DATA_ALIGNMENT = 8;
const MOST_PADDING = 1024;

export class ModuleWriter {
  readonly #module: ModuleBuilder;
  readonly #renumbering: Renumbering;
  readonly #metadata: MetadataWriter;
  readonly #image: ImageWriter;
  readonly #out: ByteWriter;
  /** In the order of the FieldRVA table. */
  readonly #fieldData: readonly DataAddress[];
  readonly #blocks: readonly DataBlock[];
  readonly #placed = new Map<DataBlock, { offset: number; rva: number }>();
  /** Work that needs the address of every block. */
  readonly #patches: (() => void)[] = [];

  constructor(module: ModuleBuilder, renumbering: Renumbering) {
    const { tables, fieldData, vtableFixups, exports } = module;
    this.#module = module;
    this.#renumbering = renumbering;
    this.#metadata = new MetadataWriter(module, renumbering);
    const fields = renumbering.tokensOf('FieldRVA').map((row) => tables.FieldRVA.get(row, 'Field'));
    this.#fieldData = fields.map(
      (field) => fieldData.get(field) ?? this.#fail(field, 'has a FieldRVA row and no data'),
    );
    const kept = [...fieldData].filter(([field]) => !renumbering.isRemoved(field)).map(([, address]) => address);
    this.#blocks = blocksAt([
      ...kept,
      ...vtableFixups.map(({ address }) => address),
      ...exports.map(({ slot }) => slot),
    ]);
    const sections = new Set(['text', 'rsrc', 'reloc', ...this.#blocks.map(({ section }) => section)]);
    this.#image = new ImageWriter(module.image, sections.size, (module.source?.bytes.length ?? 0) + 0x4000);
    this.#out = this.#image.out;
  }

  /** Gives the file, and where in it the MVID is. */
  write(debugRecords: readonly DebugRecord[], timeStamp: number): { bytes: Uint8Array; mvid: number } {
    const image = this.#image;
    const { win32Resources } = this.#module;
    const has = (section: DataBlock['section']): boolean => this.#blocks.some((block) => block.section === section);
    let mvid = 0;
    image.section('text', () => {
      mvid = this.#writeText(debugRecords);
    });
    if (has('sdata')) image.section('sdata', () => this.#writeBlocks('sdata'));
    if (has('tls'))
      image.section('tls', () =>
        writeTlsDirectory(
          image,
          image.place(1, () => this.#writeBlocks('tls')),
        ),
      );
    for (const patch of this.#patches) patch();
    if (win32Resources.length > 0) {
      image.directories.Resource = image.section('rsrc', () => writeWin32Resources(image, win32Resources));
    }
    return { bytes: image.finish(timeStamp), mvid };
  }

  #writeText(debugRecords: readonly DebugRecord[]): number {
    const image = this.#image;
    const out = this.#out;
    const { image: settings, exports, entryPoint } = this.#module;
    // Only 32-bit Windows, and native callers, start the runtime through a stub.
    const hasStub = (settings.machine === MACHINE_X86 && !settings.is64Bit) || exports.length > 0;
    const importCells = out.length;
    if (hasStub) out.zeros(2 * image.pointerSize);
    const headerOffset = out.length;
    image.directories.CLIHeader = image.place(4, () => out.zeros(CLI_HEADER_SIZE));

    const bodies = this.#writeBodies();
    const resources = new Uint32Array(this.#renumbering.rowsOf('ManifestResource').length);
    const Resources = image.place(4, () => this.#writeResources(resources));
    let places!: MetadataPlaces;
    const MetaData = image.place(4, () => {
      places = this.#metadata.write(out, { bodies, resources });
    });
    this.#patches.push(() => {
      for (const [i, address] of this.#fieldData.entries())
        out.patchU32le(places.fieldAddress(i), this.#rvaOf(address));
    });
    const header: CliHeader = {
      Cb: CLI_HEADER_SIZE,
      MajorRuntimeVersion: settings.runtimeVersion[0],
      MinorRuntimeVersion: settings.runtimeVersion[1],
      MetaData,
      Flags: settings.runtimeFlags,
      EntryPointToken: this.#mapIn('the entry point', entryPoint),
      Resources,
      StrongNameSignature: image.place(4, () => out.zeros(settings.strongNameSize)),
      CodeManagerTable: ABSENT,
      VTableFixups: image.place(4, () => this.#writeFixups()),
      ExportAddressTableJumps: ABSENT,
      ManagedNativeHeader: ABSENT,
    };
    const headerBytes = new ByteWriter(CLI_HEADER_SIZE);
    writeLayout(headerBytes, CLI_HEADER, header);
    out.buffer.set(headerBytes.written(), headerOffset);

    image.directories.Debug = this.#writeDebugDirectory(debugRecords);
    if (hasStub) writeStartupStub(image, importCells);
    if (exports.length > 0) this.#writeExports();
    this.#writeBlocks('text');
    return places.mvid;
  }

  /** Returns the address of each method's body. */
  #writeBodies(): Uint32Array {
    const module = this.#module;
    const renumbering = this.#renumbering;
    const { source, bodies, tables } = module;
    // Rows of other tables move only when one is removed. That rebuilds the heaps, and so does replacing a body.
    const tokensChange = this.#metadata.rebuildsHeaps || renumbering.moves('Field', 'MethodDef');
    const addresses = new Uint32Array(tokensChange ? renumbering.rowsOf('MethodDef').length : tables.MethodDef.count);
    if (source !== undefined && !tokensChange) copyBodies(source, this.#out, this.#image.rvaOf(0), addresses);
    /** By old address: methods that shared a body still do. */
    const shared = new Map<number, number>();
    for (const method of tokensChange ? renumbering.tokensOf('MethodDef') : bodies.keys()) {
      const i = rowOf(renumbering.map(method)) - 1;
      const old = bodies.has(method) ? 0 : tables.MethodDef.get(method, 'RVA');
      addresses[i] = shared.get(old) ?? 0;
      const body = addresses[i] === 0 ? module.bodyOf(method) : undefined;
      if (body === undefined) continue;
      try {
        addresses[i] = this.#image.rvaOf(writeBody(this.#out, tokensChange ? this.#mapBody(method, body) : body));
      } catch (error) {
        throw writing(error, module.describe(method));
      }
      if (old !== 0) shared.set(old, addresses[i]);
      checkSize(this.#out.length);
    }
    return addresses;
  }

  #mapBody(method: Token, body: Body): Body {
    try {
      return mapBody(body, method, this.#metadata.mapOperand);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      const problem = `at ${labelOf(error.offset)}: ${error.problem}`;
      throw new WriteError(`its tokens cannot be renumbered, since its code cannot be read ${problem}`);
    }
  }

  /** Fills `offsets` with each row's Offset cell. A resource keeps its offset if a little padding will do. */
  #writeResources(offsets: Uint32Array): void {
    const { tables, resources, source } = this.#module;
    const out = this.#out;
    const start = out.length;
    const rows = this.#renumbering.tokensOf('ManifestResource').map((row, index) => {
      offsets[index] = tables.ManifestResource.get(row, 'Offset');
      return { row, index, former: source?.tables.ManifestResource.has(row) ? offsets[index] : 2 ** 32 };
    });
    for (const { row, index, former } of rows.sort((a, b) => a.former - b.former)) {
      if (tables.ManifestResource.get(row, 'Implementation') !== NIL) continue;
      const bytes = resources.get(row) ?? this.#fail(row, 'is an embedded resource with no content');
      const gap = start + former - out.length;
      if (gap >= 0 && gap <= MOST_PADDING) out.zeros(gap);
      else out.align(DATA_ALIGNMENT, start);
      offsets[index] = out.length - start;
      out.u32le(bytes.length).bytes(bytes);
    }
  }

  #writeFixups(): void {
    const out = this.#out;
    for (const { address, flags, methods } of this.#module.vtableFixups) {
      const entry = out.length;
      const slotSize = flags & VTableFlags.Slots64Bit ? 8 : 4;
      writeLayout(out, VTABLE_FIXUP, { VirtualAddress: 0, Count: methods.length, Type: flags });
      this.#patches.push(() => {
        out.patchU32le(entry, this.#rvaOf(address));
        const slots = this.#offsetOf(address, methods.length * slotSize, 'the slots of a vtable fixup');
        for (const [i, method] of methods.entries())
          out.patchU32le(slots + i * slotSize, this.#mapIn('a vtable fixup', method));
      });
    }
  }

  #writeExports(): void {
    const module = this.#module;
    const exports = module.exports.map(({ ordinal, name, slot }) => ({ ordinal, name, slot: () => this.#rvaOf(slot) }));
    writeExports(this.#image, module.tables.Module.get(module.token, 'Name'), exports);
  }

  #writeDebugDirectory(records: readonly DebugRecord[]): Directory {
    const out = this.#out;
    let next = out.align(4).length + DEBUG_ENTRY_SIZE * records.length;
    const directory = this.#image.place(4, () => {
      for (const { data, ...fields } of records) {
        const place = {
          AddressOfRawData: data.length && this.#image.rvaOf(next),
          PointerToRawData: data.length && next,
        };
        writeLayout(out, DEBUG_ENTRY, { ...fields, ...place, Characteristics: 0, SizeOfData: data.length });
        next += data.length;
      }
    });
    for (const { data } of records) out.bytes(data);
    return directory;
  }

  #writeBlocks(section: DataBlock['section']): void {
    const image = this.#image;
    for (const block of this.#blocks.filter((block) => block.section === section)) {
      const { alignment = DATA_ALIGNMENT, formerAddress = 0, bytes, pointers = [] } = block;
      checkSize(this.#out.length + bytes.length);
      const gap = formerAddress - image.rva;
      this.#out.zeros(gap >= 0 && gap <= MOST_PADDING ? gap : ((gap % alignment) + alignment) % alignment);
      this.#placed.set(block, { offset: this.#out.length, rva: image.rva });
      // An address must lie inside its section, even that of nothing.
      this.#out.bytes(bytes).zeros(bytes.length === 0 ? 1 : 0);
      for (const { offset, target } of pointers) {
        image.pointer(() => this.#rvaOf(target), this.#offsetOf({ block, offset }, image.pointerSize, 'a pointer'));
      }
    }
  }

  #rvaOf({ block, offset }: DataAddress): number {
    return (this.#placed.get(block)?.rva as number) + offset;
  }

  #offsetOf({ block, offset }: DataAddress, size: number, what: string): number {
    const room = block.bytes.length - offset;
    if (size > room) throw new WriteError(`expected ${size} bytes of data for ${what}, found ${room}`);
    return (this.#placed.get(block)?.offset as number) + offset;
  }

  #mapIn(structure: string, token: Token): Token {
    try {
      return this.#renumbering.map(token);
    } catch (error) {
      throw writing(error, structure);
    }
  }

  #fail(row: Token, problem: string): never {
    throw new WriteError(problem, this.#module.describe(row));
  }
}

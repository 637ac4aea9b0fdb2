/** The header of precompiled code. dotnet/runtime, "ReadyToRun File Format". */
import { i32le } from '../../binary/cursor.ts';
import type { FlagTable } from '../../binary/flags.ts';
import { byteArray, list, struct, uint16le, uint32le } from '../../binary/layout.ts';
import { type Placement, readPlaced } from '../../binary/placement.ts';
import type { CliEnvelope } from './cli-header.ts';
import type { Image } from './image.ts';
import { machineOf } from './machine.ts';
import { type Directory, directory } from './pe-headers.ts';

/** "RTR" */
const SIGNATURE = 0x52_5452;

export const ReadyToRunFlags = {
  PlatformNeutralSource: 0x001,
  SkipTypeValidation: 0x002,
  Partial: 0x004,
  NonSharedPInvokeStubs: 0x008,
  EmbeddedMsil: 0x010,
  Component: 0x020,
  MultiModuleVersionBubble: 0x040,
  UnrelatedR2RCode: 0x080,
  PlatformNativeImage: 0x100,
} as const satisfies FlagTable;

const SECTION_TYPES: Readonly<Record<number, readonly [name: string, meaning: string]>> = {
  100: ['CompilerIdentifier', 'The name and version of the native compiler.'],
  101: ['ImportSections', 'Lists the cells that the runtime fills in for the native code.'],
  102: ['RuntimeFunctions', 'The address and unwind data of each native function.'],
  103: ['MethodDefEntryPoints', 'Which native function each MethodDef has.'],
  104: ['ExceptionInfo', 'The exception clauses of native functions.'],
  105: ['DebugInfo', 'Maps native code back to IL offsets and variables.'],
  106: ['DelayLoadMethodCallThunks', 'Native stubs that bind a call when it is first made.'],
  108: ['AvailableTypes', 'A hash table of the types here, by name.'],
  109: ['InstanceMethodEntryPoints', 'Which native function each generic instance has.'],
  110: ['InliningInfo', 'Which methods were inlined where, in the first format.'],
  111: ['ProfileDataInfo', 'Counts from a training run.'],
  112: ['ManifestMetadata', 'Metadata that names further assemblies that the native code uses.'],
  113: ['AttributePresence', 'A filter that rules out attributes without reading metadata.'],
  114: ['InliningInfo2', 'Which methods were inlined where.'],
  115: ['ComponentAssemblies', 'The assemblies of a composite image.'],
  116: ['OwnerCompositeExecutable', 'The name of the composite image that has the native code.'],
  117: ['PgoInstrumentationData', 'Profile data for the JIT.'],
  118: ['ManifestAssemblyMvids', 'The builds of other assemblies that the native code relies on.'],
  119: ['CrossModuleInlineInfo', 'Which methods of other modules were inlined where.'],
  120: ['HotColdMap', 'Pairs the often and the seldom run parts of split functions.'],
  121: ['MethodIsGenericMap', 'One bit for each MethodDef: whether it is generic.'],
  122: ['EnclosingTypeMap', 'The enclosing type of each TypeDef.'],
  123: ['TypeGenericInfoMap', 'The arity, variance and constraints of each TypeDef, in brief.'],
};

const HEADER = struct({
  Signature: byteArray(4, { meaning: '"RTR", the mark of ReadyToRun code.', text: true }),
  MajorVersion: uint16le('Major version of the format; a runtime ignores code that is too old for it.'),
  MinorVersion: uint16le('Minor version of the format.'),
  Flags: uint32le({ meaning: 'How the code was compiled.', flags: ReadyToRunFlags }),
  Sections: list(
    'NumberOfSections',
    uint32le('How many sections follow.'),
    struct({
      Type: uint32le({ meaning: 'What the section holds.', refers: 'readyToRunSection' }),
      Section: directory('the section'),
    }),
  ),
});

export interface ReadyToRunSection extends Directory {
  readonly type: number;
  /** `RuntimeFunctions`; `Section130` for a type that is newer than this reader. */
  readonly name: string;
  readonly meaning: string;
}

export interface ReadyToRunHeader {
  /** In the file. */
  readonly offset: number;
  readonly majorVersion: number;
  readonly minorVersion: number;
  readonly flags: number;
  readonly sections: readonly ReadyToRunSection[];
}

export function readyToRunSectionName(type: number): string {
  return SECTION_TYPES[type]?.[0] ?? `Section${type}`;
}

/** `undefined` for a module with no precompiled code, or with another kind (NGen). */
export function readReadyToRun(module: CliEnvelope, log?: Placement[]): ReadyToRunHeader | undefined {
  const { image, cliHeader, cliHeaderOffset } = module;
  const { VirtualAddress, Size } = cliHeader.ManagedNativeHeader;
  if (VirtualAddress === 0 || Size === 0) return undefined;
  const input = image.cursorAt(VirtualAddress, 'cli_header.ManagedNativeHeader', cliHeaderOffset);
  const offset = input.position;
  if (i32le(image.bytes, offset) !== SIGNATURE) return undefined;
  const header = readPlaced(HEADER, input, 'ready_to_run', log);
  const sections = header.Sections.map(({ Type: type, Section }) => ({
    ...Section,
    type,
    name: readyToRunSectionName(type),
    meaning: SECTION_TYPES[type]?.[1] ?? 'A ReadyToRun section of a kind that is newer than this reader.',
  }));
  return {
    offset,
    majorVersion: header.MajorVersion,
    minorVersion: header.MinorVersion,
    flags: header.Flags,
    sections,
  };
}

/**
 * The file offsets between which the native functions lie. Only x64 records where a function ends;
 * elsewhere the range stops at the start of the last one.
 */
export function nativeCodeRange(image: Image, header: ReadyToRunHeader): { start: number; end: number } | undefined {
  const path = 'ready_to_run.RuntimeFunctions';
  const table = header.sections.find(({ name }) => name === 'RuntimeFunctions');
  const input = image.open(table, path, header.offset);
  const hasEnds = machineOf(image.pe?.coff.Machine ?? 0)?.processor === 'x64';
  if (input === undefined || input.remaining < (hasEnds ? 12 : 8)) return undefined;
  const offsetAt = (at: number): number => image.offsetOf(i32le(image.bytes, at) >>> 0, 0, path, at);
  // Eight bytes from the end is the last function's end on x64, and its start elsewhere.
  return { start: offsetAt(input.position), end: offsetAt(input.end - 8) };
}

import { digest } from '#digest';
import { hasFlag } from '../../binary/flags.ts';
import type { DotnetModule } from '../module.ts';
import { RuntimeFlags } from '../pe/cli-header.ts';
import { DebugType } from '../pe/debug-directory.ts';
import { GUID_SIZE } from '../pe/windows-types.ts';
import { renumberWithFillers } from './full-tables.ts';
import { TIME_STAMP_OFFSET } from './image-writer.ts';
import type { DebugRecord, ModuleBuilder } from './module-builder.ts';
import { ModuleWriter } from './module-writer.ts';
import type { Renumbering } from './renumbering.ts';

/** Something that the source had and the result has not. */
export interface Notice {
  readonly kind: 'strongName' | 'authenticode' | 'pdb' | 'precompiledCode' | 'webcil';
  readonly message: string;
}

export interface WrittenModule {
  readonly bytes: Uint8Array;
  readonly notices: readonly Notice[];
}

const MESSAGES: Readonly<Record<Notice['kind'], string>> = {
  strongName:
    'the strong name signature no longer fits and is left blank; .NET does not check it, but .NET Framework may',
  authenticode: 'the Authenticode signature no longer fits and was dropped',
  pdb: 'the PDB no longer fits, since code or tokens changed, and the link to it was dropped',
  precompiledCode: 'precompiled (ReadyToRun) code was dropped: the result is IL only',
  webcil: 'the result is a PE file, not Webcil',
};

function isAboutPdb({ Type }: DebugRecord): boolean {
  return Type === DebugType.CodeView || Type === DebugType.PdbChecksum || Type === DebugType.EmbeddedPortablePdb;
}

/** A PDB has a row for each method, names other rows by token, and names instructions by offset. */
function fitsPdb(module: ModuleBuilder, source: DotnetModule, renumbering: Renumbering): boolean {
  return (
    module.bodies.size === 0 &&
    module.tables.MethodDef.count === source.tables.MethodDef.count &&
    !renumbering.moves('MethodDef', 'TypeDef', 'TypeRef', 'TypeSpec', 'StandAloneSig', 'AssemblyRef')
  );
}

function lossesOf({ image, cliHeader }: DotnetModule): Record<Exclude<Notice['kind'], 'pdb'>, boolean> {
  const signature = image.open(cliHeader.StrongNameSignature, 'cli_header.StrongNameSignature');
  const isSigned = signature?.take(signature.remaining).some((byte) => byte !== 0) ?? false;
  return {
    strongName: isSigned && hasFlag(cliHeader.Flags, RuntimeFlags.StrongNameSigned),
    authenticode: (image.directories.Certificate?.Size ?? 0) > 0,
    precompiledCode: cliHeader.ManagedNativeHeader.Size > 0,
    webcil: image.format === 'Webcil',
  };
}

/** Makes the MVID, as a version 4 UUID, and the time stamp from a hash of the file. */
function stamp(bytes: Uint8Array, mvid: number | undefined): void {
  if (mvid !== undefined) bytes.fill(0, mvid, mvid + GUID_SIZE);
  const hash = Uint8Array.from(digest('sha256', bytes));
  hash[7] = (hash[7] & 0x0f) | 0x40;
  hash[8] = (hash[8] & 0x3f) | 0x80;
  // As in the C# compiler's deterministic builds, the top bit tells the stamp from a time.
  hash[GUID_SIZE + 3] |= 0x80;
  if (mvid !== undefined) bytes.set(hash.subarray(0, GUID_SIZE), mvid);
  bytes.set(hash.subarray(GUID_SIZE, GUID_SIZE + 4), TIME_STAMP_OFFSET);
}

/** The same module gives the same bytes. The builder keeps its tokens, so it can be changed and written again. */
export function writeModule(module: ModuleBuilder): WrittenModule {
  const { source, debugRecords, tables, token } = module;
  const renumbering = renumberWithFillers(module);
  const losesPdb = source !== undefined && debugRecords.some(isAboutPdb) && !fitsPdb(module, source, renumbering);
  const records = losesPdb ? debugRecords.filter((record) => !isAboutPdb(record)) : debugRecords;

  // A module that is written unchanged is still the same build.
  const isSameBuild = source !== undefined && !module.changes.any;
  const timeStamp = isSameBuild ? (source.image.pe?.coff.TimeDateStamp ?? 0) : 0;
  const { bytes, mvid } = new ModuleWriter(module, renumbering).write(records, timeStamp);
  const given = tables.Module.get(token, 'Mvid');
  const isChosen = given !== undefined && given !== source?.tables.Module.Mvid(token);
  if (!isSameBuild) stamp(bytes, isChosen ? undefined : mvid);

  const losses: Partial<Record<string, boolean>> = { ...(source && lossesOf(source)), pdb: losesPdb };
  const kinds = Object.keys(MESSAGES) as Notice['kind'][];
  return { bytes, notices: kinds.filter((kind) => losses[kind]).map((kind) => ({ kind, message: MESSAGES[kind] })) };
}

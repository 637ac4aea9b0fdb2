/** Damages a file at random and runs the PE, metadata, PDB and explain readers over it. */
import { FormatError } from '../../src/binary/errors.ts';
import { spaceUse } from '../../src/dotnet/explain/space.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { findPdb } from '../../src/dotnet/pdb/find-pdb.ts';
import { versionInfoOf } from '../../src/dotnet/pe/version-resource.ts';
import { exportsBySlot } from '../../src/dotnet/pe/vtable-fixups.ts';
import { dumpMetadata } from '../peers/metadata-dump.ts';
import { fixture } from './fixture-files.ts';
import { explain, firstDisagreement } from './tiling.ts';

function allowFault<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    if (!Number.isInteger(error.offset) || error.offset < 0) throw new Error(`not located: ${error.message}`);
    return undefined;
  }
}

const LINES = new DotnetModule(fixture('source-lines/Lines.dll'));

/** Throws unless every outcome is a result or a located error. `sampleEvery` spans are also asked for alone. */
export function exercise(bytes: Uint8Array, sampleEvery: number): void {
  const { spans } = explain(bytes);
  const sample = spans.filter((span, i) => i % sampleEvery === 0 || /unread$|unclaimed$/.test(span.path));
  const disagreement = firstDisagreement(bytes, sample);
  if (disagreement !== undefined) throw new Error(JSON.stringify(disagreement));

  const { pdb } = findPdb(LINES, () => bytes, 'Lines.dll');
  // A PDB that is accepted must answer without a fault.
  for (const method of pdb === undefined ? [] : LINES.tables.MethodDef) {
    pdb.localNames(method);
    pdb.kickoffOf(method);
    for (const { document } of pdb.sequencePoints(method)) pdb.document(document);
  }

  const module = allowFault(() => new DotnetModule(bytes));
  if (module === undefined) return;
  const embedded = findPdb(module, () => undefined, 'Lines.dll').pdb;
  allowFault(() => dumpMetadata(module, embedded));
  allowFault(() => [module.assemblyName, module.entryPoint]);
  allowFault(() => versionInfoOf(module.image));
  allowFault(() => exportsBySlot(module.image));
  const space = allowFault(() => spaceUse(module));
  if (Object.values(space ?? {}).some((size) => !(size >= 0))) throw new Error(JSON.stringify(space));
}

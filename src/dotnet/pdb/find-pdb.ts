import { FormatError, within } from '../../binary/errors.ts';
import { inflateEntry } from '../../binary/inflate-entry.ts';
import { decodeUtf8, escapeControls, fileNameOf, hex } from '../../binary/text.ts';
import type { DotnetModule } from '../module.ts';
import { type CodeView, type EmbeddedPdb, readDebugDirectory } from '../pe/debug-directory.ts';
import { PortablePdb } from './portable-pdb.ts';

const WINDOWS_PDB_MARK = 'Microsoft C/C++ ';

interface PdbSearch {
  readonly pdb?: PortablePdb;
  /** Why a PDB that was found is not used. */
  readonly warning?: string;
}

function isWindowsPdb(bytes: Uint8Array): boolean {
  return decodeUtf8(bytes.subarray(0, WINDOWS_PDB_MARK.length)) === WINDOWS_PDB_MARK;
}

function inflatePdb({ offset, deflated, inflatedSize }: EmbeddedPdb): Uint8Array {
  try {
    return inflateEntry(deflated, inflatedSize, offset);
  } catch (error) {
    throw within(error, 'debug_directory.PortablePdbImage');
  }
}

function refusal(what: string, reason: string): PdbSearch {
  return { warning: escapeControls(`${what} is not used: ${reason}`) };
}

function refusedIfDamaged(what: string, search: () => PdbSearch): PdbSearch {
  try {
    return search();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return refusal(what, `it is damaged: ${error.message}`);
  }
}

function formatId({ guid, stamp }: { guid: string; stamp: number }): string {
  return `${guid} ${hex(stamp, 8)}`;
}

/** `builds` are the ids that the PDB may have; `undefined` takes any. */
function open(what: string, bytes: Uint8Array, builds: readonly CodeView[] | undefined): PdbSearch {
  if (isWindowsPdb(bytes)) return refusal(what, 'it is a Windows PDB; build with DebugType portable or embedded');
  const pdb = new PortablePdb(bytes);
  if (builds?.length === 0) return refusal(what, 'the module was built without a PDB');
  if (builds !== undefined && !builds.some((build) => formatId(build) === formatId(pdb))) {
    return refusal(what, `it is from another build: its id is ${formatId(pdb)}, not ${formatId(builds[0])}`);
  }
  pdb.check();
  return { pdb };
}

/** The last part of a path from any system, if it is a plain name of a PDB. */
function pdbFileName(path: string): string[] {
  const name = fileNameOf(path);
  const isPlain = /\.pdb$/i.test(name) && !name.includes(':') && escapeControls(name) === name;
  return isPlain ? [name] : [];
}

/**
 * The module's embedded PDB, or else the one beside it. `beside` reads a file in the module's folder and is only
 * ever given a bare name: the module's own with `.pdb`, then the one that the compiler recorded.
 */
export function findPdb(
  module: DotnetModule,
  beside: (fileName: string) => Uint8Array | undefined,
  moduleFileName: string,
): PdbSearch {
  return refusedIfDamaged('the debug directory', () => {
    const { codeViews, embeddedPdb } = readDebugDirectory(module.image);
    const builds = codeViews.toSorted((a, b) => Number(b.isPortable) - Number(a.isPortable));
    let refused: PdbSearch | undefined;
    if (embeddedPdb !== undefined) {
      const what = 'the embedded PDB';
      const result = refusedIfDamaged(what, () => open(what, inflatePdb(embeddedPdb), builds[0] && builds));
      if (result.pdb !== undefined) return result;
      refused = result;
    }
    const ownName = `${moduleFileName.replace(/\.[^./\\]*$/, '')}.pdb`;
    for (const name of new Set([ownName, builds[0]?.path ?? ''].flatMap(pdbFileName))) {
      const bytes = beside(name);
      if (bytes === undefined) continue;
      const result = refusedIfDamaged(name, () => open(name, bytes, builds));
      if (result.pdb !== undefined) return result;
      refused ??= result;
    }
    return refused ?? {};
  });
}

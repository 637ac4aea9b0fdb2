/** Lets `run` and `trace` take IL source. The assembler is loaded only when the input is some. */
import { stemOf } from '../dotnet/assembler/text/sources.ts';
import { HEAD_SIZE, mayHoldCode } from '../workspace/file-kind.ts';
import { describeForeign, IL_SOURCE } from '../workspace/foreign-kind.ts';
import type { Entry } from '../workspace/host.ts';
import type { Inputs } from '../workspace/inputs.ts';
import { memoryEntry } from '../workspace/memory-host.ts';
import { QUIET } from '../workspace/watcher.ts';
import { assembleEntry, IlSourceError, warnOf } from './asm.ts';

/** A few instructions may look like any text, and then the name decides. */
function isIlSource(entry: Entry): boolean {
  return (
    !mayHoldCode(entry.head(HEAD_SIZE)) && (/\.il$/i.test(entry.name) || describeForeign(entry.open()) === IL_SOURCE)
  );
}

function entryOf(path: string, bytes: Uint8Array): Entry {
  return memoryEntry(new Map([[path, bytes]]), path) as Entry;
}

/**
 * Where the inputs are one file of IL, gives its assembly in its place, with a PDB that points into the file.
 * `method` is then set if the text is a bare body or lone methods. Any other inputs are given back as they are.
 */
export function withIlAssembled(inputs: Inputs): { inputs: Inputs; method?: string } {
  const [root, other] = inputs.roots(QUIET);
  if (!root?.isNamed || other !== undefined || !isIlSource(root.entry)) return { inputs };
  const source = root.entry;
  const pdbName = `${stemOf(source.name)}.pdb`;
  const { module, diagnostics } = assembleEntry(source, { fileName: `${stemOf(source.name)}.dll`, pdb: 'text' });
  if (module === undefined) throw new IlSourceError(diagnostics);
  warnOf(inputs, diagnostics);
  const entry: Entry = {
    ...entryOf(source.path, module.bytes),
    beside: (path) => (path === pdbName ? entryOf(path, module.pdb as Uint8Array) : source.beside(path)),
    neighbours: (names) => source.neighbours(names),
  };
  return { inputs: inputs.over(() => [{ entry, isNamed: true }]), method: module.start?.name };
}

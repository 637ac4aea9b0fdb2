import { LIMITS } from '../binary/limits.ts';
import { type Assembled, type AssembleOptions, assemble } from '../dotnet/assembler/assemble.ts';
import { type Diagnostic, formatDiagnostic } from '../dotnet/assembler/diagnostics.ts';
import { describeForeign, IL_SOURCE, PLAIN_TEXT } from '../workspace/foreign-kind.ts';
import { type Entry, readAll } from '../workspace/host.ts';
import { InputError } from '../workspace/input-error.ts';
import type { Inputs } from '../workspace/inputs.ts';
import { sniff } from '../workspace/opener.ts';

export type AsmRequest = Pick<AssembleOptions, 'fileName' | 'defines' | 'pdb'>;

/** IL source has errors. The message shows each with its line. */
export class IlSourceError extends InputError {
  override readonly name: string = 'IlSourceError';

  constructor(diagnostics: readonly Diagnostic[]) {
    super('');
    this.message = diagnostics.map(formatDiagnostic).join('\n');
  }
}

function read(entry: Entry): Uint8Array {
  if (entry.size <= LIMITS.ilSourceSize.most) return readAll(entry);
  throw new InputError(`${entry.path}: past the limit of ${LIMITS.ilSourceSize.text}`);
}

/** Includes and resources are looked for beside the entry. */
export function assembleEntry(entry: Entry, request: AsmRequest): Assembled {
  const readFile = (path: string): Uint8Array | undefined => {
    const found = entry.beside(path);
    return found && read(found);
  };
  return assemble(read(entry), { ...request, sourceName: entry.path === '-' ? 'stdin' : entry.path, readFile });
}

/** The one file that the inputs name. Compiled code is refused. */
export function sourceOf(inputs: Inputs): Entry {
  const [root, other] = inputs.roots();
  if (!root?.isNamed || other !== undefined)
    throw new InputError('name one file of IL source, not a folder or several files');
  const { entry } = root;
  if (sniff(entry) === undefined) return entry;
  throw new InputError(`${entry.path}: this is compiled code, not IL source. For its text, use disasm.`);
}

/** Passes the warnings of a text that has no errors on to the workspace's `onWarning`. */
export function warnOf(inputs: Inputs, diagnostics: readonly Diagnostic[]): void {
  for (const { file, line, column, message } of diagnostics)
    inputs.references.warn(`${file}:${line}:${column}: ${message}`);
}

/** Assembles the one file that the inputs name. It throws only when that cannot be read, or is no IL at all. */
export function asm(inputs: Inputs, request: AsmRequest = {}): Assembled {
  const entry = sourceOf(inputs);

  const result = assembleEntry(entry, request);
  if (result.module !== undefined || /\.il$/i.test(entry.name)) return result;
  const found = describeForeign(entry.open());
  if (found === IL_SOURCE || found === PLAIN_TEXT) return result;
  throw new InputError(`${entry.path}: expected IL source, found ${found}`);
}

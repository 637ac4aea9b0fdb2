/* What `edit` does to one assembly. */
import { inFile } from '../binary/errors.ts';
import { escapeControls } from '../binary/text.ts';
import { WriteError } from '../binary/write-error.ts';
import { RuntimeFlags } from '../dotnet/pe/cli-header.ts';
import { publicize } from '../dotnet/writer/publicize.ts';
import { takeOver } from '../dotnet/writer/take-over.ts';
import { writeModule } from '../dotnet/writer/write-module.ts';
import type { DotnetModuleView } from '../workspace/dotnet-view.ts';

export interface AssemblyEdits {
  readonly stripDebug?: boolean;
  readonly publicize?: boolean;
}

/** Bytes of assemblies. */
const SHORT_WORK = 4 << 20;

export function isShortWork(assemblies: readonly { readonly size: number }[]): boolean {
  return assemblies.reduce((sum, { size }) => sum + size, 0) < SHORT_WORK;
}

/** With no edit asked for, it is still written anew. */
export function editAssembly(view: DotnetModuleView, edits: AssemblyEdits): { bytes: Uint8Array; notices: string[] } {
  try {
    const module = takeOver(view.file.module);
    if (edits.stripDebug) {
      module.debugRecords = [];
      module.image.runtimeFlags &= ~RuntimeFlags.TrackDebugData;
    }
    const widened = edits.publicize ? publicize(module) : [];
    const { bytes, notices } = writeModule(module);
    const messages = notices.map(({ message }) => message);
    if (widened.length > 0) {
      const methods = `${escapeControls(module.describe(widened[0]))}${widened.length > 1 ? ` and ${widened.length - 1} more` : ''}`;
      messages.push(
        `protected virtual methods are now public (${methods}): an assembly that overrides one must be publicized too, or run with the original`,
      );
    }
    return { bytes, notices: messages };
  } catch (error) {
    throw error instanceof WriteError ? error.inFile(view.path) : inFile(error, view.path);
  }
}

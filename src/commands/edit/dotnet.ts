/* What `edit` does to one assembly. */
import { RuntimeFlags } from '../../dotnet/pe/cli-header.ts';
import { publicize } from '../../dotnet/writer/publicize.ts';
import { takeOver } from '../../dotnet/writer/take-over.ts';
import { writeModule } from '../../dotnet/writer/write-module.ts';
import type { DotnetModuleView } from '../../workspace/dotnet-view.ts';
import { someOf } from './tree.ts';

interface AssemblyEdits {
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
  const module = takeOver(view.file.module);
  if (edits.stripDebug) {
    module.debugRecords = [];
    module.image.runtimeFlags &= ~RuntimeFlags.TrackDebugData;
  }
  const kept = edits.publicize ? publicize(module) : [];
  const { bytes, notices } = writeModule(module);
  const messages = notices.map(({ message }) => message);
  if (kept.length > 0) {
    const methods = someOf(kept.map((method) => module.describe(method)));
    messages.push(`these are not made public, since an override in another assembly would no longer load: ${methods}`);
  }
  return { bytes, notices: messages };
}

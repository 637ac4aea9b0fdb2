import { TextSink } from '../../../src/binary/text-sink.ts';
import { printModule } from '../../../src/dotnet/ilasm/print-module.ts';
import { assemble, DotnetModule, formatDiagnostic } from '../../../src/dotnet/index.ts';

export function listingOf(bytes: Uint8Array): string {
  const out = new TextSink();
  for (const _ of printModule(out, new DotnetModule(bytes)));
  return new TextDecoder().decode(out.take());
}

/** The lines of a listing, less what is an address or the identity of one build. */
export function comparable(listing: string): string[] {
  return listing
    .replace(/\b([DIT])_[0-9A-F]{8}\b/g, '$1')
    .split('\n')
    .filter((line) => !/^(\/\/ (MVID|Metadata version)|\.imagebase|\.corflags| *\/\/ Embedded)/.test(line));
}

export function assembled(source: string | Uint8Array, options = {}) {
  const { module, diagnostics } = assemble(source, options);
  if (module === undefined) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  return module;
}

/** Gives the assembler the embedded resources of the module that a text was listed from. */
export function resourcesOf(bytes: Uint8Array) {
  const module = new DotnetModule(bytes);
  const { ManifestResource } = module.tables;
  return (name: string) => {
    const row = [...ManifestResource].find((each) => ManifestResource.Name(each) === name);
    return row && module.resourceAt(ManifestResource.Offset(row));
  };
}

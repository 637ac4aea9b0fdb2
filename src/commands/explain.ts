import type { FormatError } from '../binary/errors.ts';
import { type Region, type Span, tile } from '../binary/spans.ts';
import { hex } from '../binary/text.ts';
import { moduleRegions } from '../dotnet/explain/regions.ts';
import { classFileRegions } from '../jvm/classfile/explain.ts';
import { InputError } from '../workspace/input-error.ts';
import type { Inputs } from '../workspace/inputs.ts';
import type { Selectors } from '../workspace/selection.ts';
import { report, type Watcher } from '../workspace/watcher.ts';
import { onlyFile } from './only-file.ts';

/** Selectors pick the file out of a folder or a container. */
export interface ExplainRequest extends Selectors {
  /** Only the span that holds this offset. */
  readonly at?: number;
}

export interface Explanation {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** In file order. Without `at`, each byte of the file is in exactly one, even when the file is damaged. */
  readonly spans: Iterable<Span>;
  /** The file's large structures, which cost little to list. */
  regions(): readonly Region[];
  /** The spans from the one that holds an offset on. */
  from(offset: number): Iterable<Span>;
}

/** What each byte of one class file, assembly or Portable PDB is. */
export function explain(inputs: Inputs, request: ExplainRequest = {}, watcher: Watcher = {}): Explanation {
  const file = onlyFile(inputs, request, watcher);
  const { path } = file.entry;
  const bytes = file.read();
  const { at } = request;
  const onFault = (fault: FormatError): void => report(watcher, fault, path);
  let known: Region[] | undefined;
  function regions(): Region[] {
    known ??=
      file.kind === 'class'
        ? classFileRegions(bytes)
        : moduleRegions(bytes, onFault, { path, resolver: inputs.references.resolver });
    return known;
  }
  const from = (offset: number): Iterable<Span> => tile(bytes, regions(), offset, onFault);
  function* spans(): Generator<Span> {
    const rest = from(at ?? 0);
    // One span stops short of a cut, which must still be said.
    if (at !== undefined && file.kind === 'class') inputs.open(file, watcher);
    if (at !== undefined && at >= bytes.length) {
      throw new InputError(
        `${path}: offset ${hex(at)} is past the end of the file, which has ${hex(bytes.length)} bytes`,
      );
    }
    for (const span of rest) {
      watcher.signal?.throwIfAborted();
      yield span;
      if (at !== undefined) return;
    }
  }
  return { path, bytes, spans: { [Symbol.iterator]: spans }, regions, from };
}

import { escapeControls } from '../../binary/text.ts';
import { asm, IlSourceError, sourceOf, warnOf } from '../../commands/asm.ts';
import { tuneForOneLargeFile } from '../../node/tuning.ts';
import { assemblyPathOf, writeAssembled } from '../../node/write-assembled.ts';
import { InputError } from '../../workspace/input-error.ts';
import { toJson } from '../page.ts';
import type { Report } from '../report.ts';

const LONG_SOURCE = 1 << 20;

interface AsmFlags {
  readonly output?: string;
  readonly pdb?: boolean;
  readonly define?: readonly string[];
}

export const report: Report<AsmFlags> = {
  *print(page, inputs, options, watcher) {
    const source = sourceOf(inputs);
    watcher.onProgress?.(source.path, source.size);
    const isPiped = options.output === '-';
    if (isPiped && (options.json || options.pdb))
      throw new InputError('standard output takes the assembly alone, with no --json and no --pdb');
    const target = isPiped ? undefined : assemblyPathOf(source, options.output);
    const request = {
      fileName: target?.fileName,
      defines: options.define,
      pdb: options.pdb ? ('lines' as const) : undefined,
    };
    if (source.size > LONG_SOURCE) tuneForOneLargeFile();
    const { module, diagnostics } = asm(inputs, request);
    const files = module && target ? writeAssembled(module, target.path) : [];
    if (module === undefined) watcher.onFault?.(new IlSourceError(diagnostics));
    else warnOf(inputs, diagnostics);
    if (options.json) page.line(toJson({ files, diagnostics }));
    else if (isPiped && module !== undefined) page.sink.bytes(module.bytes);
    else for (const file of files) page.line(escapeControls(file));
    yield;
  },
};

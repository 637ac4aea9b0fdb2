import { type DisasmRequest, writeDisassembly } from '../../commands/disasm.ts';
import { instructions } from '../../commands/instructions.ts';
import { tuneForOneLargeFile } from '../../node/tuning.ts';
import type { Report } from '../report.ts';

const LARGE_FILE = 1 << 20;

export const report: Report<DisasmRequest> = {
  isDivisible: true,
  itemsName: 'methods',
  *print(page, inputs, options, watcher) {
    function onProgress(path: string, size: number): void {
      if (size > LARGE_FILE && !options.types && !options.methods) tuneForOneLargeFile();
      watcher.onProgress?.(path, size);
    }
    if (!options.json) return yield* writeDisassembly(page.sink, inputs, options, { ...watcher, onProgress });
    for (const method of instructions(inputs, options, watcher)) yield page.item(method);
  },
};

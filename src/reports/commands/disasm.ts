import { type DisasmRequest, writeDisassembly } from '../../commands/disasm.ts';
import { instructions } from '../../commands/instructions.ts';
import type { Report } from '../report.ts';

export const report: Report<DisasmRequest> = {
  isDivisible: true,
  itemsName: 'methods',
  *print(page, inputs, options, watcher) {
    if (!options.json) return yield* writeDisassembly(page.sink, inputs, options, watcher);
    for (const method of instructions(inputs, options, watcher)) yield page.item(method);
  },
};

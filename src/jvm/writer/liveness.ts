import { OPCODES } from '../bytecode/opcodes.ts';
import type { BasicBlock } from '../flow/blocks.ts';
import type { CodeMap } from '../flow/code-map.ts';
import type { StepBudget } from '../flow/step-budget.ts';

/** By opcode: whether it loads or stores a reference. */
const USES = OPCODES.map(({ mnemonic }) => /^a(load|store)/.exec(mnemonic)?.[1]);

/** By block, one bit a slot: the locals from which some path loads a reference before it stores one. */
export function liveReferences(map: CodeMap, blocks: readonly BasicBlock[], budget: StepBudget): bigint[] {
  const live = blocks.map(() => 0n);
  const stored = blocks.map(() => 0n);
  let index = 0;
  for (const cursor = map.code.cursor(); cursor.next(); ) {
    if (cursor.offset === blocks[index].end) index++;
    if (USES[cursor.opcode] === undefined) continue;
    const bit = 1n << BigInt(cursor.local);
    if (USES[cursor.opcode] === 'store') stored[index] |= bit;
    else live[index] |= bit & ~stored[index];
  }
  for (let hasChanged = true; hasChanged; ) {
    hasChanged = false;
    for (const { index, successors, handlers } of blocks.toReversed()) {
      budget.spend((1 + successors.length + handlers.length) * (8 + (map.code.maxLocals >> 6)));
      let slots = live[index];
      for (const successor of successors) slots |= live[successor.index] & ~stored[index];
      for (const { target } of handlers) slots |= live[target.index];
      hasChanged ||= slots !== live[index];
      live[index] = slots;
    }
  }
  return live;
}

/** Whether what fills a cache visibly gives null at times. Such a cache stays empty, and its filler runs again. */
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import { calleeName, memberAt, type Store } from './field-stores.ts';

const DEEPEST_CALL = 3;
/** How other assemblies name the methods that give null when they find nothing. */
const SEARCHES = /^Find|OrDefault$/;

/** The offsets of the instructions that may find a null on top of the stack, by way of locals and branches. */
function offsetsWithNull(method: MethodDefinition, depth: number): Set<number> {
  const { module } = method;
  const offsets = new Set<number>();
  const locals = new Set<string>();
  let isNull = false;
  let isCopy = false;
  for (const cursor = method.body?.cursor(); cursor?.next(); ) {
    const { mnemonic, operand } = cursor.opcode;
    const takesNull: boolean = isNull || offsets.has(cursor.offset);
    if (takesNull) offsets.add(cursor.offset);
    const local = /^(ld|st)loc(?:\.(\d)|\.s)?$/.exec(mnemonic);
    if (local !== null) {
      const index = local[2] ?? `${cursor.integer}`;
      if (local[1] === 'st' && takesNull) locals.add(index);
      isNull = local[1] === 'ld' ? locals.has(index) : isCopy && takesNull;
    } else if (operand === 'method' && mnemonic.startsWith('call')) {
      const callee = memberAt(module, cursor.token);
      isNull =
        callee?.kind === 'method' ? returnsNull(callee, depth + 1) : SEARCHES.test(calleeName(module, cursor.token));
    } else {
      if (takesNull && (mnemonic === 'br' || mnemonic === 'br.s')) offsets.add(cursor.integer);
      isNull = mnemonic === 'ldnull' || mnemonic === 'isinst' || (mnemonic === 'dup' && takesNull);
    }
    isCopy = mnemonic === 'dup';
  }
  return offsets;
}

const RESULTS = new WeakMap<MethodDefinition, boolean>();

function returnsNull(method: MethodDefinition, depth: number): boolean {
  if (depth > DEEPEST_CALL) return false;
  if (!RESULTS.has(method)) {
    const offsets = offsetsWithNull(method, depth);
    const instructions = [...(method.body?.instructions() ?? [])];
    RESULTS.set(
      method,
      instructions.some(({ opcode, offset }) => opcode.mnemonic === 'ret' && offsets.has(offset)),
    );
  }
  return RESULTS.get(method) === true;
}

export function storesNullAtTimes({ method, offset }: Store): boolean {
  return method.module.read(() => offsetsWithNull(method, 0).has(offset));
}

import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';

/** It has a `throw`, and neither a return nor a loop. */
export function onlyThrows(method: MethodDefinition): boolean {
  return method.module.read(() => {
    let throws = false;
    for (const cursor = method.body?.cursor(); cursor?.next(); ) {
      const { flow, operand, mnemonic } = cursor.opcode;
      const isBack = (operand === 'target8' || operand === 'target32') && cursor.integer <= cursor.offset;
      if (flow === 'return' || mnemonic === 'jmp' || isBack) return false;
      throws ||= mnemonic === 'throw';
    }
    return throws;
  });
}

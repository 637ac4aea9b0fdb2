import { opcodeNamed } from '../../../dotnet/cil/opcodes.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';

const RET = opcodeNamed('ret').code;

/** It has a `throw`, and neither a return nor a loop, unless it `mayLoop` to put its message together. */
export function onlyThrows(method: MethodDefinition, mayLoop = false): boolean {
  const { body } = method;
  // No operand can end a valid body with this byte.
  if (body === undefined || body.bytes[body.codeOffset + body.codeSize - 1] === RET) return false;
  return method.module.read(() => {
    let throws = false;
    for (const cursor = body.cursor(); cursor.next(); ) {
      const { flow, operand, mnemonic } = cursor.opcode;
      const isBack = (operand === 'target8' || operand === 'target32') && cursor.integer <= cursor.offset;
      if (flow === 'return' || mnemonic === 'jmp' || (isBack && !mayLoop)) return false;
      throws ||= mnemonic === 'throw';
    }
    return throws;
  });
}

/** The source's name for the argument or the local that an instruction uses, where the file or its PDB has one. */

import { oncePer } from '../../src/binary/maps.ts';
import type { ListedInstruction } from '../../src/commands/instructions.ts';
import { generalForm, type Opcode, opcodeNamed } from '../../src/dotnet/cil/opcodes.ts';
import type { MethodDefinition } from '../../src/dotnet/types/method-definition.ts';
import type { Method } from '../../src/jvm/classfile/members.ts';
import type { DotnetModuleView } from '../../src/workspace/dotnet-view.ts';
import type { FileNode } from './tree/file-node.ts';
import type { MemberNode } from './tree/member-node.ts';

type Namer = (instruction: ListedInstruction) => string | undefined;

function cilNamer({ pdb }: DotnetModuleView, { token, isStatic, parameters }: MethodDefinition): Namer {
  const locals = pdb?.localNames(token);
  const args = [...(isStatic ? [] : ['this']), ...parameters.map(({ name }) => name)];
  return (instruction) => {
    const { opcode, operand = Number(instruction.operand) } = generalForm(opcodeNamed(instruction.opcode) as Opcode);
    return opcode.operand === 'local16'
      ? locals?.get(operand)
      : opcode.operand === 'argument16'
        ? args[operand]
        : undefined;
  };
}

function jvmNamer({ code, pool }: Method): Namer {
  const variables = code?.attribute('LocalVariableTable')?.local_variable_table ?? [];
  return ({ opcode, operand = '', offset }) => {
    const [, use, implicit] = /^[ilfda](load|store)(?:_(\d)|_w)?$/.exec(opcode) ?? [];
    if (use === undefined && !opcode.startsWith('iinc')) return undefined;
    const slot = Number.parseInt(implicit ?? operand, 10);
    // A variable's range starts just after the store that first sets it.
    const size = implicit !== undefined ? 1 : opcode.endsWith('_w') ? 4 : 2;
    const isAt =
      (at: number): ((variable: (typeof variables)[number]) => boolean) =>
      ({ index, start_pc, length }) =>
        index === slot && start_pc <= at && at < start_pc + length;
    const variable =
      variables.find(isAt(offset)) ?? (use === 'store' ? variables.find(isAt(offset + size)) : undefined);
    return variable && pool.utf8(variable.name_index);
  };
}

export const variableNamer = oncePer(({ file, definition }: MemberNode): Namer => {
  const { module } = file as FileNode;
  return module.platform === 'jvm' ? jvmNamer(definition as Method) : cilNamer(module, definition as MethodDefinition);
});

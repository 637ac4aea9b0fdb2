/** Operands without namespaces and descriptors. The whole one is a hover away. */

import { unlessDamaged } from '../../src/binary/errors.ts';
import type { ListedInstruction } from '../../src/commands/instructions.ts';
import type { Token } from '../../src/dotnet/metadata/token.ts';
import { tokenText } from '../../src/dotnet/types/csharp/token-text.ts';
import type { ConstantPool } from '../../src/jvm/classfile/constant-pool.ts';
import { formatType, javaName } from '../../src/jvm/classfile/java-text.ts';
import { hasTag, type PoolIndex, Refers, Tag } from '../../src/jvm/classfile/pool-tags.ts';
import { parseFieldDescriptor, parseMethodDescriptor } from '../../src/jvm/classfile/signatures.ts';
import { withParameterNames } from '../../src/workspace/selector.ts';
import type { FileNode } from './tree/file-node.ts';
import type { MemberNode } from './tree/member-node.ts';
import { unqualified } from './unqualified.ts';

function javaMember(name: string, descriptor: string): string {
  if (!descriptor.startsWith('(')) return `${unqualified(formatType(parseFieldDescriptor(descriptor)))} ${name}`;
  const { parameters, returnType } = parseMethodDescriptor(descriptor);
  return `${unqualified(formatType(returnType))} ${name}(${unqualified(parameters.map(formatType).join(', '))})`;
}

function poolText(pool: ConstantPool, index: PoolIndex): string | undefined {
  const tag = pool.tag(index);
  if (tag === Tag.String) return JSON.stringify(pool.string(index));
  if (tag === Tag.Class) return unqualified(pool.className(index));
  if (tag === Tag.InvokeDynamic) return javaMember(pool.dynamic(index).name, pool.dynamic(index).descriptor);
  if (!hasTag(Refers.member, tag)) return undefined;
  const { owner, name, descriptor } = pool.member(index);
  return javaMember(`${unqualified(javaName(owner))}::${name}`, descriptor);
}

export function shortOperand(
  method: MemberNode,
  { opcode, operand, reference }: ListedInstruction,
): string | undefined {
  const { module } = method.file as FileNode;
  // The operand of `multianewarray` has a number of dimensions too.
  if (reference === undefined || opcode === 'ldstr' || opcode === 'multianewarray') return operand;
  if (module.platform === 'jvm')
    return unlessDamaged(() => poolText(module.classFile.pool, reference as PoolIndex)) ?? operand;
  return withParameterNames(
    tokenText(module.definition, Number(reference) as Token, 'short'),
    method.type,
    method.member,
  );
}

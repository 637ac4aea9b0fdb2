/** Names for where room is short. The whole name is always a hover away. */
import type { ListedInstruction } from '../../src/commands/instructions.ts';
import type { Token } from '../../src/dotnet/metadata/token.ts';
import { tokenText } from '../../src/dotnet/types/csharp/token-text.ts';
import type { ConstantPool } from '../../src/jvm/classfile/constant-pool.ts';
import { formatType, javaName } from '../../src/jvm/classfile/java-text.ts';
import { type PoolIndex, Refers, Tag } from '../../src/jvm/classfile/pool-tags.ts';
import { parseFieldDescriptor, parseMethodDescriptor } from '../../src/jvm/classfile/signatures.ts';
import { unlessDamaged } from '../../src/jvm/classfile/unless-damaged.ts';
import type { Module } from '../../src/workspace/inputs.ts';

/** `List<String>` for `java.util.List<java.lang.String>`. */
export function unqualified(type: string): string {
  return type.replace(/(?<!\w)\w+[./](?=\w)/g, '');
}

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
  if (((Refers.member >> tag) & 1) === 0) return undefined;
  const { owner, name, descriptor } = pool.member(index);
  return javaMember(`${unqualified(javaName(owner))}::${name}`, descriptor);
}

export function shortOperand(module: Module, { opcode, operand, reference }: ListedInstruction): string | undefined {
  // Its operand is an index and a number of dimensions.
  if (reference === undefined || opcode === 'multianewarray') return operand;
  if (module.platform === 'dotnet') return tokenText(module.definition, Number(reference) as Token, 'short');
  return unlessDamaged(() => poolText(module.classFile.pool, reference as PoolIndex)) ?? operand;
}

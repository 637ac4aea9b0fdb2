/* The String constants that are no literals of the program: javac names classes with them. */
import { ClassFile } from '../classfile/class-file.ts';
import { type PoolIndex, Tag } from '../classfile/pool-tags.ts';
import { ClassBuilder } from './class-builder.ts';
import { compactPool } from './compact-pool.ts';
import type { Constant } from './constants.ts';
import type { Renaming } from './renaming.ts';

const DESERIALIZER = '$deserializeLambda$';
/** The getters of `SerializedLambda` whose result is compared with a class name or a descriptor. */
const NAMING_GETTER = /^get\w+(Class|Signature|Type)$/;
const CLASS_DESC = 'java/lang/constant/ClassDesc';

/** A serializable lambda is found again by comparing the names of its classes, and its descriptors, with constants. */
function renameInDeserializer(builder: ClassBuilder, renaming: Renaming): boolean {
  const instructions = builder.method(DESERIALIZER)?.code?.instructions ?? [];
  let hasChanged = false;
  for (const [position, node] of instructions.entries()) {
    const before = instructions[position - 1];
    if (node.mnemonic !== 'ldc' || node.constant.kind !== 'String') continue;
    if (before?.mnemonic !== 'invokevirtual' || !NAMING_GETTER.test(before.member.name)) continue;
    const text = node.constant.value;
    const value = text[0] === '(' ? renaming.descriptor(text) : renaming.className(text);
    if (value === text) continue;
    node.constant = { kind: 'String', value };
    hasChanged = true;
  }
  return hasChanged;
}

function isClassDescOf(constant: Constant): boolean {
  return constant.kind === 'MethodHandle' && constant.member.owner === CLASS_DESC && constant.member.name === 'of';
}

/** A pattern switch names the class of an enum constant by a dynamic constant, `ClassDesc.of("a.b.Colour")`. */
function renameInBootstrapMethods({ pool }: ClassBuilder, renaming: Renaming): boolean {
  let hasChanged = false;
  for (const [position, row] of pool.bootstrapMethods.entries()) {
    if (row.bootstrap_arguments.length !== 2) continue;
    const [handle, name] = row.bootstrap_arguments.map((index) => pool.get(index));
    if (!isClassDescOf(handle) || name.kind !== 'String') continue;
    const value = renaming.dottedName(name.value);
    if (value === name.value) continue;
    const bootstrap_arguments: PoolIndex[] = [row.bootstrap_arguments[0], pool.add({ kind: 'String', value })];
    pool.bootstrapMethods[position] = { ...row, bootstrap_arguments };
    hasChanged = true;
  }
  return hasChanged;
}

function mayHaveSuchStrings(classFile: ClassFile): boolean {
  const { pool } = classFile;
  if (classFile.findAttribute('BootstrapMethods') === undefined) return false;
  for (let index = 1 as PoolIndex; index < pool.count; index++) {
    if (pool.tag(index) === Tag.Utf8 && (pool.isText(index, DESERIALIZER) || pool.isText(index, CLASS_DESC)))
      return true;
  }
  return false;
}

/** The same array if there is nothing to change. */
export function renameCompilerStrings(classFile: ClassFile, renaming: Renaming): Uint8Array {
  if (!mayHaveSuchStrings(classFile)) return classFile.bytes;
  const builder = new ClassBuilder(classFile);
  const changes = [renameInDeserializer(builder, renaming), renameInBootstrapMethods(builder, renaming)];
  return changes.includes(true) ? compactPool(new ClassFile(builder.toBytes())) : classFile.bytes;
}

import { ByteWriter } from '../../binary/byte-writer.ts';
import { ClassFile } from '../classfile/class-file.ts';
import { Code } from '../classfile/code.ts';
import { ATTRIBUTE_HEADER_SIZE } from '../classfile/field-layouts.ts';
import { AttributeList } from './attribute-list.ts';
import { ClassBuilder } from './class-builder.ts';
import { compactPool } from './compact-pool.ts';
import type { MethodBuilder } from './member-builders.ts';

const IN_CLASS = ['SourceFile', 'SourceDebugExtension', 'SourceID', 'CompilationID'];
const IN_CODE = ['LineNumberTable', 'LocalVariableTable', 'LocalVariableTypeTable', 'CharacterRangeTable'];

/** The instructions are copied, not decoded. */
function stripCode({ source, attributes, pool }: MethodBuilder): boolean {
  const attribute = source?.findAttribute('Code');
  if (attribute === undefined) return false;
  const code = Code.of(attribute);
  const inner = new AttributeList(pool, 'code', code);
  if (!inner.remove(...IN_CODE)) return false;
  const out = new ByteWriter(attribute.size);
  inner.write(out.bytes(code.pool.bytes, attribute.offset + ATTRIBUTE_HEADER_SIZE, code.attributesOffset), true);
  attributes.setBytes('Code', out.written());
  return true;
}

/**
 * The class as `javac -g:none` would have made it: without lines, names of locals or of the source file, in the pool
 * either. MethodParameters stays, since reflection reads it. It is the same array if there is nothing to strip.
 */
export function stripDebug(classFile: ClassFile): Uint8Array {
  const builder = new ClassBuilder(classFile);
  const changes = [builder.attributes.remove(...IN_CLASS), ...builder.methods.map(stripCode)];
  return changes.includes(true) ? compactPool(new ClassFile(builder.toBytes())) : classFile.bytes;
}

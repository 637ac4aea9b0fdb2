import { digest } from '#digest';
import { ByteWriter } from '../../binary/byte-writer.ts';
import { viewOf } from '../../binary/cursor.ts';
import { encodeModifiedUtf8 } from '../../binary/modified-utf8.ts';
import { compareText } from '../../binary/text.ts';
import { Access } from '../classfile/access-flags.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import { javaName } from '../classfile/java-text.ts';
import type { Member } from '../classfile/members.ts';

const OF_MEMBER = Access.public | Access.private | Access.protected | Access.static | Access.final;
const OF_CLASS = Access.public | Access.final | Access.abstract;
const OF_FIELD = OF_MEMBER | Access.volatile | Access.transient;
const OF_METHOD = OF_MEMBER | Access.synchronized | Access.native | Access.abstract | Access.strict;

/** The `serialVersionUID` of a class that declares none. Java Object Serialization Specification, 4.6 */
export function defaultSerialVersion(classFile: ClassFile): bigint {
  const out = new ByteWriter();
  function text(value: string): void {
    const bytes = encodeModifiedUtf8(value);
    out.u16be(bytes.length).bytes(bytes);
  }
  function member(name: string, flags: number, descriptor: string): void {
    text(name);
    out.u32be(flags);
    text(descriptor);
  }
  const byName = (a: Member, b: Member): number => compareText(a.name, b.name);

  text(javaName(classFile.name));
  const nested = classFile.innerClasses.find(({ name }) => name === classFile.name);
  out.u32be((nested ?? classFile).accessFlags & OF_CLASS);
  for (const name of classFile.interfaceNames.map(javaName).sort()) text(name);
  for (const { name, accessFlags, descriptor } of classFile.fields.toSorted(byName)) {
    const isLeftOut = accessFlags & Access.private && accessFlags & (Access.static | Access.transient);
    if (!isLeftOut) member(name, accessFlags & OF_FIELD, descriptor);
  }
  if (classFile.method('<clinit>', '()V')) member('<clinit>', Access.static, '()V');
  const methods = classFile.methods
    .filter(({ name, accessFlags }) => name !== '<clinit>' && (accessFlags & Access.private) === 0)
    .sort(
      (a, b) =>
        Number(b.name === '<init>') - Number(a.name === '<init>') ||
        byName(a, b) ||
        compareText(a.descriptor, b.descriptor),
    );
  for (const { name, accessFlags, descriptor } of methods) member(name, accessFlags & OF_METHOD, javaName(descriptor));

  const hash = digest('sha1', out.written());
  return viewOf(hash).getBigInt64(0, true);
}

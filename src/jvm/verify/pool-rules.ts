/* JVMS 4.4: every entry of the pool must be well formed, used or not. */
import { u16be } from '../../binary/cursor.ts';
import type { FormatError } from '../../binary/errors.ts';
import { hex } from '../../binary/text.ts';
import { entryPath } from '../classfile/constant-pool.ts';
import { hasTag, type PoolIndex, Refers, TAG_NAMES, Tag } from '../classfile/pool-tags.ts';
import { Since } from '../classfile/version.ts';
import { abridged } from '../flow/verification-type.ts';
import { type ClassCheck, fault, faultIn, type Located } from './class-check.ts';
import { isModule } from './flag-rules.ts';

/** JVMS table 4.4-B, by tag. */
const FIRST_MAJOR: Readonly<Record<number, number>> = {
  [Tag.MethodHandle]: Since.java7,
  [Tag.MethodType]: Since.java7,
  [Tag.InvokeDynamic]: Since.java7,
  [Tag.Module]: Since.java9,
  [Tag.Package]: Since.java9,
  [Tag.Dynamic]: Since.java11,
};

const OPENING_PARENTHESIS = 0x28;

function placeOf({ pool }: ClassCheck, index: PoolIndex): Located {
  return { offset: pool.offset(index), path: entryPath(index) };
}

function entryFault(check: ClassCheck, index: PoolIndex, expected: string): FormatError {
  return fault(placeOf(check, index), expected, abridged(check.pool.text(index)));
}

/** Most of a class file is such text, so it is passed four bytes at a time: subtracting 1 gives a zero byte its top bit. */
function skipAscii(file: DataView, start: number, end: number): number {
  let at = start;
  for (; at + 4 <= end; at += 4) {
    const word = file.getInt32(at, true);
    if (((word - 0x01010101) | word) & 0x80808080) break;
  }
  return at;
}

/** JVMS 4.4.7. The reader takes a zero byte and overlong forms, and the JVM does not. */
function checkUtf8(check: ClassCheck, index: PoolIndex, file: DataView): void {
  const entry = check.pool.offset(index);
  const { bytes } = check.pool;
  const end = entry + 3 + u16be(bytes, entry + 1);
  for (let at = skipAscii(file, entry + 3, end); at < end; at++) {
    const byte = bytes[at];
    if (byte > 0 && byte < 0x80) continue;
    check.pool.utf8(index);
    const next = bytes[at + 1];
    const isOverlong = byte === 0xc1 || (byte === 0xc0 && next !== 0x80) || (byte === 0xe0 && next < 0xa0);
    if (byte === 0 || (isOverlong && check.major >= Since.java4)) {
      const found = byte === 0 ? 'a zero byte' : `a form longer than needed, starting with ${hex(byte, 2)}`;
      throw faultIn(placeOf(check, index), at - entry, 'bytes', 'modified UTF-8', found);
    }
  }
}

function checkNameAndType({ pool, names }: ClassCheck, entry: number): void {
  const name = pool.follow(entry, 1, Refers.Utf8);
  const descriptor = pool.follow(entry, 3, Refers.Utf8);
  if (pool.bytes[pool.offset(descriptor) + 3] === OPENING_PARENTHESIS) {
    names.methodName(name);
    names.methodDescriptor(descriptor);
  } else {
    names.fieldName(name);
    names.fieldDescriptor(descriptor);
  }
}

function checkMethodReference(check: ClassCheck, index: PoolIndex, tag: number): void {
  const { name, type } = check.context.constants.method(index);
  if (name[0] !== '<') return;
  if (tag === Tag.Methodref && name !== '<init>') throw entryFault(check, index, 'a method that code may call');
  if (type.result !== undefined) throw entryFault(check, index, 'an initialiser that returns void');
}

function checkMethodHandle(check: ClassCheck, index: PoolIndex): void {
  const { kind, member } = check.pool.methodHandle(index);
  if (member.kind === 'Fieldref') return;
  const mayBeEither = check.major >= Since.java8 && (kind === 'REF_invokeStatic' || kind === 'REF_invokeSpecial');
  const wanted = kind === 'REF_invokeInterface' ? 'InterfaceMethodref' : 'Methodref';
  if (!mayBeEither && member.kind !== wanted) throw fault(placeOf(check, index), `${wanted} for ${kind}`, member.kind);
  const constructs = kind === 'REF_newInvokeSpecial';
  if (constructs ? member.name !== '<init>' : member.name[0] === '<') {
    throw entryFault(check, index, constructs ? 'a constructor' : 'a method that is no initialiser');
  }
}

function checkBootstrapRow(check: ClassCheck, index: PoolIndex, entry: number): void {
  const row = u16be(check.pool.bytes, entry + 1);
  if (row < check.bootstrapMethodCount) return;
  const expected = `one of the ${check.bootstrapMethodCount} rows of the BootstrapMethods attribute`;
  throw faultIn(placeOf(check, index), 1, 'bootstrap_method_attr_index', expected, `row ${row}`);
}

function checkEntry(check: ClassCheck, index: PoolIndex, tag: number): void {
  const { pool, names } = check;
  const entry = pool.offset(index);
  switch (tag) {
    case Tag.NameAndType:
      checkNameAndType(check, entry);
      break;
    case Tag.Class:
      names.className(index, pool.follow(entry, 1, Refers.Utf8));
      break;
    case Tag.Methodref:
    case Tag.InterfaceMethodref:
    case Tag.InvokeDynamic:
      checkMethodReference(check, index, tag);
      break;
    case Tag.Fieldref:
    case Tag.Dynamic:
      check.context.constants.field(index);
      break;
    case Tag.MethodHandle:
      checkMethodHandle(check, index);
      break;
    case Tag.MethodType:
      names.methodDescriptor(pool.follow(entry, 1, Refers.Utf8));
      break;
    case Tag.String:
      pool.follow(entry, 1, Refers.Utf8);
      break;
    case Tag.Module:
    case Tag.Package:
      pool.follow(entry, 1, Refers.Utf8);
      if (!isModule(check.classFile))
        throw fault(placeOf(check, index), 'an entry that a class may have', TAG_NAMES[tag]);
  }
  if (hasTag(Refers.dynamic, tag)) checkBootstrapRow(check, index, entry);
}

export function checkPool(check: ClassCheck): void {
  const { pool, major } = check;
  const file = new DataView(pool.bytes.buffer, pool.bytes.byteOffset, pool.end);
  for (let index = 1 as PoolIndex; index < pool.count; index++) {
    const tag = pool.tag(index);
    if (tag >= Tag.MethodHandle && major < FIRST_MAJOR[tag]) {
      const found = `${TAG_NAMES[tag]}, which needs version ${FIRST_MAJOR[tag]}`;
      throw fault(placeOf(check, index), `an entry that version ${major} has`, found);
    }
    if (tag === Tag.Utf8) checkUtf8(check, index, file);
    else if (tag !== 0) checkEntry(check, index, tag);
  }
}

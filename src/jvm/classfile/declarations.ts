/* The first line of a class, a field or a method, as Java source spells it. */
import { u16be } from '../../binary/cursor.ts';
import { checkLimit } from '../../binary/limits.ts';
import { cached, oncePer } from '../../binary/maps.ts';
import { TextSink } from '../../binary/text-sink.ts';
import { Access, modifiers } from './access-flags.ts';
import type { ClassFile } from './class-file.ts';
import type { ConstantPool } from './constant-pool.ts';
import { formatType, javaName } from './java-text.ts';
import type { Field, Member, Method } from './members.ts';
import type { PoolIndex } from './pool-tags.ts';
import { type Escape, SignatureText, type Spelling, writeName } from './signature-text.ts';
import type { JavaType } from './signatures.ts';
import { Since } from './version.ts';

export interface DeclarationStyle extends Spelling {
  /** Between the interfaces of a class that has no generic signature. */
  readonly plainSeparator: string;
  /** A type in the `throws` clause of a generic signature. */
  readonly formatThrown: (type: JavaType) => string;
}

const SOURCE_STYLE: DeclarationStyle = {
  showObject: false,
  escapeName: (name) => name,
  plainSeparator: ', ',
  formatThrown: formatType,
};

const [SPACE, DOT, SLASH, OPEN, CLOSE, LEFT_BRACKET, RIGHT_BRACKET] = Array.from(' ./()[]', (mark) =>
  mark.charCodeAt(0),
);

/** In bytes. Real descriptors and signatures are seldom longer. */
const LONGEST_REREAD = 512;

const scratch = new SignatureText();
/** Many members may share one long text and show little or none of it, so that is read only once. */
const longTexts = oncePer((_: Spelling) => oncePer((_: ConstantPool) => new Map<string, { text?: SignatureText }>()));

function writeUtf8(out: TextSink, pool: ConstantPool, index: PoolIndex, slash: number, escapeName: Escape): void {
  const start = pool.offset(index) + 3;
  writeName(out, pool, index, start, start + u16be(pool.bytes, start - 2), slash, escapeName);
}

function writeClassName(out: TextSink, pool: ConstantPool, index: PoolIndex, escapeName: Escape): void {
  writeUtf8(out, pool, pool.classNameIndex(index), DOT, escapeName);
}

export function writeClassNames(
  out: TextSink,
  pool: ConstantPool,
  indexes: readonly PoolIndex[],
  separator: string,
  escapeName: Escape,
): void {
  const start = out.length;
  for (let position = 0; position < indexes.length; position++) {
    writeClassName(position > 0 ? out.text(separator) : out, pool, indexes[position], escapeName);
    // A file can name one long string many times over.
    checkLimit('classText', out.length - start, 0, 'ClassFile');
  }
}

function readInto(
  text: SignatureText,
  member: Member,
  index: PoolIndex,
  isGeneric: boolean,
  style: Spelling,
): SignatureText | undefined {
  text.open(member.pool, index, isGeneric, style);
  return (member.location === 'method' ? text.method() : text.field()) ? text : undefined;
}

function readLong(member: Member, index: PoolIndex, isGeneric: boolean, style: Spelling): SignatureText | undefined {
  return cached(longTexts(style)(member.pool), `${member.location} ${index} ${isGeneric}`, () => ({
    text: readInto(new SignatureText(), member, index, isGeneric, style),
  })).text;
}

/** Undefined if the text is malformed. The next read may overwrite the result. */
function read(member: Member, index: PoolIndex, isGeneric: boolean, style: Spelling): SignatureText | undefined {
  const { pool } = member;
  return u16be(pool.bytes, pool.offset(index) + 1) > LONGEST_REREAD
    ? readLong(member, index, isGeneric, style)
    : readInto(scratch, member, index, isGeneric, style);
}

function readDescriptor(member: Field | Method, style: Spelling): SignatureText {
  const text = read(member, member.descriptorIndex, false, style);
  if (text !== undefined) return text;
  // Parsing says what is wrong.
  member.type;
  throw new TypeError('the parser of descriptors accepts what their reader does not');
}

/** The generic signature if there is a well-formed one, and otherwise the descriptor. */
function readType(member: Field | Method, style: Spelling): SignatureText {
  const { signatureIndex } = member;
  const generic = signatureIndex === undefined ? undefined : read(member, signatureIndex, true, style);
  return generic ?? readDescriptor(member, style);
}

/** Of the descriptor. */
export function parameterCount(method: Method): number {
  const isAtHand = scratch.holdsMethod(method.pool, method.descriptorIndex);
  return (isAtHand ? scratch : readDescriptor(method, SOURCE_STYLE)).parameterCount;
}

function writePlainSupertypes(out: TextSink, classFile: ClassFile, style: DeclarationStyle): void {
  const { pool, isInterface, superClass, interfaces } = classFile;
  if (!isInterface && superClass !== 0) {
    const name = pool.classNameIndex(superClass);
    if (!pool.isText(name, 'java/lang/Object')) writeUtf8(out.text(' extends '), pool, name, DOT, style.escapeName);
  }
  if (interfaces.length > 0) out.text(isInterface ? ' extends ' : ' implements ');
  writeClassNames(out, pool, interfaces, style.plainSeparator, style.escapeName);
}

/** `public final class a.B<T> extends a.A implements a.I, a.J`, or `module a.b@1.0`. */
export function writeClass(out: TextSink, classFile: ClassFile, style: DeclarationStyle): void {
  const { pool, accessFlags, isInterface, signatureIndex } = classFile;
  out.text(modifiers(accessFlags, 'class'));
  const module = accessFlags & Access.module ? classFile.module : undefined;
  if (module !== undefined) {
    const version = module.version === undefined ? '' : `@${module.version}`;
    out.text(style.escapeName(`${module.isOpen ? 'open ' : ''}module ${javaName(module.name)}${version}`));
    return;
  }
  writeClassName(out.text(isInterface ? 'interface ' : 'class '), pool, classFile.thisClass, style.escapeName);
  if (signatureIndex === undefined || !scratch.open(pool, signatureIndex, true, style).class()) {
    writePlainSupertypes(out, classFile, style);
    return;
  }
  const { typeParametersEnd, middleEnd } = scratch;
  const { buffer, length } = scratch.out;
  out.bytes(buffer, 0, typeParametersEnd);
  if (!isInterface && middleEnd > typeParametersEnd) out.text(' extends ').bytes(buffer, typeParametersEnd, middleEnd);
  if (length > middleEnd) out.text(isInterface ? ' extends ' : ' implements ').bytes(buffer, middleEnd, length);
}

/** `private final java.util.List<T> items` */
export function writeField(out: TextSink, field: Field, style: DeclarationStyle): void {
  const text = readType(field, style);
  out.text(modifiers(field.accessFlags, 'field')).bytes(text.out.buffer, 0, text.out.length).char(SPACE);
  writeUtf8(out, field.pool, field.nameIndex, SLASH, style.escapeName);
}

function writeParameters(out: TextSink, text: SignatureText, isVarargs: boolean): void {
  const { typeParametersEnd: start, middleEnd: end } = text;
  const { buffer } = text.out;
  let brackets = isVarargs ? end - 2 : -1;
  while (brackets >= start && (buffer[brackets] !== LEFT_BRACKET || buffer[brackets + 1] !== RIGHT_BRACKET)) brackets--;
  out.char(OPEN);
  if (brackets < start) out.bytes(buffer, start, end);
  else {
    out.bytes(buffer, start, brackets).text('...');
    out.bytes(buffer, brackets + 2, end);
  }
  out.char(CLOSE);
}

function writeThrows(out: TextSink, text: SignatureText, method: Method, style: DeclarationStyle): void {
  const thrown = method.attribute('Exceptions')?.exception_index_table;
  if (thrown === undefined || thrown.length === 0) return;
  out.text(' throws ');
  if (text.out.length === text.resultEnd) writeClassNames(out, method.pool, thrown, ', ', style.escapeName);
  else out.text(style.escapeName(method.genericType.throws.map(style.formatThrown).join(', ')));
}

/** `public static <T> java.util.List<T> of(T...) throws java.io.IOException` */
export function writeMethod(out: TextSink, method: Method, style: DeclarationStyle): void {
  const { accessFlags, classFile, pool, nameIndex } = method;
  const isInitialiser = pool.isText(nameIndex, '<clinit>');
  const text = readType(method, style);
  out.text(modifiers(accessFlags, 'method'));
  const mayBeDefault = classFile.isInterface && classFile.majorVersion >= Since.java8;
  if (mayBeDefault && !(accessFlags & (Access.abstract | Access.static | Access.private)) && !isInitialiser) {
    out.text('default ');
  }
  if (text.typeParametersEnd > 0) out.bytes(text.out.buffer, 0, text.typeParametersEnd).char(SPACE);
  if (isInitialiser) out.text('{}');
  else {
    if (pool.isText(nameIndex, '<init>')) writeClassName(out, pool, classFile.thisClass, style.escapeName);
    else
      writeUtf8(
        out.bytes(text.out.buffer, text.middleEnd, text.resultEnd).char(SPACE),
        pool,
        nameIndex,
        SLASH,
        style.escapeName,
      );
    writeParameters(out, text, (accessFlags & Access.varargs) !== 0);
  }
  writeThrows(out, text, method, style);
}

const line = new TextSink(1 << 10);

function format<Declared>(
  write: (out: TextSink, declared: Declared, style: DeclarationStyle) => void,
  declared: Declared,
  style: DeclarationStyle,
): string {
  line.length = 0;
  write(line, declared, style);
  return line.toString();
}

/** `public final class a.B<T> extends a.A implements a.I, a.J`, or `module a.b@1.0`. Names are not escaped. */
export function formatClass(classFile: ClassFile): string {
  return format(writeClass, classFile, SOURCE_STYLE);
}

/** `private final java.util.List<T> items` */
export function formatField(field: Field): string {
  return format(writeField, field, SOURCE_STYLE);
}

/** `public static <T> java.util.List<T> of(T...) throws java.io.IOException` */
export function formatMethod(method: Method): string {
  return format(writeMethod, method, SOURCE_STYLE);
}

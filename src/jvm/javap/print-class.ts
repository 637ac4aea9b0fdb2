import { hexDigest } from '#digest';
import { u16be } from '../../binary/cursor.ts';
import { phrase, phraseByFlags } from '../../binary/phrase.ts';
import { decodeUtf8, hex } from '../../binary/text.ts';
import { TextSink } from '../../binary/text-sink.ts';
import { ACCESS_FLAGS, Access } from '../classfile/access-flags.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import { type DeclarationStyle, writeClass, writeField, writeMethod } from '../classfile/declarations.ts';
import { formatType } from '../classfile/java-text.ts';
import type { Member, Method } from '../classfile/members.ts';
import type { JavaType } from '../classfile/signatures.ts';
import type { CodeAnnotator } from './annotate-code.ts';
import { displayable, SEMICOLON } from './line-writer.ts';
import { printAttributes } from './print-attributes.ts';
import { printCode } from './print-code.ts';
import { printDirectives } from './print-module.ts';
import { printPool } from './print-pool.ts';
import { Printer } from './printer.ts';

export interface PrintOptions {
  /** The text of `javap -v -p`, rather than that of `javap -c -p`. */
  readonly verbose?: boolean;
  /** For the `Classfile` line, which is left out without it. */
  readonly location?: string;
  /** In milliseconds since 1970. It is shown as a date in UTC. */
  readonly modified?: number;
  /** Shows only the methods that pass, and no fields. */
  readonly methodFilter?: (method: Method) => boolean;
  /** Adds notes to a method's instructions, in a column of their own. It must not print another class. */
  readonly annotate?: (method: Method) => CodeAnnotator | undefined;
}

const EMPTY_EXCEPTIONS_SIZE = 8;
const CLOSING_PARENTHESIS = 0x29;
const DESCRIPTOR = phrase('descriptor: ');
const MINOR_VERSION = phrase('minor version: ');
const MAJOR_VERSION = phrase('major version: ');
const INTERFACES = phrase('interfaces: ');
const FIELDS = phrase(', fields: ');
const METHODS = phrase(', methods: ');
const ATTRIBUTES = phrase(', attributes: ');

function flagsLine(flags: number, context: 'class' | 'field' | 'method'): string {
  const known = Object.entries(ACCESS_FLAGS[context]).filter(([, bit]) => flags & bit);
  const names = known.map(([name]) => name);
  const unknown = known.reduce((rest, [, bit]) => rest & ~bit, flags);
  for (let bit = 0x8000; bit > 0; bit >>= 1) if (unknown & bit) names.push(hex(bit));
  return `flags: (${hex(flags, 4)}) ${names.join(', ')}`;
}

/** Few combinations of flags occur. */
function flagsPrinter(context: 'class' | 'field' | 'method'): (printer: Printer, flags: number) => void {
  const lineFor = phraseByFlags((flags) => flagsLine(flags, context));
  return (printer, flags) => printer.open().put(lineFor(flags)).end();
}

const printClassFlags = flagsPrinter('class');
const printFieldFlags = flagsPrinter('field');
const printMethodFlags = flagsPrinter('method');

/** The classes of a jar mostly share one date. */
let lastDate = { time: Number.NaN, text: '' };

function dateText(time: number): string {
  if (time !== lastDate.time) {
    const [, day, month, year] = new Date(time).toUTCString().split(' ');
    lastDate = { time, text: `${month} ${Number(day)}, ${year}` };
  }
  return lastDate.text;
}

function printFileFacts(printer: Printer, { location, modified }: PrintOptions): void {
  const { bytes } = printer.classFile;
  if (location !== undefined) printer.line(`Classfile ${displayable(location)}`);
  printer.depth++;
  if (modified === undefined) printer.line(`Size ${bytes.length} bytes`);
  else printer.line(`Last modified ${dateText(modified)}; size ${bytes.length} bytes`);
  printer.print('SHA-256 checksum ').line(hexDigest('sha256', bytes));
}

/** In a generic `throws` clause `javap` leaves the slashes in. */
function formatThrown(type: JavaType): string {
  return type.kind === 'class' ? type.name : formatType(type);
}

const BRIEF: DeclarationStyle = { showObject: false, escapeName: displayable, plainSeparator: ',', formatThrown };
const VERBOSE: DeclarationStyle = { ...BRIEF, showObject: true };

function printDeclaration(printer: Printer, verbose: boolean): void {
  const { classFile } = printer;
  printer.write((out) => writeClass(out, classFile, verbose ? VERBOSE : BRIEF));
  // Scala gives some traits a signature that is only a superclass, which `javap` shows even on an interface.
  const isBare = verbose && classFile.isInterface && classFile.signature === 'Ljava/lang/Object;';
  if (isBare) printer.print(' extends java.lang.Object');
}

function printHeader(printer: Printer, options: PrintOptions): void {
  const { classFile } = printer;
  const { sourceFile } = classFile;
  if (options.verbose) printFileFacts(printer, options);
  if (sourceFile !== undefined) printer.line(`Compiled from "${displayable(sourceFile)}"`);
  printer.depth = 0;
  printDeclaration(printer, options.verbose ?? false);
  if (!options.verbose) {
    printer.print(' ');
    return;
  }
  printer.nest();
  printer.open().put(MINOR_VERSION).number(classFile.minorVersion).end();
  printer.open().put(MAJOR_VERSION).number(classFile.majorVersion).end();
  printClassFlags(printer, classFile.accessFlags);
  printer.reference('this_class: ', classFile.thisClass);
  printer.reference('super_class: ', classFile.superClass);
  printer.open().put(INTERFACES).number(classFile.interfaces.length).put(FIELDS).number(classFile.fields.length);
  printer.put(METHODS).number(classFile.methods.length).put(ATTRIBUTES).number(classFile.attributes.length).end();
  printer.close();
  printPool(printer);
}

function printDetails(printer: Printer, member: Member): void {
  printer.open().put(DESCRIPTOR).raw(member.descriptorIndex).end();
  (member.location === 'method' ? printMethodFlags : printFieldFlags)(printer, member.accessFlags);
  printAttributes(printer, member);
}

/**
 * `javap` takes a `)` in a class name for the end of a descriptor's parameters. That is copied only where it loses
 * no more than the closing parenthesis: in the last parameter of a constructor.
 */
function isLeftOpen(method: Method): boolean {
  const { pool } = method;
  if (!pool.isText(method.nameIndex, '<init>')) return false;
  const start = pool.offset(method.descriptorIndex) + 3;
  if (pool.bytes.indexOf(CLOSING_PARENTHESIS, start) === start + u16be(pool.bytes, start - 2) - 2) return false;
  return /^[^)]*\)[^;]*;\)V$/.test(method.descriptor) && !method.signature;
}

function writeDeclaration(out: TextSink, method: Method, verbose: boolean): void {
  const start = out.length;
  writeMethod(out, method, verbose ? VERBOSE : BRIEF);
  if (!isLeftOpen(method)) return;
  const text = decodeUtf8(out.buffer.subarray(start, out.length));
  out.length = start;
  out.text(text.replace(/\)(?= throws |$)/, ''));
}

function printMethod(printer: Printer, method: Method, verbose: boolean): void {
  printer.write((out) => writeDeclaration(out, method, verbose));
  // Some old compilers write an empty Exceptions attribute, which `javap` shows as an empty clause.
  if (method.findAttribute('Exceptions')?.size === EMPTY_EXCEPTIONS_SIZE) printer.print(' throws ');
  printer.put(SEMICOLON).nest();
  if (verbose) printDetails(printer, method);
  else {
    const { code } = method;
    if (code !== undefined) {
      printer.line('Code:');
      printCode(printer, code);
    }
  }
  printer.close();
}

function printMembers(printer: Printer, options: PrintOptions, chosen: readonly Method[] | undefined): void {
  const { verbose = false, annotate } = options;
  const { classFile } = printer;
  printer.constants.canRepeat = annotate === undefined;
  printer.heading('{');
  const module = !verbose && classFile.accessFlags & Access.module ? classFile.module : undefined;
  if (module !== undefined) printDirectives(printer, module);
  for (const field of chosen === undefined ? classFile.fields : []) {
    printer
      .write((out) => writeField(out, field, BRIEF))
      .put(SEMICOLON)
      .nest();
    if (verbose) printDetails(printer, field);
    printer.close();
    printer.end();
  }
  const methods = chosen ?? classFile.methods;
  for (let position = 0; position < methods.length; position++) {
    if (position > 0) printer.end();
    printer.annotator = annotate?.(methods[position]);
    printMethod(printer, methods[position], verbose);
  }
  printer.close();
  printer.line('}');
}

/** Adds what `javap` prints for a class to `out`. If the class is damaged it adds nothing and throws a `FormatError`. */
export function printClass(out: TextSink, classFile: ClassFile, options: PrintOptions = {}): void {
  const start = out.length;
  try {
    // The filter runs first, because it may print another class and only one can be in progress.
    const chosen = options.methodFilter && classFile.methods.filter(options.methodFilter);
    const printer = new Printer(out, classFile);
    printHeader(printer, options);
    printMembers(printer, options, chosen);
    if (options.verbose) printAttributes(printer, classFile);
    printer.finish();
  } catch (error) {
    out.length = start;
    throw error;
  }
}

/** What `javap` prints for a class. */
export function disassemble(classFile: ClassFile, options: PrintOptions = {}): string {
  const out = new TextSink();
  printClass(out, classFile, options);
  return out.toString();
}

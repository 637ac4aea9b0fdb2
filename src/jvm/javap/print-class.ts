import { digest } from '#digest';
import { hex } from '../../binary/text.ts';
import { TextSink } from '../../binary/text-sink.ts';
import { ACCESS_FLAGS, Access } from '../classfile/access-flags.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import { formatClass, formatField, formatMethod, formatType } from '../classfile/java-text.ts';
import type { Member, Method } from '../classfile/members.ts';
import type { JavaType } from '../classfile/signatures.ts';
import type { CodeAnnotator } from './annotate-code.ts';
import { displayable, SEMICOLON, type Stamp, stamp } from './line-writer.ts';
import { printAttributes } from './print-attributes.ts';
import { printCode } from './print-code.ts';
import { printDirectives } from './print-module.ts';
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
const DESCRIPTOR = stamp('descriptor: ');

/** By context, then by flags. Few combinations occur. */
const FLAG_LINES = {
  class: new Map<number, Stamp>(),
  field: new Map<number, Stamp>(),
  method: new Map<number, Stamp>(),
};

function printFlags(printer: Printer, flags: number, context: keyof typeof FLAG_LINES): void {
  let line = FLAG_LINES[context].get(flags);
  if (line === undefined) {
    const known = Object.entries(ACCESS_FLAGS[context]).filter(([, bit]) => flags & bit);
    const names = known.map(([name]) => name);
    const unknown = known.reduce((rest, [, bit]) => rest & ~bit, flags);
    for (let bit = 0x8000; bit > 0; bit >>= 1) if (unknown & bit) names.push(hex(bit));
    line = stamp(`flags: (${hex(flags, 4)}) ${names.join(', ')}`);
    FLAG_LINES[context].set(flags, line);
  }
  printer.open().put(line).end();
}

function printFileFacts(printer: Printer, { location, modified }: PrintOptions): void {
  const { bytes } = printer.classFile;
  if (location !== undefined) printer.line(`Classfile ${displayable(location)}`);
  printer.depth++;
  if (modified === undefined) printer.line(`Size ${bytes.length} bytes`);
  else {
    const [, day, month, year] = new Date(modified).toUTCString().split(' ');
    printer.line(`Last modified ${month} ${Number(day)}, ${year}; size ${bytes.length} bytes`);
  }
  printer.print('SHA-256 checksum ');
  for (const byte of digest('sha256', bytes)) printer.out.hex(byte, 2);
  printer.end();
}

function declaration(classFile: ClassFile, verbose: boolean): string {
  // Without a generic signature, `javap` never names Object and puts no space between interfaces.
  if (classFile.signature === undefined) return formatClass(classFile, false, ',');
  const text = formatClass(classFile, verbose);
  // Scala gives some traits a signature that is only a superclass, which `javap` shows even on an interface.
  const isBare = verbose && classFile.isInterface && classFile.signature === 'Ljava/lang/Object;';
  return isBare ? `${text} extends java.lang.Object` : text;
}

function printHeader(printer: Printer, options: PrintOptions): void {
  const { classFile } = printer;
  const { sourceFile } = classFile;
  if (options.verbose) printFileFacts(printer, options);
  if (sourceFile !== undefined) printer.line(`Compiled from "${displayable(sourceFile)}"`);
  printer.depth = 0;
  printer.print(displayable(declaration(classFile, options.verbose ?? false)));
  if (!options.verbose) {
    printer.print(' ');
    return;
  }
  printer.nest();
  printer.line(`minor version: ${classFile.minorVersion}`);
  printer.line(`major version: ${classFile.majorVersion}`);
  printFlags(printer, classFile.accessFlags, 'class');
  printer.reference('this_class: ', classFile.thisClass);
  printer.reference('super_class: ', classFile.superClass);
  const { interfaceNames, fields, methods, attributes } = classFile;
  printer.print(`interfaces: ${interfaceNames.length}, fields: ${fields.length}, `);
  printer.line(`methods: ${methods.length}, attributes: ${attributes.length}`);
  printer.close();
  printer.constants.table();
}

function printDetails(printer: Printer, member: Member): void {
  printer.open().put(DESCRIPTOR).raw(member.descriptorIndex).end();
  printFlags(printer, member.accessFlags, member.location);
  printAttributes(printer, member);
}

/** In a generic `throws` clause `javap` leaves the slashes in. */
function formatThrown(type: JavaType): string {
  return type.kind === 'class' ? type.name : formatType(type);
}

/**
 * `javap` takes a `)` in a class name for the end of a descriptor's parameters. That is copied only where it loses
 * no more than the closing parenthesis: in the last parameter of a constructor.
 */
function declarationOf(method: Method, verbose: boolean): string {
  const text = formatMethod(method, verbose, formatThrown);
  const isLeftOpen = method.name === '<init>' && /^[^)]*\)[^;]*;\)V$/.test(method.descriptor) && !method.signature;
  return isLeftOpen ? text.replace(/\)(?= throws |$)/, '') : text;
}

function printMethod(printer: Printer, method: Method, verbose: boolean): void {
  printer.print(displayable(declarationOf(method, verbose)));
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
      .print(displayable(formatField(field)))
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

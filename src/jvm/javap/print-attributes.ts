import { unlessDamaged } from '../../binary/errors.ts';
import type { Layout } from '../../binary/layout.ts';
import { phrase } from '../../binary/phrase.ts';
import { decodeUtf8, hexBytes } from '../../binary/text.ts';
import { Access, modifiers } from '../classfile/access-flags.ts';
import {
  ATTRIBUTES,
  type AttributeName,
  type AttributeValue,
  RESOLUTION_FLAGS,
} from '../classfile/attribute-layouts.ts';
import type { Attribute, AttributeOwner } from '../classfile/attributes.ts';
import { recordComponents } from '../classfile/class-file.ts';
import { Code } from '../classfile/code.ts';
import { parameterCount, writeClassNames } from '../classfile/declarations.ts';
import { formatType } from '../classfile/java-text.ts';
import type { Method } from '../classfile/members.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import { displayable, INDEX, SEMICOLON } from './line-writer.ts';
import { printAnnotationDefault, printAnnotations } from './print-annotations.ts';
import { printCode } from './print-code.ts';
import { printCharacterRanges, printLineNumbers, printVariables, printVariableTypes } from './print-debug-tables.ts';
import { printStackMap, printStackMapTable } from './print-frames.ts';
import { printModule } from './print-module.ts';
import type { Printer } from './printer.ts';

const BYTES_PER_LINE = 16;
const PARAMETER_NAME_WIDTH = 31;
const PARAMETER_COLUMNS = phrase(`${'Name'.padEnd(PARAMETER_NAME_WIDTH)}Flags`);
const NO_NAME = phrase('<no name>'.padEnd(PARAMETER_NAME_WIDTH));
const PARAMETER_WORDS = (['final', 'mandated', 'synthetic'] as const).map((name) => ({
  word: phrase(`${name} `),
  bit: Access[name],
}));

const EQUALS = phrase('=');
const OF = phrase(' of ');
const SIGNATURE = phrase('Signature: #');
const EXCEPTIONS = phrase('Exceptions:');
const CODE = phrase('Code:');
const STACK = phrase('stack=');
const LOCALS = phrase(', locals=');
const ARGUMENTS = phrase(', args_size=');

type Print<Value> = (printer: Printer, value: Value, name: string) => void;

function printRows<Row>(printer: Printer, name: string, rows: readonly Row[], print: (row: Row) => void): void {
  printer.heading(`${name}:`);
  for (const row of rows) print(row);
  printer.close();
}

function printClasses(printer: Printer, { classes }: { classes: readonly PoolIndex[] }, name: string): void {
  printRows(printer, name, classes, (index) => printer.value(index).end());
}

const annotations: Print<AttributeValue<'RuntimeVisibleAnnotations'>> = (printer, value, name) =>
  printAnnotations(printer, name, value.annotations);

const parameterAnnotations: Print<AttributeValue<'RuntimeVisibleParameterAnnotations'>> = (printer, value, name) =>
  printRows(printer, name, [...value.parameter_annotations.entries()], ([position, parameter]) =>
    printAnnotations(printer, `parameter ${position}`, parameter.annotations),
  );

function printInnerClass(printer: Printer, row: AttributeValue<'InnerClasses'>['classes'][number]): void {
  const { inner_class_info_index: inner, outer_class_info_index: outer, inner_name_index: name } = row;
  printer.print(modifiers(row.inner_class_access_flags, 'innerClass'));
  if (name !== 0) printer.put(INDEX).number(name).put(EQUALS).pad(1);
  printer.put(INDEX).number(inner);
  if (outer !== 0) printer.put(OF).put(INDEX).number(outer);
  printer.put(SEMICOLON).comment();
  if (name !== 0) printer.raw(name).put(EQUALS);
  printer.described(inner);
  if (outer !== 0) printer.put(OF).described(outer);
  printer.end();
}

/** These are printed straight from the file: they hold attributes of their own, or have very many rows. */
const UNDECODED_PRINTERS = {
  Code: printBody,
  Record: printRecord,
  LineNumberTable: printLineNumbers,
  LocalVariableTable: printVariables,
  LocalVariableTypeTable: printVariableTypes,
  StackMapTable: printStackMapTable,
  StackMap: printStackMap,
} as const;

type DecodedName = Exclude<AttributeName, keyof typeof UNDECODED_PRINTERS>;

const PRINTERS: { readonly [Name in DecodedName]: Print<AttributeValue<Name>> } = {
  ConstantValue: (printer, value) => printer.print('ConstantValue: ').described(value.constantvalue_index).end(),
  Exceptions(printer, { exception_index_table }) {
    printer.open().put(EXCEPTIONS).nest();
    printer
      .print('throws ')
      .write((out) => writeClassNames(out, printer.pool, exception_index_table, ', ', displayable));
    printer.end();
    printer.close();
  },
  InnerClasses(printer, { classes }, name) {
    if (classes.length > 0) printRows(printer, name, classes, (row) => printInnerClass(printer, row));
  },
  EnclosingMethod(printer, { class_index, method_index }) {
    printer.print(`EnclosingMethod: #${class_index}.#${method_index}`).comment().dotted(class_index);
    if (method_index !== 0) printer.print(`.${displayable(printer.pool.nameAndType(method_index).name)}`);
    printer.end();
  },
  Synthetic: (printer) => printer.line('Synthetic: true'),
  Deprecated: (printer) => printer.line('Deprecated: true'),
  Signature: (printer, { signature_index: index }) =>
    printer.open().put(SIGNATURE).number(index).comment().raw(index).end(),
  SourceFile: (printer, value) => printer.print('SourceFile: "').raw(value.sourcefile_index).line('"'),
  SourceDebugExtension(printer, { debug_extension }, name) {
    const lines = decodeUtf8(debug_extension).split(/[\r\n]+/);
    while (debug_extension.length > 0 && lines.at(-1) === '') lines.pop();
    printRows(printer, name, lines, (line) => printer.line(line.replace(/[^\t]+/g, displayable)));
  },
  CharacterRangeTable: printCharacterRanges,
  RuntimeVisibleAnnotations: annotations,
  RuntimeInvisibleAnnotations: annotations,
  RuntimeVisibleTypeAnnotations: annotations,
  RuntimeInvisibleTypeAnnotations: annotations,
  RuntimeVisibleParameterAnnotations: parameterAnnotations,
  RuntimeInvisibleParameterAnnotations: parameterAnnotations,
  AnnotationDefault: (printer, value) => printAnnotationDefault(printer, value.default_value),
  BootstrapMethods(printer, { bootstrap_methods }, name) {
    printRows(printer, name, [...bootstrap_methods.entries()], ([position, row]) => {
      printer.print(`${position}: #${row.bootstrap_method_ref} `).value(row.bootstrap_method_ref).nest();
      printRows(printer, 'Method arguments', row.bootstrap_arguments, (index) =>
        printer.print(`#${index} `).value(index).end(),
      );
      printer.close();
    });
  },
  MethodParameters(printer, { parameters }) {
    printer.heading('MethodParameters:');
    printer.open().put(PARAMETER_COLUMNS).end();
    for (const { name_index, access_flags } of parameters) {
      if (name_index === 0) printer.open().put(NO_NAME);
      else printer.value(name_index).pad(PARAMETER_NAME_WIDTH - printer.constants.columns(name_index));
      for (const { word, bit } of PARAMETER_WORDS) if (access_flags & bit) printer.put(word);
      printer.end();
    }
    printer.close();
  },
  Module: printModule,
  ModulePackages: (printer, value, name) =>
    printRows(printer, name, value.package_index, (index) => printer.print(`#${index}`).comment().dotted(index).end()),
  ModuleMainClass: (printer, { main_class_index: index }) =>
    printer.print(`ModuleMainClass: #${index}`).comment().dotted(index).end(),
  ModuleHashes(printer, { algorithm_index, hashes }) {
    printer.heading('ModuleHashes:');
    printer.print(`algorithm: #${algorithm_index}`).comment().raw(algorithm_index).end();
    printer.print(`${hashes.length}`).comment().line('hashes');
    for (const { module_name_index: index, hash } of hashes) {
      printer
        .print(`#${index}`)
        .comment()
        .line(displayable(printer.pool.string(index)));
      printer.line(`hash_length: ${hash.length}`);
      printer.line(`hash: [${hexBytes(hash)}]`);
    }
    printer.close();
  },
  ModuleTarget: (printer, value, name) =>
    printRows(printer, name, [value.target_platform_index], (index) => printer.reference('target_platform: ', index)),
  ModuleResolution: (printer, value, name) =>
    printRows(printer, name, [value.resolution_flags], (flags) =>
      printer.print(flags.toString(16)).comment().flags(flags, RESOLUTION_FLAGS).end(),
    ),
  NestHost: (printer, value) => printer.print('NestHost: ').described(value.host_class_index).end(),
  NestMembers: printClasses,
  PermittedSubclasses: printClasses,
  // `javap` gives these two neither a name nor a line end.
  SourceID: (printer, value) => printer.described(value.sourceID_index),
  CompilationID: (printer, value) => printer.described(value.compilationID_index),
};

function printUnknown(printer: Printer, { name, bytes }: Attribute): void {
  printer.line(`  ${displayable(name)}: length = 0x${bytes.length.toString(16).toUpperCase()} (unknown attribute)`);
  for (let start = 0; start <= bytes.length; start += BYTES_PER_LINE) {
    printer.line(`   ${hexBytes(bytes.subarray(start, start + BYTES_PER_LINE), ' ').toUpperCase()}`);
  }
}

function printBody(printer: Printer, attribute: Attribute): void {
  const method = attribute.owner as Method;
  const code = Code.of(attribute);
  printer.open().put(CODE).nest();
  printer.open().put(STACK).number(code.maxStack).put(LOCALS).number(code.maxLocals);
  printer
    .put(ARGUMENTS)
    .number(parameterCount(method) + (method.isStatic ? 0 : 1))
    .end();
  printCode(printer, code);
  printAttributes(printer, code);
  printer.close();
}

function printRecord(printer: Printer, record: Attribute): void {
  printRows(printer, 'Record', recordComponents(printer.classFile, record), (component) => {
    printer.heading(displayable(`${formatType(component.genericType)} ${component.name};`));
    printer.print('descriptor: ').raw(component.descriptorIndex).end();
    printAttributes(printer, component);
    printer.end();
    printer.close();
  });
}

type AttributePrinter = (printer: Printer, attribute: Attribute) => void;

function printerFor(name: AttributeName): AttributePrinter {
  if (name in UNDECODED_PRINTERS) return UNDECODED_PRINTERS[name as keyof typeof UNDECODED_PRINTERS];
  const print = PRINTERS[name as DecodedName] as Print<object>;
  const { layout } = ATTRIBUTES[name];
  return (printer, attribute) => print(printer, attribute.read<object>(layout), name);
}

const KNOWN_ATTRIBUTES = new Map(
  Object.entries(ATTRIBUTES).map(([name, { locations, layout }]) => [
    name,
    { locations, layout, print: printerFor(name as AttributeName) },
  ]),
);

/**
 * The JVM ignores an attribute out of its place, so it may hold anything. `javap` shows it if it reads, but a body or a
 * record means nothing without its owner.
 */
function isShownOutOfPlace(attribute: Attribute, layout: Layout<object>): boolean {
  const needsOwner = attribute.name === 'Code' || attribute.name === 'Record';
  return !needsOwner && unlessDamaged(() => attribute.read(layout)) !== undefined;
}

export function printAttributes(printer: Printer, owner: AttributeOwner): void {
  const { attributes, location } = owner;
  for (let position = 0; position < attributes.length; position++) {
    const attribute = attributes[position];
    const known = KNOWN_ATTRIBUTES.get(attribute.name);
    if (known && (known.locations.includes(location) || isShownOutOfPlace(attribute, known.layout))) {
      known.print(printer, attribute);
    } else printUnknown(printer, attribute);
  }
}

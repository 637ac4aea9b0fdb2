import { FormatError } from '../../binary/errors.ts';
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
import { formatType } from '../classfile/java-text.ts';
import { Method } from '../classfile/members.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import { displayable } from './line-writer.ts';
import { printAnnotationDefault, printAnnotations } from './print-annotations.ts';
import { printCode } from './print-code.ts';
import {
  printCharacterRanges,
  printLineNumbers,
  printStackMap,
  printStackMapTable,
  printVariables,
} from './print-debug-tables.ts';
import { printModule } from './print-module.ts';
import type { Printer } from './printer.ts';

const BYTES_PER_LINE = 16;
const PARAMETER_NAME_WIDTH = 31;
const PARAMETER_WORDS = { final: Access.final, mandated: Access.mandated, synthetic: Access.synthetic };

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
  printer.print(`${name === 0 ? '' : `#${name}= `}#${inner}${outer === 0 ? '' : ` of #${outer}`};`).comment();
  if (name !== 0) printer.raw(name).print('=');
  printer.described(inner);
  if (outer !== 0) printer.print(' of ').described(outer);
  printer.end();
}

/** Code and Record hold attributes of their own, and are printed from the file rather than from a decoded value. */
type PlainName = Exclude<AttributeName, 'Code' | 'Record'>;

const PRINTERS: { readonly [Name in PlainName]: Print<AttributeValue<Name>> } = {
  ConstantValue: (printer, value) => printer.print('ConstantValue: ').described(value.constantvalue_index).end(),
  StackMapTable: printStackMapTable,
  StackMap: printStackMap,
  Exceptions(printer, { exception_index_table }) {
    printer.heading('Exceptions:');
    printer.print('throws ');
    for (const [position, index] of exception_index_table.entries())
      printer.print(position > 0 ? ', ' : '').dotted(index);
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
  Signature: (printer, { signature_index: index }) => printer.print(`Signature: #${index}`).comment().raw(index).end(),
  SourceFile: (printer, value) => printer.print('SourceFile: "').raw(value.sourcefile_index).line('"'),
  SourceDebugExtension(printer, { debug_extension }, name) {
    const lines = decodeUtf8(debug_extension).split(/[\r\n]+/);
    while (debug_extension.length > 0 && lines.at(-1) === '') lines.pop();
    printRows(printer, name, lines, (line) => printer.line(line.replace(/[^\t]+/g, displayable)));
  },
  LineNumberTable: printLineNumbers,
  LocalVariableTable: (printer, value) => printVariables(printer, 'LocalVariableTable:', value.local_variable_table),
  LocalVariableTypeTable: (printer, value) =>
    printVariables(printer, 'LocalVariableTypeTable:', value.local_variable_type_table),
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
      printer.print(`${position}: #${row.bootstrap_method_ref} `).value(row.bootstrap_method_ref).heading('');
      printRows(printer, 'Method arguments', row.bootstrap_arguments, (index) =>
        printer.print(`#${index} `).value(index).end(),
      );
      printer.close();
    });
  },
  MethodParameters(printer, { parameters }) {
    printer.heading('MethodParameters:');
    printer.line(`${'Name'.padEnd(PARAMETER_NAME_WIDTH)}Flags`);
    for (const { name_index, access_flags } of parameters) {
      if (name_index === 0) printer.print('<no name>'.padEnd(PARAMETER_NAME_WIDTH));
      else printer.value(name_index).out.spaces(PARAMETER_NAME_WIDTH - printer.constants.columns(name_index));
      for (const [word, bit] of Object.entries(PARAMETER_WORDS)) if (access_flags & bit) printer.print(`${word} `);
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

const PRINTERS_BY_NAME = new Map(Object.entries(PRINTERS) as [string, Print<object>][]);

function printUnknown(printer: Printer, { name, bytes }: Attribute): void {
  printer.line(`  ${displayable(name)}: length = 0x${bytes.length.toString(16).toUpperCase()} (unknown attribute)`);
  for (let start = 0; start <= bytes.length; start += BYTES_PER_LINE) {
    const out = printer.open().spaces(2);
    const end = Math.min(start + BYTES_PER_LINE, bytes.length);
    for (let at = start; at < end; at++) out.spaces(1).hex(bytes[at], 2, true);
    printer.end();
  }
}

function printBody(printer: Printer, method: Method, code: Code): void {
  const argumentCount = method.type.parameters.length + (method.isStatic ? 0 : 1);
  printer.heading('Code:');
  printer.open().text('stack=').decimal(code.maxStack).text(', locals=').decimal(code.maxLocals);
  printer.out.text(', args_size=').decimal(argumentCount);
  printer.end();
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

/** The JVM ignores an attribute out of its place, so it may hold anything. `javap` shows it if it reads. */
function decodeMisplaced(attribute: Attribute): object | undefined {
  try {
    return attribute.read<object>(ATTRIBUTES[attribute.name as PlainName].layout);
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}

export function printAttributes(printer: Printer, owner: AttributeOwner): void {
  for (const attribute of owner.attributes) {
    const { name } = attribute;
    const print = PRINTERS_BY_NAME.get(name);
    const value = print && (attribute.decode() ?? decodeMisplaced(attribute));
    if (value !== undefined) print?.(printer, value, name);
    else if (name === 'Code' && owner instanceof Method) printBody(printer, owner, Code.of(attribute));
    else if (name === 'Record' && owner.location === 'class') printRecord(printer, attribute);
    else printUnknown(printer, attribute);
  }
}

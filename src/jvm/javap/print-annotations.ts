/* `javap` shows each annotation twice: as its pool indexes, and then with those followed. */
import {
  type AnnotationInfo,
  type ElementValueInfo,
  TARGETS,
  type TargetInfo,
  TYPE_PATH_KINDS,
  type TypeAnnotationInfo,
  type TypePathStep,
} from '../classfile/annotation-layouts.ts';
import { formatType } from '../classfile/java-text.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import { parseFieldDescriptor, parseIfWellFormed } from '../classfile/signatures.ts';
import { displayable } from './line-writer.ts';
import type { Printer } from './printer.ts';

function valueIndexes(value: ElementValueInfo): string {
  const tag = String.fromCharCode(value.tag);
  if ('const_value_index' in value) return `${tag}#${value.const_value_index}`;
  if ('class_info_index' in value) return `c#${value.class_info_index}`;
  if ('annotation_value' in value) return `@${annotationIndexes(value.annotation_value)}`;
  if ('values' in value) return `[${value.values.map(valueIndexes).join(',')}]`;
  return `e#${value.type_name_index}.#${value.const_name_index}`;
}

function annotationIndexes({ type_index, element_value_pairs }: AnnotationInfo): string {
  const pairs = element_value_pairs.map((pair) => `#${pair.element_name_index}=${valueIndexes(pair.value)}`);
  return `#${type_index}(${pairs.join(',')})`;
}

/** `javap` escapes no character here. Tab, line feed and the first few codes, which no terminal acts on, stay so. */
function printCharacter(printer: Printer, character: string): void {
  printer.print("'");
  if (character === '\n') printer.end();
  else printer.print(character <= '\x04' || character === '\t' ? character : displayable(character));
  printer.print("'");
}

function printConstant(printer: Printer, tag: string, index: PoolIndex): void {
  if (tag === 'C') printCharacter(printer, String.fromCharCode(printer.pool.integer(index)));
  else if (tag === 'Z') printer.print(['false', 'true'][printer.pool.integer(index)] ?? `#${index}`);
  else if (tag === 's') printer.print('"').value(index).print('"');
  else printer.print(tag === 'B' ? '(byte) ' : tag === 'S' ? '(short) ' : '').value(index);
}

function printValue(printer: Printer, value: ElementValueInfo): void {
  if ('const_value_index' in value) printConstant(printer, String.fromCharCode(value.tag), value.const_value_index);
  else if ('class_info_index' in value) printer.print('class ').value(value.class_info_index);
  else if ('annotation_value' in value) printResolved(printer.print('@'), value.annotation_value);
  else if ('values' in value) {
    printer.print('[');
    for (const [position, item] of value.values.entries()) printValue(printer.print(position > 0 ? ',' : ''), item);
    printer.print(']');
  } else printer.value(value.type_name_index).print('.').value(value.const_name_index);
}

function printResolved(printer: Printer, { type_index, element_value_pairs }: AnnotationInfo): void {
  const type = parseIfWellFormed(parseFieldDescriptor, printer.pool.utf8(type_index));
  printer.print(type === undefined ? `#${type_index}` : displayable(formatType(type)));
  if (element_value_pairs.length === 0) return;
  printer.heading('(');
  for (const pair of element_value_pairs) {
    printValue(printer.value(pair.element_name_index).print('='), pair.value);
    printer.end();
  }
  printer.close();
  printer.print(')');
}

/** What `javap` calls the fields of a target, in its order. */
const TARGET_LABELS = Object.entries({
  offset: 'offset',
  type_parameter_index: 'param_index',
  formal_parameter_index: 'param_index',
  bound_index: 'bound_index',
  supertype_index: 'type_index',
  throws_type_index: 'type_index',
  type_argument_index: 'type_index',
  exception_table_index: 'exception_index',
}) as [keyof TargetInfo, string][];

function stepText(step: TypePathStep): string {
  const kind = TYPE_PATH_KINDS[step.type_path_kind];
  return kind === 'TYPE_ARGUMENT' ? `${kind}(${step.type_argument_index})` : kind;
}

function targetText({ target_info: target, target_path: path }: TypeAnnotationInfo): string {
  let text = `: ${TARGETS[target.target_type][0]}`;
  for (const [field, label] of TARGET_LABELS) if (field in target) text += `, ${label}=${target[field]}`;
  const ranges = target.table?.map(
    (range) => `start_pc=${range.start_pc}, length=${range.length}, index=${range.index}`,
  );
  if (ranges !== undefined) text += `, {${ranges.join('; ')}}`;
  return path.length === 0 ? text : `${text}, location=[${path.map(stepText).join(', ')}]`;
}

export function printAnnotations(
  printer: Printer,
  heading: string,
  annotations: readonly (AnnotationInfo | TypeAnnotationInfo)[],
): void {
  printer.heading(`${heading}:`);
  annotations.forEach((annotation, position) => {
    const target = 'target_info' in annotation ? targetText(annotation) : '';
    printer.heading(`${position}: ${annotationIndexes(annotation)}${target}`);
    printResolved(printer, annotation);
    printer.end();
    printer.close();
  });
  printer.close();
}

export function printAnnotationDefault(printer: Printer, value: ElementValueInfo): void {
  printer.heading('AnnotationDefault:');
  printer.heading(`default_value: ${valueIndexes(value)}`);
  printValue(printer, value);
  printer.end();
  printer.depth -= 2;
}

import { ACCESS_FLAGS } from '../classfile/access-flags.ts';
import type { AttributeValue } from '../classfile/attribute-layouts.ts';
import { javaName } from '../classfile/java-text.ts';
import type { ModuleDescriptor } from '../classfile/module-descriptor.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import { displayable } from './line-writer.ts';
import type { Printer } from './printer.ts';

function printDirective(printer: Printer, head: string, word = '', targets: readonly string[] = []): void {
  printer.heading(displayable(targets.length === 0 ? `${head};` : `${head} ${word}`));
  targets.forEach((target, position) => {
    printer.line(displayable(target) + (position === targets.length - 1 ? ';' : ','));
  });
  printer.close();
}

/** The body of a module as its source has it. */
export function printDirectives(printer: Printer, module: ModuleDescriptor): void {
  for (const { module: name, isStatic, isTransitive } of module.requires) {
    printDirective(printer, `requires${isStatic ? ' static' : ''}${isTransitive ? ' transitive' : ''} ${name}`);
  }
  for (const word of ['exports', 'opens'] as const) {
    for (const row of module[word]) printDirective(printer, `${word} ${javaName(row.package)}`, 'to', row.to);
  }
  for (const service of module.uses) printDirective(printer, `uses ${javaName(service)}`);
  for (const row of module.provides) {
    printDirective(printer, `provides  ${javaName(row.service)}`, 'with', row.with.map(javaName));
  }
}

function printTable<Row>(printer: Printer, name: string, rows: readonly Row[], printRow: (row: Row) => void): void {
  printer.print(`${rows.length}`).comment().heading(name);
  for (const row of rows) printRow(row);
  printer.close();
}

function printFlagged(printer: Printer, index: PoolIndex, flags: number, context: keyof typeof ACCESS_FLAGS): Printer {
  return printer
    .print(`#${index},${flags.toString(16)}`)
    .comment()
    .value(index)
    .flags(flags, ACCESS_FLAGS[context]);
}

function printTargets(printer: Printer, word: string, targets: readonly PoolIndex[]): void {
  printer.heading(targets.length === 0 && word === 'to' ? '' : ` ${word} ... ${targets.length}`);
  for (const target of targets) printer.print(`#${target}`).comment().print(`... ${word} `).value(target).end();
  printer.close();
}

export function printModule(printer: Printer, module: AttributeValue<'Module'>): void {
  printer.heading('Module:');
  printFlagged(printer, module.module_name_index, module.module_flags, 'module').end();
  printer.reference('', module.module_version_index);
  printTable(printer, 'requires', module.requires, (row) => {
    printFlagged(printer, row.requires_index, row.requires_flags, 'requires').end();
    printer.reference('', row.requires_version_index);
  });
  printTable(printer, 'exports', module.exports, (row) => {
    printTargets(printFlagged(printer, row.exports_index, row.exports_flags, 'exports'), 'to', row.exports_to_index);
  });
  printTable(printer, 'opens', module.opens, (row) => {
    printTargets(printFlagged(printer, row.opens_index, row.opens_flags, 'exports'), 'to', row.opens_to_index);
  });
  printTable(printer, 'uses', module.uses_index, (index) => printer.reference('', index));
  printTable(printer, 'provides', module.provides, (row) => {
    printer.print(`#${row.provides_index}`).comment().value(row.provides_index);
    printTargets(printer, 'with', row.provides_with_index);
  });
  printer.close();
}

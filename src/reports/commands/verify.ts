import { counted, escapeControls, groupDigits } from '../../binary/text.ts';
import { type MissingReference, type VerifyRequest, type Violation, verify } from '../../commands/verify.ts';
import { type Page, toJson } from '../page.ts';
import type { Report } from '../report.ts';

/** More would push the errors off the screen. JSON has them all. */
const MOST_MISSING_SHOWN = 20;

interface Flags extends VerifyRequest {
  readonly verbose?: boolean;
}

interface Summary {
  files: number;
  readonly errors: Violation[];
  readonly unverifiable: Violation[];
  /** By name, with the first file that needs each. */
  readonly missing: Map<string, MissingReference & { readonly neededBy: string }>;
}

function emptySummary(): Summary {
  return { files: 0, errors: [], unverifiable: [], missing: new Map() };
}

function add(total: Summary, part: Summary): Summary {
  total.files += part.files;
  for (const error of part.errors) total.errors.push(error);
  for (const place of part.unverifiable) total.unverifiable.push(place);
  for (const [name, missing] of part.missing) if (!total.missing.has(name)) total.missing.set(name, missing);
  return total;
}

function countOrNo(count: number, noun: string): string {
  return count === 0 ? `no ${noun}s` : counted(count, noun);
}

function printViolation(page: Page, label: string, { message, expectedStack, foundStack }: Violation): void {
  page.line(`${label} ${message}`);
  if (expectedStack) page.line(`    expected stack  [${escapeControls(expectedStack.join(', '))}]`);
  if (foundStack) page.line(`    found stack     [${escapeControls(foundStack.join(', '))}]`);
}

function printMissing(page: Page, { missing }: Summary, isVerbose: boolean): void {
  page.heading('Missing references, taken on trust (--ref adds a place to look):');
  const shown = [...missing.values()].slice(0, isVerbose ? undefined : MOST_MISSING_SHOWN);
  for (const { message } of shown) page.line(`  ${escapeControls(message)}`);
  if (missing.size > shown.length) page.line(`  and ${groupDigits(missing.size - shown.length)} more, which -v lists`);
  page.line();
}

function printEnd(page: Page, total: Summary, { unverifiable, verbose = false }: Flags): void {
  const counts = [countOrNo(total.errors.length, 'error')];
  if (unverifiable) counts.push(countOrNo(total.unverifiable.length, 'unverifiable method'));
  if (total.errors.length + total.unverifiable.length > 0) page.line();
  if (total.missing.size > 0) {
    counts.push(countOrNo(total.missing.size, 'missing reference'));
    printMissing(page, total, verbose);
  }
  page.line(`${countOrNo(total.files, 'file')} checked: ${counts.join(', ')}.`);
}

export const report: Report<Flags, Summary> = {
  isDivisible: true,
  *print(page, inputs, options, watcher) {
    const { red, yellow } = page.colours;
    const summary = emptySummary();
    for (const { path, errors, unverifiable, missing } of verify(inputs, options, watcher)) {
      const needed = new Map(missing.map((reference) => [reference.name, { ...reference, neededBy: path }]));
      add(summary, { files: 1, errors: [...errors], unverifiable: [...unverifiable], missing: needed });
      yield;
      if (options.json) continue;
      for (const error of errors) yield printViolation(page, red('error:'), error);
      for (const place of unverifiable) yield printViolation(page, yellow('unverifiable:'), place);
    }
    return summary;
  },
  finish(page, parts, options) {
    const total = parts.reduce(add, emptySummary());
    if (options.json) page.line(toJson({ ...total, missing: [...total.missing.values()] }, 2));
    else if (total.files > 0) printEnd(page, total, options);
    return total.errors.length + total.unverifiable.length > 0;
  },
};

import type { Reference, Subject, UseKind } from '../../analysis/references/results.ts';
import { counted, escapeControls } from '../../binary/text.ts';
import { type RefsRequest, refs } from '../../commands/refs.ts';
import type { Inputs } from '../../workspace/inputs.ts';
import { ITEM_SEPARATOR, type Page, toJson } from '../page.ts';
import type { Report } from '../report.ts';
import { kindText, placeText, printRows, throughText } from './places.ts';

interface Flags extends RefsRequest {
  readonly field?: readonly string[];
  readonly kind?: readonly UseKind[];
  readonly callers?: boolean;
}

/** Deeper rows give their level as a number, or a long chain would be mostly spaces. */
const DEEPEST_INDENT = 24;

function rowText(page: Page, inputs: Inputs, { subject }: Subject, row: Reference, callees: boolean): string {
  const { depth, kind, from, to, isRepeat, omitted } = row;
  const indent = '  '.repeat(Math.min(depth, DEEPEST_INDENT)) + (depth > DEEPEST_INDENT ? `${depth}: ` : '');
  // For a type or a property, the row also says which of its members is meant.
  const near = callees ? from : to;
  const isPart = depth === 1 && near.text !== subject.text;
  const text = isPart ? `${from.text} -> ${to.text}` : (callees ? to : from).text;
  const repeat = isRepeat ? page.colours.dim(' (shown elsewhere)') : '';
  const more = omitted > 0 ? page.colours.dim(` (and ${counted(omitted, 'other call')}, shown above)`) : '';
  return `${indent}${kindText(page, kind)} ${escapeControls(text)}${throughText(row)}${placeText(page, inputs, row)}${repeat}${more}`;
}

function* printText(page: Page, inputs: Inputs, found: Subject, callees: boolean): Generator<void> {
  const { subject, isConstant, references } = found;
  const place = { from: subject, body: null, offset: null, source: null };
  const where = subject.path === null ? page.colours.dim('  not found') : placeText(page, inputs, place);
  page.line(page.colours.bold(escapeControls(subject.text)) + where);
  const count = yield* printRows(page, references, (row) => rowText(page, inputs, found, row, callees));
  if (isConstant && !callees) page.line('  A constant: compilers copy its value, so its uses leave no trace.');
  else if (count === 0) page.line('  No references.');
}

function* printJson(page: Page, { references, ...head }: Subject): Generator<void> {
  page.sink
    .text(ITEM_SEPARATOR)
    .newline()
    .text(`${toJson(head).slice(0, -1)},"references":[`);
  let separator = '';
  for (const row of references) {
    page.sink.text(separator).newline().text(toJson(row));
    separator = ',';
    yield;
  }
  page.sink.text(']}');
}

export const report: Report<Flags> = {
  followsReferences: true,
  itemsName: 'subjects',
  *print(page, inputs, options, watcher) {
    const { field: fields, kind, callers, callees = false, json } = options;
    const kinds = callers ? (['call', 'reference', 'new'] as const) : kind;
    let isFirst = true;
    for (const found of refs(inputs, { ...options, fields, kinds }, watcher)) {
      if (!json && !isFirst) page.line();
      yield* json ? printJson(page, found) : printText(page, inputs, found, callees);
      isFirst = false;
    }
  },
};

import { inFile } from '../../binary/errors.ts';
import { escapeControls, hex } from '../../binary/text.ts';
import type { RawRow, RawTable, RowDetail } from '../../commands/tables/raw-table.ts';
import { type Tables, tables } from '../../commands/tables.ts';
import { InputError } from '../../workspace/input-error.ts';
import { type Page, toJson } from '../page.ts';
import type { Report } from '../report.ts';

/** Rows are set in columns a batch at a time, so that a large table is never held. */
const BATCH_ROWS = 1000;
/** A longer cell pushes the rest of its own row along, and no other. */
const WIDEST_COLUMN = 48;

function printIndex(page: Page, { path, tables: all }: Tables, json: boolean): void {
  if (json) {
    page.line(toJson({ path, tables: all.map(({ table, number, count }) => ({ table, number, rows: count() })) }, 2));
    return;
  }
  const rows = all.map(({ number, table, count, meaning }) => [
    number === undefined ? '' : hex(number, 2),
    table,
    count(),
    meaning,
  ]);
  page.grid([['', 'Table', 'Rows', ''], ...rows]);
}

function* printRows(page: Page, table: RawTable): Generator<void> {
  const widths = table.columns.map((column) => column.length);
  let batch: (readonly string[])[] = [];
  let hasHeading = false;
  const aligned = (cells: readonly string[]): string =>
    cells
      .map((cell, i) => cell.padEnd(widths[i]))
      .join('  ')
      .trimEnd();
  function flush(): void {
    if (!hasHeading) page.heading(aligned(table.columns));
    hasHeading = true;
    for (const cells of batch) page.line(aligned(cells));
    batch = [];
  }
  try {
    for (const row of table.rows()) {
      const cells = row.texts().map(escapeControls);
      for (const [i, { length }] of cells.entries()) widths[i] = Math.max(widths[i], Math.min(length, WIDEST_COLUMN));
      if (batch.push(cells) === BATCH_ROWS) yield flush();
    }
  } finally {
    flush();
  }
}

function* printJsonRows(page: Page, { table, number, rows }: RawTable): Generator<void> {
  page.sink.text(`{"table":${toJson(table)},"number":${toJson(number)},"rows":[`);
  let separator = '\n';
  try {
    for (const row of rows()) {
      page.sink.text(separator + toJson(row.values()));
      separator = ',\n';
      yield;
    }
  } finally {
    page.line('\n]}');
  }
}

function printDetail(page: Page, { table, row, targets, resolution }: RowDetail, json: boolean): void {
  if (json) {
    const pointsAt = targets.map((target) => ({
      column: target.column,
      table: target.table.table,
      row: target.row.values(),
    }));
    page.line(toJson({ table: table.table, number: table.number, rows: [row.values()], pointsAt, resolution }, 2));
    return;
  }
  function printRow(title: string, { table, columns }: RawTable, shown: RawRow): void {
    const [token, ...cells] = shown.texts();
    page.heading(`${title}${table} ${token}`);
    page.grid(
      cells.map((cell, i) => [columns[i + 1], cell]),
      '  ',
    );
  }
  printRow('', table, row);
  for (const target of targets) {
    page.line();
    printRow(`${target.column} → `, target.table, target.row);
  }
  if (resolution !== undefined) page.line(`\n${page.colours.bold('Resolves to')} ${escapeControls(resolution)}`);
}

export const report: Report<{ readonly table?: string; readonly token?: number }> = {
  *print(page, inputs, options, watcher) {
    const file = tables(inputs, options, watcher);
    const { json = false, token } = options;
    const table = options.table === undefined ? undefined : file.table(options.table);
    try {
      if (token !== undefined) {
        const detail = file.detail(token);
        if (table && table.table !== detail.table.table)
          throw new InputError(`that token is a row of ${detail.table.table}, not of ${table.table}`);
        printDetail(page, detail, json);
      } else if (table === undefined) printIndex(page, file, json);
      else yield* json ? printJsonRows(page, table) : printRows(page, table);
    } catch (error) {
      throw inFile(error, file.path);
    }
  },
};

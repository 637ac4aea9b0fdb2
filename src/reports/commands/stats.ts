import { type Stats, StatsSum, sumStats } from '../../commands/stats/sum.ts';
import { statsOfEach } from '../../commands/stats.ts';
import { type Page, toJson } from '../page.ts';
import type { Report } from '../report.ts';

const BAR_WIDTH = 30;

function printShares(page: Page, title: string, counts: readonly (readonly [string, number])[], total: number): void {
  if (counts.length === 0) return;
  const bar = (count: number): string => '█'.repeat(Math.round((BAR_WIDTH * count) / counts[0][1]));
  page.line();
  page.heading(title);
  page.grid(
    counts.map(([name, count]) => [name, count, `${((100 * count) / total).toFixed(1)}%`.padStart(6), bar(count)]),
    '  ',
  );
}

function printStats(page: Page, total: Stats): void {
  const { files, bytes, types, fields, methods, instructions } = total;
  page.grid(
    Object.entries({
      Files: files,
      Bytes: bytes,
      Types: types,
      Fields: fields,
      Methods: methods,
      Instructions: instructions,
    }),
  );
  const inWords = (name: string): string =>
    name === 'il' ? 'IL' : name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  printShares(
    page,
    'Space, in bytes',
    Object.entries(total.space).map(([name, size]) => [inWords(name), size]),
    bytes,
  );
  for (const [title, items] of [
    ['types', total.largestTypes],
    ['methods', total.largestMethods],
  ] as const) {
    if (items.length === 0) continue;
    page.line();
    page.heading(`Largest ${title}, in bytes of code`);
    page.grid(
      items.map((item) => [item.bytes, item.name]),
      '  ',
    );
  }
  printShares(page, 'Opcodes', Object.entries(total.opcodes), instructions);
}

export const report: Report<unknown, Stats> = {
  isDivisible: true,
  *print(_page, inputs, options, watcher) {
    const sum = new StatsSum();
    for (const part of statsOfEach(inputs, options, watcher)) yield sum.add(part);
    return sum.total;
  },
  finish(page, parts, options) {
    const total = sumStats(
      parts.map((part) => ({ ...part, opcodes: Object.entries(part.opcodes), space: Object.entries(part.space) })),
    );
    if (options.json) page.line(toJson(total, 2));
    else if (total.files > 0) printStats(page, total);
    return false;
  },
};

import { Tinypool } from 'tinypool';
import { loadReport } from '../reports/report.ts';
import { type Job, PartPrinter } from './part-printer.ts';

let printer: PartPrinter | undefined;

/** A worker lives for one command, so every job has the same options. */
export async function printPart(job: Job): Promise<unknown> {
  const report = await loadReport(job.options.command);
  printer ??= new PartPrinter(report, job);
  const printed = printer.print(job);
  if (printed === undefined) return undefined;
  const moved = { [Tinypool.transferableSymbol]: [printed.text.buffer], [Tinypool.valueSymbol]: printed };
  return Tinypool.move(moved as never);
}

/** How a run ended, for people. All of the guest's text is escaped here. */
import { counted, escapeControls, fileNameOf, groupDigits } from '../../binary/text.ts';
import type { RunResult } from '../../commands/run.ts';
import { labelOf } from '../../dotnet/cil/instructions.ts';
import type { CodePlace } from '../../engine/host/errors.ts';
import type { AllocationCount } from '../../engine/host/program.ts';
import { Page } from '../page.ts';
import type { GuestOptions } from './options.ts';

const MOST_CALLS_SHOWN = 24;

function escapeLines(text: string): string {
  return text.split(/\r?\n/).map(escapeControls).join('\n');
}

export function printCalls(page: Page, calls: readonly CodePlace[]): void {
  const lines = calls.map(({ method, offset, file, line }) =>
    escapeControls(`   at ${method} ${file === undefined ? labelOf(offset) : `in ${file}:line ${line}`}`),
  );
  const shown = lines.flatMap((line, i) =>
    line !== lines[i - 1] ? line : line === lines[i - 2] ? [] : '   (again and again)',
  );
  const half = MOST_CALLS_SHOWN / 2;
  for (const line of shown.length > MOST_CALLS_SHOWN ? shown.toSpliced(half, shown.length - 2 * half, '   ...') : shown)
    page.line(line);
}

function headline({ outcome, exception, budget, missing }: RunResult, options: GuestOptions): string | undefined {
  const { timeout, maxSteps = 0, maxMemory } = options;
  if (exception !== undefined) return `Unhandled exception. ${escapeLines(exception.text)}`;
  if (missing !== undefined)
    return `bytelens: the program needs something that the engine lacks: ${escapeControls(missing)}`;
  if (budget === undefined) return outcome === 'stackOverflow' ? 'Stack overflow.' : undefined;
  const limits = {
    steps: `${groupDigits(maxSteps)} steps (--max-steps)`,
    time: `${timeout} second${timeout === 1 ? '' : 's'} of time (--timeout)`,
    memory: `${groupDigits(maxMemory)} MB of memory (--max-memory)`,
  };
  return `bytelens: the program went past its budget of ${limits[budget]}.`;
}

function printAllocations(page: Page, allocations: readonly AllocationCount[]): void {
  const total = (part: 'count' | 'bytes'): number => allocations.reduce((sum, each) => sum + each[part], 0);
  page.line(`Allocated ${groupDigits(total('bytes'))} bytes in ${counted(total('count'), 'object')}.`);
  const estimated = allocations.reduce((sum, { bytes, isEstimate }) => sum + (isEstimate ? bytes : 0), 0);
  if (estimated > 0)
    page.line(`Of those, ${groupDigits(estimated)} bytes are an estimate of what .NET's library would allocate.`);
  if (allocations.length === 0) return;
  const rows = allocations.map(({ bytes, count, type, site, isEstimate }) => {
    const source = site?.file === undefined ? '' : `  ${fileNameOf(site.file)}:${site.line}`;
    return [
      bytes,
      count,
      isEstimate ? `${type} (estimate)` : type,
      site === undefined ? 'outside the program' : `${site.method} ${labelOf(site.offset)}${source}`,
    ];
  });
  page.line();
  page.grid([['Bytes', 'Objects', 'Type', 'Site'], ...rows]);
}

/** For standard error: why the run failed, if it did. */
export function diagnosisOf(result: RunResult, options: GuestOptions): Uint8Array {
  const page = new Page(false);
  const first = headline(result, options);
  if (first !== undefined) page.line(first);
  printCalls(page, result.calls ?? []);
  return page.sink.take();
}

/** What follows the program's own output: the method's result, and the allocations if they were asked for. */
export function summaryOf({ result, references = {}, allocations }: RunResult, prefix = ''): Uint8Array {
  const page = new Page(false);
  if (result !== undefined) page.line(prefix + escapeLines(result.text));
  for (const [name, { text }] of Object.entries(references)) page.line(escapeControls(`${name} = ${text}`));
  if (allocations !== undefined) printAllocations(page, allocations);
  return page.sink.take();
}

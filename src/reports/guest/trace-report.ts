import type { Streams } from '../../commands/run.ts';
import { type TraceRequest, trace } from '../../commands/trace.ts';
import type { Activation } from '../../engine/trace/activation.ts';
import type { Describer } from '../../engine/trace/steps.ts';
import type { Inputs } from '../../workspace/inputs.ts';
import { diagnosisOf, summaryOf } from './ending.ts';
import type { GuestJob } from './options.ts';
import type { Write } from './run-report.ts';
import { JsonLines } from './trace-json.ts';
import { TraceText } from './trace-text.ts';

const WRITE_SIZE = 64 * 1024;
/** The worker's stack has room for these and for the hooks on top, so a line is never cut short by an overflow. */
const DEEPEST_CALL = 25_000;

export function printTrace(
  inputs: Inputs,
  request: TraceRequest & GuestJob,
  stdin: Streams['stdin'],
  write: Write,
): number {
  const printer = request.json ? new JsonLines() : new TraceText(request.hasColour);
  const { sink } = printer;
  let whole = 0;
  const flush = (): void => {
    write(1, sink.buffer.subarray(0, whole));
    whole = 0;
  };
  const onStep = (activation: Activation, describer: Describer): void => {
    sink.length = whole;
    printer.print(activation, describer);
    whole = sink.length;
    if (whole >= WRITE_SIZE) flush();
  };
  // Whoever is to type the input sees the steps that lead to it.
  const read = (): string | undefined => {
    flush();
    return typeof stdin === 'function' ? stdin() : undefined;
  };
  const result = trace(inputs, { ...request, depth: DEEPEST_CALL }, onStep, { stdin: read });
  flush();
  if (result === undefined) return 0;
  // Every line of JSON is a step, and the last one has the result.
  if (request.json) write(2, summaryOf({ ...result, result: undefined, references: undefined }));
  else write(1, summaryOf(result, 'Result: '));
  write(2, diagnosisOf(result, request));
  return result.status;
}

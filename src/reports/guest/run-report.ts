import { type RunRequest, type RunResult, run, type Streams } from '../../commands/run.ts';
import { tunedForGuestCode } from '../../node/guest-tuning.ts';
import type { StreamNumber } from '../../node/relay/ring.ts';
import type { Inputs } from '../../workspace/inputs.ts';
import { toJson } from '../page.ts';
import { diagnosisOf, summaryOf } from './ending.ts';
import type { GuestJob } from './options.ts';

export type Write = (stream: StreamNumber, bytes: Uint8Array) => void;

/** A program may write the halves of a surrogate pair one at a time, and UTF-8 needs them together. */
class WholeCharacters {
  readonly #write: (text: string) => void;
  #held = '';

  constructor(write: (text: string) => void) {
    this.#write = write;
  }

  write(piece: string): void {
    const text = this.#held + piece;
    const isHalf = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
    this.#held = isHalf ? text.slice(-1) : '';
    this.#write(isHalf ? text.slice(0, -1) : text);
  }
}

/** All of the document but `output`, which has been streamed before it. */
function restOfDocument(
  { result, references = {}, ...rest }: RunResult,
  errorOutput: string,
  isMethod: boolean,
): object {
  const { outcome, status, exception, budget, missing, calls, allocatedBytes, allocations } = rest;
  return {
    errorOutput,
    outcome,
    status,
    result: isMethod || outcome !== 'returned' ? result?.value : status,
    references: Object.fromEntries(Object.entries(references).map(([name, { value }]) => [name, value])),
    exception,
    budget,
    missing,
    calls,
    allocatedBytes,
    allocations,
  };
}

function runTuned(inputs: Inputs, request: RunRequest, streams: Streams): RunResult {
  return tunedForGuestCode((tuning) => run(inputs, request, streams, tuning));
}

function printJson(inputs: Inputs, request: RunRequest, stdin: Streams['stdin'], write: Write): number {
  let opening = '{\n  "output": "';
  let errorOutput = '';
  const put = (text: string): void => {
    write(1, Buffer.from(opening + text));
    opening = '';
  };
  const stdout = (text: string): void => put(toJson(text).slice(1, -1));
  const stderr = (text: string): void => {
    errorOutput += text;
  };
  const result = runTuned(inputs, request, { stdin, stdout, stderr });
  put(`",${toJson(restOfDocument(result, errorOutput, request.method !== undefined), 2).slice(1)}\n`);
  return result.status;
}

export function printRun(
  inputs: Inputs,
  request: RunRequest & GuestJob,
  stdin: Streams['stdin'],
  write: Write,
): number {
  if (request.json) return printJson(inputs, request, stdin, write);
  let isInLine = false;
  const output = new WholeCharacters((text) => {
    write(1, Buffer.from(text));
    if (text !== '') isInLine = !text.endsWith('\n');
  });
  const errors = new WholeCharacters((text) => write(2, Buffer.from(text)));
  const result = runTuned(inputs, request, {
    stdin,
    stdout: (text) => output.write(text),
    stderr: (text) => errors.write(text),
  });
  const summary = summaryOf(result);
  if (summary.length > 0 && isInLine) output.write('\n');
  write(1, summary);
  write(2, diagnosisOf(result, request));
  return result.status;
}

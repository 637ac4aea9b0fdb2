import { oncePer } from '../../src/binary/maps.ts';
import { groupDigits } from '../../src/binary/text.ts';
import { GuestException, record, type Trace, type TracedInstruction, Word } from '../../src/engine/index.ts';
import { targetOf } from '../analysis/links.ts';
import type { Session } from '../analysis/session.ts';
import type { Place } from '../place.ts';
import type { Work } from '../workers/protocol.ts';
import { Memo } from '../workers/work.ts';
import { type Drawing, drawingOf } from './drawing.ts';
import { narrate } from './narration.ts';

/** All that decides a run. */
export interface Launch {
  readonly file: string | undefined;
  /** A selector. Without one the entry point runs. */
  readonly method: string | undefined;
  readonly args: readonly string[];
  /** For an instance method, the arguments of its object's constructor. */
  readonly construct: readonly string[] | undefined;
  readonly input: string;
}

export interface Recording {
  readonly length: number;
  readonly ending: string;
  readonly hasFailed: boolean;
  readonly allocatedBytes: number;
  /** Where the steps that allocate are, from 0 to 1. */
  readonly allocations: readonly number[];
}

export interface Moment extends Drawing {
  readonly index: number;
  readonly instruction: TracedInstruction;
  /** Of the instruction. */
  readonly place: Place | undefined;
  readonly sentence: string;
  readonly hasThrown: boolean;
  readonly stepBytes: number;
  readonly allocatedBytes: number;
  /** The last lines of each stream. */
  readonly output: readonly string[];
  readonly errorOutput: readonly string[];
}

export type Move = 'over' | 'out' | 'allocation' | Pick<TracedInstruction, 'path' | 'token' | 'offset'>;

/** Going to a step replays the run as far as that, which past this many would no longer feel like stepping. */
const MOST_STEPS = 2_000_000;
const MOST_MARKS = 300;
const OUTPUT_LINES = 200;

const tracesOf = oncePer((_: Session) => new Memo<Trace>(2));

function traceOf(session: Session, { file, method, args, construct = [], input }: Launch): Work<Trace> {
  return tracesOf(session).get(JSON.stringify([file, method, args, construct, input]), function* () {
    yield { text: 'Running' };
    const words = (texts: readonly string[]): Word[] => texts.map((text) => new Word(text));
    // With one seed, a link shows everybody the same run.
    const options = {
      method,
      args: words(args),
      construct: words(construct),
      stdin: input,
      seed: 1,
      budgets: { steps: MOST_STEPS },
    };
    const { module } = session.fileOf({ file });
    const trace = record(module, options);
    // Framework code is stepped over, unless it is the very code that was picked.
    return trace.length > 0 || trace.error !== undefined ? trace : record(module, { ...options, library: true });
  });
}

function endingOf(trace: Trace, { method }: Launch): string {
  const { error, result } = trace;
  if (error instanceof GuestException) return `Nothing caught ${error.type}: ${error.message}`;
  if (error?.reason.kind === 'budget' && error.reason.budget === 'steps')
    return `Stopped after ${groupDigits(MOST_STEPS)} instructions, the class library's included. All up to there can be stepped.`;
  if (error?.reason.kind === 'missing' && /assembly .* was not found/.test(error.reason.what))
    return `${error.message}. Open it together with this file, or give it to “Add references…” under the tree.`;
  if (error !== undefined) return error.message;
  if (method === undefined) return `The program ended with status ${result}.`;
  const returned = trace.at(-1)?.returned;
  // The last step of an async method hands over its task, or nothing at all.
  const isAwaited = returned === undefined || /^(Value)?Task</.test(returned.type);
  if (isAwaited && result !== undefined && typeof result !== 'object') return `The method's task ended with ${result}.`;
  return returned === undefined ? 'The method returned.' : `The method returned ${returned.value}.`;
}

export function* recording(session: Session, launch: Launch): Work<Recording> {
  const trace = yield* traceOf(session, launch);
  const { length, error, allocatingSteps } = trace;
  const marks = new Set(allocatingSteps.map((index) => Math.round((index / Math.max(1, length - 1)) * MOST_MARKS)));
  return {
    length,
    ending: endingOf(trace, launch),
    hasFailed: error !== undefined && !('reason' in error && error.reason.kind === 'exited'),
    allocatedBytes: trace.allocatedBytes(length - 1),
    allocations: Array.from(marks, (mark) => mark / MOST_MARKS),
  };
}

function lastLines(text: string): string[] {
  const lines = text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
  return lines.slice(-OUTPUT_LINES).map((line) => line.replaceAll('\t', '    '));
}

/** After one step. An index past the end is the last. */
export function* moment(session: Session, question: Launch & { step: number }): Work<Moment | undefined> {
  const trace = yield* traceOf(session, question);
  const index = Math.min(question.step, trace.length - 1);
  const step = trace.at(index);
  if (step === undefined) return undefined;
  const { instruction } = step;
  const file = session.fileAt(instruction.path);
  const method = file && targetOf(session, file.module, instruction.token).place;
  return {
    ...drawingOf(trace.state(index), step),
    index,
    instruction,
    place: method && { ...method, offset: `${instruction.offset}` },
    sentence: narrate(step, index === 0 ? undefined : trace.at(index - 1), trace.at(index + 1)),
    hasThrown: step.exception !== undefined,
    stepBytes: step.allocatedBytes,
    allocatedBytes: trace.allocatedBytes(index),
    output: lastLines(trace.output(index)),
    errorOutput: lastLines(trace.errorOutput(index)),
  };
}

/** The step that a move comes to, if there is one. An instruction that does not run again is looked for backwards. */
export function* destination(
  session: Session,
  question: Launch & { step: number; move: Move; direction: 1 | -1 },
): Work<number | undefined> {
  const trace = yield* traceOf(session, question);
  const { move, direction } = question;
  trace.position = Math.min(question.step, trace.length - 1);
  if (move === 'over') return trace.stepOver(direction)?.index;
  if (move === 'out') return trace.stepOut(direction)?.index;
  if (move === 'allocation') return trace.runToAllocation(direction)?.index;
  const isIt = ({ path, token, offset }: TracedInstruction): boolean =>
    offset === move.offset && token === move.token && path === move.path;
  return (trace.runTo(isIt) ?? trace.runTo(isIt, -1))?.index;
}

/** `.try` and its handlers, as blocks or as ranges of labels. ECMA-335 II.19 */
import { NIL, type Token } from '../../metadata/token.ts';
import type { Clause } from '../../writer/code-encoder.ts';
import type { Job } from '../job.ts';
import { readTypeToken } from '../syntax/type-syntax.ts';
import type { Code, Target } from './code.ts';

const KINDS: readonly string[] = ['catch', 'filter', 'finally', 'fault'] satisfies Clause['kind'][];

type Range = readonly [start: Target, end: Target];

export interface Handler {
  readonly kind: Clause['kind'];
  readonly guarded: Range;
  readonly handler: Range;
  readonly filter: Target;
  readonly catchType: Token;
}

/** Each handler is added once its block has ended, which puts inner ones first, as the runtime wants them. */
export function readTry(job: Job, code: Code, readBlock: () => void, handlers: Handler[]): void {
  const { tokens } = job;

  function readBlockRange(): Range {
    const { span } = tokens;
    const start = { ...span, label: code.offset };
    readBlock();
    return [start, { ...span, label: code.offset }];
  }

  function readLabelRange(): Range {
    const start = code.readTarget();
    tokens.expect('to');
    return [start, code.readTarget()];
  }

  tokens.next();
  const guarded = tokens.key === '{' ? readBlockRange() : readLabelRange();
  if (!KINDS.includes(tokens.key)) tokens.expected('catch, filter, finally or fault');
  while (KINDS.includes(tokens.key) && tokens.labelEnd() === 0) {
    const kind = tokens.keyword() as Clause['kind'];
    if (kind === 'catch' && tokens.key === '{')
      tokens.expected('the type to catch', 'To catch all, write [mscorlib]System.Object.');
    const catchType = kind === 'catch' ? readTypeToken(job) : NIL;
    const filter = kind !== 'filter' ? undefined : tokens.key === '{' ? readBlockRange()[0] : code.readTarget();
    const handler = tokens.accept('handler') && tokens.key !== '{' ? readLabelRange() : readBlockRange();
    handlers.push({ kind, guarded, handler, filter: filter ?? handler[0], catchType });
  }
}

export function clauseOf(job: Job, code: Code, { kind, guarded, handler, filter, catchType }: Handler): Clause {
  const [[tryStart, tryEnd], [handlerStart, handlerEnd]] = [guarded, handler].map(([first, last]) => {
    const start = code.offsetOf(first) ?? 0;
    const end = code.offsetOf(last) ?? start;
    if (end < start) job.diagnostics.error(last, 'This range ends before it starts.');
    return [start, end];
  });
  return { kind, tryStart, tryEnd, handlerStart, handlerEnd, catchType, filterStart: code.offsetOf(filter) ?? 0 };
}

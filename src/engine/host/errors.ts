/** The ways in which a call into the guest fails. */
import { escapeControls } from '../../binary/text.ts';
import { InputError } from '../../workspace/input-error.ts';
import type { Handle } from './handle.ts';

/** A JavaScript value does not fit the guest type that it is meant for. */
export class ValueError extends InputError {
  override readonly name = 'ValueError';
}

/** Says where in a larger value the refused one is. */
export function inPart<Result>(part: () => string, convert: () => Result): Result {
  try {
    return convert();
  } catch (error) {
    throw error instanceof ValueError ? new ValueError(`${part()}: ${error.message}`) : error;
  }
}

interface ExceptionDetails {
  readonly handle: Handle;
  readonly stackTrace: string;
  readonly text: string;
  readonly cause: GuestException | undefined;
}

/** A .NET exception. A host body throws one that it has made to raise that exception in the guest. */
export class GuestException extends Error {
  override readonly name = 'GuestException';
  /** `System.FormatException` */
  readonly type: string;
  /** The object itself, for its properties and for `is`. */
  readonly handle: Handle | undefined;
  /** The guest's frames. */
  readonly stackTrace: string;
  /** What its `ToString()` gives, and .NET prints when nothing catches it. */
  readonly text: string;
  /** Its `InnerException`. */
  declare readonly cause: GuestException | undefined;

  constructor(type: string, message = '', details?: ExceptionDetails) {
    super(message, details?.cause && { cause: details.cause });
    this.type = type;
    this.handle = details?.handle;
    this.stackTrace = details?.stackTrace ?? '';
    this.text = details?.text ?? `${type}: ${message}`;
  }
}

/** One instruction of the guest. `file` and `line` come from a PDB. */
export interface CodePlace {
  readonly method: string;
  readonly offset: number;
  readonly file: string | undefined;
  readonly line: number | undefined;
}

type Halt =
  | { readonly kind: 'exited'; readonly status: number }
  | { readonly kind: 'stackOverflow' }
  | { readonly kind: 'budget'; readonly budget: 'steps' | 'time' | 'memory' }
  | { readonly kind: 'missing'; readonly what: string };

function sentenceOf(halt: Halt): string {
  switch (halt.kind) {
    case 'exited':
      return `The program exited with status ${halt.status}.`;
    case 'stackOverflow':
      return 'Stack overflow.';
    case 'budget':
      return `The program went past its budget of ${halt.budget}.`;
    case 'missing':
      return `The program needs something that the engine lacks: ${halt.what}`;
  }
}

/** An end that no guest handler sees and that runs no `finally`. */
export class RunStopped extends Error {
  override readonly name = 'RunStopped';
  readonly reason: Halt;
  /** The calls that led there, innermost first. Of a deep stack only the innermost. */
  readonly calls: readonly CodePlace[];

  constructor(reason: Halt, calls: readonly CodePlace[]) {
    super(escapeControls(sentenceOf(reason)));
    this.reason = reason;
    this.calls = calls;
  }
}

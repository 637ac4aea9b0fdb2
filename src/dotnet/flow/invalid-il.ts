import { FormatError } from '../../binary/errors.ts';
import { bodyPath, labelOf } from '../cil/instructions.ts';
import type { MethodBody } from '../cil/method-body.ts';
import type { Stack } from './stack.ts';

/** A method that the runtime would refuse with InvalidProgramException. `offset` is the file's. */
export class InvalidIlError extends FormatError {
  override readonly name = 'InvalidIlError';
  readonly ilOffset: number;
  /** The stack that was found, when that is what is wrong. */
  readonly foundStack: Stack | undefined;

  constructor(body: MethodBody, ilOffset: number, expected: string, found: string | Stack) {
    const structure = `${bodyPath(body.method)}.${labelOf(ilOffset)}`;
    super({ offset: body.codeOffset + ilOffset, structure, expected, found: found.toString() });
    this.ilOffset = ilOffset;
    this.foundStack = typeof found === 'string' ? undefined : found;
  }
}

import { FormatError } from '../../binary/errors.ts';
import { bodyPath, labelOf } from '../cil/instructions.ts';
import type { MethodBody } from '../cil/method-body.ts';
import type { Stack } from './stack.ts';
import type { Block } from './steps.ts';

/** A method that the runtime would refuse with InvalidProgramException. `offset` is the file's. */
export class InvalidIlError extends FormatError {
  override readonly name = 'InvalidIlError';
  readonly ilOffset: number;
  /** The stack that was found, when that is what is wrong. */
  readonly foundStack: Stack | undefined;
  /** What would have done in its place, bottom first, where one stack can say it. */
  readonly expectedStack: readonly string[] | undefined;
  /** The method's blocks, typed as far as the flow got. */
  blocks: readonly Block[] = [];

  constructor(body: MethodBody, ilOffset: number, expected: string, found: string | Stack, wanted?: readonly string[]) {
    const structure = `${bodyPath(body.method)}.${labelOf(ilOffset)}`;
    super({ offset: body.codeOffset + ilOffset, structure, expected, found: found.toString() });
    this.ilOffset = ilOffset;
    this.foundStack = typeof found === 'string' ? undefined : found;
    this.expectedStack = wanted;
  }
}

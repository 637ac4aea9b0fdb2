import { type Fault, FormatError } from '../../binary/errors.ts';
import { escapeControls, hex } from '../../binary/text.ts';
import { labelOf } from '../cil/instructions.ts';
import { InvalidIlError } from '../flow/invalid-il.ts';
import { formatToken } from '../metadata/token.ts';
import { parameterTypeTexts } from '../types/csharp/declaration.ts';
import type { MemberDefinition, TypeDefinition } from '../types/type-definition.ts';

/** A rule that a module breaks. `offset` is counted from the start of the file. */
export interface VerifyError extends Fault {
  /** All of the rest in one line, but for the path of the module that was verified. */
  readonly message: string;
  /** Set only when the fault lies in another file that this one needs. */
  readonly file: string | undefined;
  /** `Shop.Cart::Add(string, int)` */
  readonly method: string | undefined;
  readonly ilOffset: number | undefined;
  /** Deepest first. Undefined if the stack is not at fault. */
  readonly expectedStack: readonly string[] | undefined;
  readonly foundStack: readonly string[] | undefined;
}

/** What an error is about. */
export type Subject = TypeDefinition | MemberDefinition;

function subjectText(subject: Subject): string {
  try {
    if (subject.kind === 'type') return subject.fullName;
    const parameters = subject.kind === 'method' ? `(${parameterTypeTexts(subject, 'qualified').join(', ')})` : '';
    return `${subject.declaringType.fullName}::${subject.name}${parameters}`;
  } catch (error) {
    // The damage may be in the very things that name it.
    if (!(error instanceof FormatError)) throw error;
    return `${subject.name} (${formatToken(subject.token)})`;
  }
}

export function verifyError(error: FormatError, path: string, subject: Subject | undefined): VerifyError {
  const { offset, structure, expected, found } = error;
  const file = error.file === path ? undefined : error.file;
  const name = subject && file === undefined ? subjectText(subject) : undefined;
  const { ilOffset, expectedStack, foundStack } = error instanceof InvalidIlError ? error : ({} as InvalidIlError);
  const places = [`offset ${hex(offset)}`, name, ilOffset === undefined ? structure : labelOf(ilOffset)];
  const text = `${places.filter(Boolean).join(', ')}: expected ${expected}, found ${found}`;
  return {
    message: file === undefined ? escapeControls(text) : error.message,
    file,
    offset,
    structure,
    expected,
    found,
    method: subject?.kind === 'method' ? name : undefined,
    ilOffset,
    expectedStack,
    foundStack: foundStack?.names(),
  };
}

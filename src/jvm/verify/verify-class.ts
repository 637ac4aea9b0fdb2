import { type Fault, FormatError } from '../../binary/errors.ts';
import { escapeControls, hex } from '../../binary/text.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import type { Member, Method } from '../classfile/members.ts';
import { ClassContext } from '../flow/class-context.ts';
import { codeOffsetOf, FlowError } from '../flow/flow-error.ts';
import { StepLimitError } from '../flow/step-budget.ts';
import { abridged } from '../flow/verification-type.ts';
import type { ClassDefinition } from '../types/class-definition.ts';
import type { ClassPath } from '../types/class-path.ts';
import { partition } from '../types/class-path.ts';
import { hasFinalMethod } from '../types/derivation.ts';
import type { Unresolved } from '../types/unresolved.ts';
import { ClassCheck } from './class-check.ts';
import { checkClassAttributes, checkHeader, checkVersion, shown } from './class-rules.ts';
import { isModule } from './flag-rules.ts';
import { checkNotFinalAbove, checkSupertypes } from './hierarchy-rules.ts';
import { checkField, checkMethod } from './member-checks.ts';
import { checkModule } from './module-rules.ts';
import { checkPool } from './pool-rules.ts';

/** A rule that a class breaks. `offset` is counted from the start of the file. */
export interface VerifyError extends Fault {
  /** All of the rest in one line, but for the path of the class that was verified. */
  readonly message: string;
  /** Set only when the fault lies in another class that this one needs. */
  readonly file: string | undefined;
  /** `com.acme.Cart.total:(I)J` */
  readonly method: string | undefined;
  /** Of the instruction, from the start of the method's code. */
  readonly bytecodeOffset: number | undefined;
  /** Deepest first: what the instruction takes, or what its target declares. Undefined if the stack is not at fault. */
  readonly expectedStack: readonly string[] | undefined;
  readonly foundStack: readonly string[] | undefined;
}

interface VerifyOptions {
  /** Passes over the other methods. */
  readonly methods?: readonly Method[];
  /** Also decodes what a JVM leaves to reflection and debuggers, such as annotations. */
  readonly reflection?: boolean;
}

export interface Verification {
  /** At most one for each member. After one in the constant pool or the header, nothing else is checked. */
  readonly errors: readonly VerifyError[];
  /** The classes without which some check could not be made. They are no errors. */
  readonly missing: readonly Unresolved[];
}

function memberText(member: Member): string {
  return `${shown(member.classFile.name)}.${abridged(member.name)}:${abridged(member.descriptor)}`;
}

function verifyError(error: FormatError, member: Member | undefined): VerifyError {
  const { offset, structure, expected, found, file } = error;
  const subject = member && file === undefined ? memberText(member) : undefined;
  const bytecodeOffset = codeOffsetOf(error);
  const { expectedStack, foundStack } = error instanceof FlowError ? error : ({} as Partial<FlowError>);
  const place = bytecodeOffset === undefined ? structure : `bytecode offset ${bytecodeOffset}`;
  const stack = foundStack && !expectedStack ? `; the stack is [${foundStack.join(', ')}]` : '';
  const message =
    subject === undefined
      ? error.message
      : escapeControls(`offset ${hex(offset)}, ${subject}, ${place}: expected ${expected}, found ${found}${stack}`);
  const method = member?.location === 'method' ? subject : undefined;
  return { message, file, offset, structure, expected, found, method, bytecodeOffset, expectedStack, foundStack };
}

class Verifier {
  /** By message: a damaged class that many methods need is reported once. */
  readonly errors = new Map<string, VerifyError>();

  /** Tells whether the check passed. */
  attempt(check: () => void, member?: Member): boolean {
    try {
      check();
      return true;
    } catch (error) {
      if (!(error instanceof FormatError) || error instanceof StepLimitError) throw error;
      const report = verifyError(error, member);
      this.errors.set(report.message, report);
      return false;
    }
  }

  verify(check: ClassCheck, methods: readonly Method[] | undefined): void {
    const { classFile, context } = check;
    checkVersion(classFile);
    checkPool(check);
    if (isModule(classFile)) {
      checkModule(check);
      return;
    }
    checkHeader(check);
    // An error below names its member, so those names must be readable.
    for (const { nameIndex, descriptorIndex } of [...classFile.fields, ...classFile.methods]) {
      check.pool.utf8(nameIndex);
      check.pool.utf8(descriptorIndex);
    }
    let superclasses: readonly ClassDefinition[] = [];
    this.attempt(() => {
      const { found, missing } = partition(context.classPath.supertypesWhere(context.self, hasFinalMethod));
      superclasses = found;
      for (const type of missing) context.known(type);
      checkSupertypes(check);
    });
    for (const field of classFile.fields) this.attempt(() => checkField(check, field), field);
    for (const method of methods ?? classFile.methods) {
      this.attempt(() => {
        checkMethod(check, method);
        checkNotFinalAbove(check, superclasses, method);
      }, method);
    }
    checkClassAttributes(check);
  }
}

/**
 * Checks a class as a JVM does before it runs any of it: the format (JVMS 4.8), the constraints on code (4.9) and its
 * types (4.10). It throws a `FormatError` only for a class past the limit on work.
 */
export function verifyClass(
  classFile: ClassFile,
  classPath?: ClassPath,
  { methods, reflection = false }: VerifyOptions = {},
): Verification {
  const verifier = new Verifier();
  let context: ClassContext | undefined;
  verifier.attempt(() => {
    context = new ClassContext(classFile, classPath);
    verifier.verify(new ClassCheck(context, reflection), methods);
  });
  return { errors: [...verifier.errors.values()], missing: context?.missing ?? [] };
}

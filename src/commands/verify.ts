import { escapeControls } from '../binary/text.ts';
import type { MethodDefinition } from '../dotnet/types/method-definition.ts';
import type { TypeDefinition } from '../dotnet/types/type-definition.ts';
import type { VerifyError as DotnetError } from '../dotnet/verify/findings.ts';
import { verifyModule } from '../dotnet/verify/verify-module.ts';
import { javaName } from '../jvm/classfile/java-text.ts';
import type { Method } from '../jvm/classfile/members.ts';
import { type VerifyError as JvmError, verifyClass } from '../jvm/verify/verify-class.ts';
import type { DotnetModuleView } from '../workspace/dotnet-view.ts';
import type { Platform } from '../workspace/host.ts';
import type { Inputs, Module } from '../workspace/inputs.ts';
import type { JvmModuleView } from '../workspace/jvm-view.ts';
import { overSelection, type Selected, type Selectors } from '../workspace/selection.ts';
import type { Watcher } from '../workspace/watcher.ts';

export interface VerifyRequest extends Selectors {
  /** For .NET: also report IL that is valid but cannot be proved type-safe. */
  readonly unverifiable?: boolean;
}

/** A rule that a file breaks. */
export interface Violation {
  /** All of the rest in one line. */
  readonly message: string;
  /** The file that has the fault: the one being verified, or one that it needs. */
  readonly path: string;
  readonly platform: Platform;
  /** From the start of that file. `explain --at` takes it. */
  readonly offset: number;
  readonly structure: string;
  readonly method: string | undefined;
  /** Of the instruction, from the start of the method's code. */
  readonly codeOffset: number | undefined;
  readonly expected: string;
  readonly found: string;
  /** Deepest first. */
  readonly expectedStack: readonly string[] | undefined;
  readonly foundStack: readonly string[] | undefined;
}

/** An assembly, a type or a member that was not found, so that what depends on it was taken on trust. */
export interface MissingReference {
  readonly name: string;
  readonly message: string;
}

export interface FileVerification {
  readonly path: string;
  readonly errors: readonly Violation[];
  readonly unverifiable: readonly Violation[];
  readonly missing: readonly MissingReference[];
}

function violation({ path, platform }: Module, error: DotnetError | JvmError): Violation {
  const { file, offset, structure, method, expected, found, expectedStack, foundStack } = error;
  return {
    message: file === undefined ? `${escapeControls(path)}: ${error.message}` : error.message,
    path: file ?? path,
    platform,
    offset,
    structure,
    method,
    codeOffset: 'ilOffset' in error ? error.ilOffset : error.bytecodeOffset,
    expected,
    found,
    expectedStack,
    foundStack,
  };
}

function verifyAssembly(
  view: DotnetModuleView,
  request: VerifyRequest,
  selected: readonly Selected[] | undefined,
): FileVerification {
  const only = selected?.flatMap(({ type, methods }) =>
    (methods ?? [type]).map(({ definition }) => definition as TypeDefinition | MethodDefinition),
  );
  const { errors, unverifiable, missing } = verifyModule(view.definition, { unverifiable: request.unverifiable, only });
  return {
    path: view.path,
    errors: errors.map((error) => violation(view, error)),
    unverifiable: unverifiable.map((error) => violation(view, error)),
    missing: missing.map(({ subject, message }) => ({ name: subject, message })),
  };
}

function verifyClassFile(view: JvmModuleView, selected: readonly Selected[] | undefined): FileVerification {
  const methods = selected?.[0].methods?.map(({ definition }) => definition as Method);
  const { errors, missing } = verifyClass(view.classFile, view.sharedClassPath, { methods, reflection: true });
  return {
    path: view.path,
    errors: errors.map((error) => violation(view, error)),
    unverifiable: [],
    missing: missing.map(({ missingClass, message }) => ({ name: javaName(missingClass ?? message), message })),
  };
}

/**
 * Checks each file against its specification's structure rules, and follows the types through every method. A file that
 * cannot be opened at all goes to the watcher, as in any command; all other damage is among the errors.
 */
export function verify(inputs: Inputs, request: VerifyRequest = {}, watcher: Watcher = {}): Iterable<FileVerification> {
  return overSelection(inputs.inPassing(), request, watcher, (module, selected) => [
    module.platform === 'jvm' ? verifyClassFile(module, selected) : verifyAssembly(module, request, selected),
  ]);
}

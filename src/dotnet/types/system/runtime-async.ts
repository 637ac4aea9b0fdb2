/**
 * Async methods that the runtime suspends itself, as .NET 11 does: they have no state machine, and wait by calling
 * `AsyncHelpers`. The runtime's draft of changes to ECMA-335, "Runtime-async", I.8.4.5.
 */
import { MethodImplAttributes } from '../../metadata/flags.ts';
import { type Method, typeArgumentsOf } from './members.ts';
import type { Type } from './types.ts';

const TASK = /^System\.Threading\.Tasks\.(Value)?Task(`1)?$/;

/** The flag means nothing on a method that returns no task, such as `AsyncHelpers.Await` itself. */
export function isRuntimeAsync({ definition, signature }: Method): boolean {
  const isFlagged = definition !== undefined && (definition.implFlags & MethodImplAttributes.Async) !== 0;
  return isFlagged && TASK.test(signature.returnType.fullName);
}

/** What `ret` takes. An async method gives the result of its task, which the runtime makes. */
export function returnedType(method: Method): Type {
  const { returnType } = method.signature;
  return isRuntimeAsync(method) ? (typeArgumentsOf(returnType)[0] ?? returnType.system.primitive('void')) : returnType;
}

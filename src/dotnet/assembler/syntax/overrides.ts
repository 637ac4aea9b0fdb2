/** `.override`, in a class and in a method. ECMA-335 II.10.3.2 */
import type { MethodSignature } from '../../signatures/type-signature.ts';
import type { Handle } from '../declarations.ts';
import type { Job } from '../job.ts';
import { isReference, type MemberName } from '../member-table.ts';
import type { Span } from '../text/sources.ts';
import { readMemberName, readMethodReference } from './member-syntax.ts';
import { readTypeToken } from './type-syntax.ts';

function addOverride(job: Job, body: Handle, declaration: Handle, span: Span): void {
  const { module, type } = job;
  job.later(span, () =>
    module.tables.MethodImpl.add({ Class: type.token, MethodBody: body.token, MethodDeclaration: declaration.token }),
  );
}

/** The method that is overridden. Its short form, `I::M`, has the signature of the method that overrides it. */
function readOverridden(job: Job): (signature: MemberName['signature']) => Handle {
  const { tokens } = job;
  tokens.next();
  const { place } = tokens;
  if (tokens.accept('method')) {
    const method = readMethodReference(job);
    return () => method;
  }
  const owner = readTypeToken(job);
  tokens.expect('::');
  const name = readMemberName(job);
  const span = tokens.since(place);
  return (signature) => job.members.reference({ owner, name, signature, span });
}

export function readMethodOverride(job: Job, method: Handle, signature: MethodSignature): void {
  const { place } = job.tokens;
  const declaration = readOverridden(job)(signature);
  addOverride(job, method, declaration, job.tokens.since(place));
}

/** `.override I::M with instance void C::N()` */
export function readClassOverride(job: Job): void {
  const { tokens } = job;
  const { place } = tokens;
  const overridden = readOverridden(job);
  tokens.expect('with');
  tokens.accept('method');
  const body = readMethodReference(job);
  const span = tokens.since(place);
  if (isReference(body)) addOverride(job, body, overridden(body.signature), span);
  else job.diagnostics.error(span, "Give the method after 'with' by its name and signature, with no type arguments.");
}

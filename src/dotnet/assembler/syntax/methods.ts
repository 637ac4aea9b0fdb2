/** The header of a `.method`. ECMA-335 II.15.4 */

import { implementationWords, methodWords, pinvokeWords } from '../../ilasm/flag-words.ts';
import { MethodAttributes } from '../../metadata/flags.ts';
import type { MethodSignature, TypeSignature } from '../../signatures/type-signature.ts';
import { addSignature } from '../../writer/signature-writer.ts';
import { BodyReader } from '../code/body.ts';
import { Declaration, Member, NO_GENERICS } from '../declarations.ts';
import { addImport, addMarshal, type Import } from '../interop-rows.ts';
import type { Job } from '../job.ts';
import { STRING } from '../text/scanner.ts';
import type { Span } from '../text/sources.ts';
import { readFlags } from './flags.ts';
import { addGenericParameters, readGenericParameters } from './generic-parameters.ts';
import { readMemberName } from './member-syntax.ts';
import { readConvention, readSignatureEnd, readVariable, type Variable } from './signature-syntax.ts';
import { primitive } from './type-syntax.ts';

export interface MethodHeader {
  readonly method: Member;
  readonly signature: MethodSignature;
}

export function staticSignature(returnType: TypeSignature, parameters: readonly TypeSignature[] = []): MethodSignature {
  const fixedParameterCount = parameters.length;
  return {
    kind: 'method',
    convention: 'default',
    hasThis: false,
    explicitThis: false,
    genericParameterCount: 0,
    returnType,
    parameters,
    fixedParameterCount,
  };
}

/** `public static void name()`, which the text has no header for. It is not yet in any class. */
export function impliedHeader(job: Job, name: string, span: Span): MethodHeader {
  const signature = staticSignature(primitive('void'));
  const flags = MethodAttributes.Public[1] | MethodAttributes.Static;
  return {
    method: new Member('method', name, flags, addSignature(job.module.heaps.blobs, signature), span),
    signature,
  };
}

/** `("libc" as "puts" cdecl)` */
function readImport({ tokens }: Job): Import {
  return tokens.parenthesised(() => {
    const library = tokens.key === STRING ? tokens.string() : '';
    const name = tokens.accept('as') ? tokens.string() : undefined;
    return { library, name, flags: readFlags(tokens, pinvokeWords) };
  });
}

/** `sequence` is 0 for the return value. Where nothing is said of a parameter, it gets no row. */
function declareParameter(
  job: Job,
  { name, flags, marshal }: Variable,
  sequence: number,
  span: Span,
): Declaration | undefined {
  if ((sequence === 0 || name === '') && flags === 0 && marshal === undefined) return undefined;
  const parameter = new Declaration('parameter', name ?? (sequence === 0 ? '' : `A_${sequence - 1}`), flags);
  addMarshal(job, parameter, marshal, span);
  return parameter;
}

function readHeader(job: Job): MethodHeader {
  const { tokens, module, type } = job;
  let flags = readFlags(tokens, methodWords);
  const imported = tokens.accept('pinvokeimpl') ? readImport(job) : undefined;
  if (imported !== undefined) flags = readFlags(tokens, methodWords, flags);
  const convention = readConvention(tokens);
  job.earlyParameters = [];
  const variables = [readVariable(job, false)];
  const { place } = tokens;
  const name = readMemberName(job);
  const span = tokens.since(place);
  const generics = readGenericParameters(job, 'methodParameter');
  if (type === job.types.global) flags |= MethodAttributes.Static;
  if (name === '.ctor' || name === '.cctor') flags |= MethodAttributes.SpecialName | MethodAttributes.RTSpecialName;
  const isStatic = (flags & MethodAttributes.Static) !== 0;
  if (isStatic && convention.hasThis) {
    const why = type === job.types.global ? 'A method outside any class' : 'This method';
    job.diagnostics.warning(span, `${why} is static, so 'instance' is ignored and ldarg.0 is its first parameter.`);
  }
  convention.hasThis = !isStatic;
  convention.explicitThis &&= !isStatic;
  const signature = readSignatureEnd(job, convention, variables[0].type, generics.length, variables);
  const method = new Member('method', name, flags, addSignature(module.heaps.blobs, signature), span);
  method.implementationFlags = readFlags(tokens, implementationWords);
  job.members.declare(type, method);
  method.parameters = variables.map((variable, sequence) => declareParameter(job, variable, sequence, span));
  addGenericParameters(job, method, generics, span);
  if (imported !== undefined) addImport(job, method, imported);
  return { method, signature };
}

export function readMethod(job: Job): void {
  const { tokens } = job;
  const { span } = tokens;
  tokens.next();
  try {
    const header = tokens.header(() => readHeader(job));
    job.earlyParameters = undefined;
    const body = new BodyReader(job, header ?? impliedHeader(job, '', span), job.code);
    tokens.block(body.statement);
    if (header !== undefined) body.finish();
  } finally {
    job.earlyParameters = undefined;
    if (job.methodGenerics.length > 0) job.scope++;
    job.methodGenerics = NO_GENERICS;
  }
}

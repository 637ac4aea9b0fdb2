/** `<class (IComparable) T, U>`, and the `.param` directives that point at its parts. ECMA-335 II.10.1.7 */
import { genericParameterWords } from '../../ilasm/flag-words.ts';
import { NIL, type Token } from '../../metadata/token.ts';
import type { TypeSignature } from '../../signatures/type-signature.ts';
import { type GenericParameter, type Handle, NO_GENERICS } from '../declarations.ts';
import type { Job } from '../job.ts';
import type { Span } from '../text/sources.ts';
import { readFlags } from './flags.ts';
import { parameterIndex, readType, readTypeToken, startsType } from './type-syntax.ts';

type Constraint = [GenericParameter['constraints'], TypeSignature | Token];

function readList(job: Job, constraints: Constraint[]): readonly GenericParameter[] {
  const { tokens } = job;
  const parameters: GenericParameter[] = [];
  tokens.next();
  tokens.list('>', () => {
    const flags = readFlags(tokens, genericParameterWords);
    const own: GenericParameter['constraints'] = new Map();
    if (tokens.accept('('))
      tokens.list(')', () => constraints.push([own, startsType(job) ? readType(job) : readTypeToken(job)]));
    parameters.push({ token: NIL, name: tokens.dottedName("a generic parameter's name"), flags, constraints: own });
  });
  return parameters;
}

/**
 * Ends the part of a header in which `job.earlyParameters` is set. The parameters come into scope as those of the
 * current class or method, unless `kind` is `undefined`, before the names in their constraints are looked up.
 */
export function readGenericParameters(
  job: Job,
  kind: 'typeParameter' | 'methodParameter' | undefined,
): readonly GenericParameter[] {
  const early = job.earlyParameters ?? [];
  const constraints: Constraint[] = [];
  const parameters = job.tokens.key === '<' ? readList(job, constraints) : NO_GENERICS;
  job.earlyParameters = undefined;
  if (parameters.length + early.length === 0) return NO_GENERICS;
  if (kind === 'typeParameter') job.type.generics = parameters;
  else if (kind === 'methodParameter' && parameters.length > 0) {
    job.methodGenerics = parameters;
    job.scope++;
  }
  for (const { type, name, span } of early) type.index = parameterIndex(job, type.kind, name, span);
  for (const [own, type] of constraints)
    own.set(typeof type === 'number' ? type : job.types.specification(type), { token: NIL });
  return parameters;
}

export function addGenericParameters(
  job: Job,
  owner: Handle,
  parameters: readonly GenericParameter[],
  span: Span,
): void {
  if (parameters.length === 0) return;
  const { GenericParam, GenericParamConstraint } = job.module.tables;
  job.later(span, () => {
    parameters.forEach((parameter, position) => {
      parameter.token = GenericParam.add({
        Number: position,
        Flags: parameter.flags,
        Owner: owner.token,
        Name: parameter.name,
      });
      for (const [Constraint, row] of parameter.constraints) {
        row.token = GenericParamConstraint.add({ Owner: parameter.token, Constraint });
      }
    });
  });
}

/** After `.param`: `type T` or `constraint [1], IComparable`. Gives what the attributes that follow belong to. */
export function readGenericTarget(job: Job, kind: 'typeParameter' | 'methodParameter'): Handle {
  const { tokens } = job;
  const parameters = kind === 'typeParameter' ? job.type.generics : job.methodGenerics;
  const isConstraint = tokens.accept('constraint');
  if (!isConstraint) tokens.expect('type');
  const { place } = tokens;
  if (parameters.length === 0) job.diagnostics.fail(tokens.span, 'There are no generic parameters here.');
  const name = tokens.key === '[' ? undefined : tokens.dottedName("a generic parameter's name");
  const index =
    name === undefined
      ? tokens.bracketed(1, parameters.length) - 1
      : parameterIndex(job, kind, name, tokens.since(place));
  if (!isConstraint) return parameters[index];
  tokens.expect(',');
  const { constraints } = parameters[index];
  const type = readTypeToken(job);
  const row = constraints.get(type) ?? { token: NIL };
  constraints.set(type, row);
  return row;
}

/** References to fields and methods, as instructions and directives spell them. */
import { TableNumber } from '../../metadata/table-number.ts';
import { type Token, tableOf } from '../../metadata/token.ts';
import type { Handle } from '../declarations.ts';
import type { Job } from '../job.ts';
import { readConvention, readSignatureEnd } from './signature-syntax.ts';
import {
  aliasAt,
  readNestedNames,
  readRawToken,
  readType,
  readTypeArguments,
  readTypeToken,
  refuseBareName,
  startsType,
} from './type-syntax.ts';

export function readMemberName({ tokens }: Job): string {
  return tokens.key === '.ctor' || tokens.key === '.cctor' ? tokens.keyword() : tokens.dottedName("a member's name");
}

/** `Shop.Cart::Add`, or a name alone for a member of `implied`. */
function readOwnerAndName(job: Job, implied: Token): { owner: Token; name: string } {
  const { tokens, diagnostics } = job;
  const { place, key } = tokens;
  let owner: Token;
  if (key === '.ctor' || key === '.cctor') return { owner: implied, name: tokens.keyword() };
  const isPlain = tokens.isName && key !== 'mdtoken' && aliasAt(job) === undefined;
  if (
    isPlain &&
    !(startsType(job) && tokens.following() !== '(' && (key !== 'value' || tokens.isFollowedBy(/^class\b/)))
  ) {
    const name = tokens.typeName('a name');
    if (tokens.key !== '::' && tokens.key !== '/') return { owner: implied, name: name.text };
    owner = readNestedNames(job, job.types.unscoped(name), place);
  } else owner = readTypeToken(job);
  if (tableOf(owner) === TableNumber.AssemblyRef)
    diagnostics.fail(tokens.since(place), "Give a type's name after the assembly.");
  if (tokens.key !== '::')
    tokens.expected("'::'", "It stands between the type's name and the member's, in place of a dot.");
  tokens.next();
  return { owner, name: readMemberName(job) };
}

function acceptShorthand(job: Job): Handle | undefined {
  if (job.tokens.key === 'mdtoken') return { token: readRawToken(job) };
  const alias = aliasAt(job);
  if (alias?.kind !== 'member') return undefined;
  job.tokens.next();
  return alias.member;
}

/** With `needsThis` the word `instance` goes without saying, as it does after `newobj` and `callvirt`. */
export function readMethodReference(job: Job, needsThis = false, implied: Token = job.module.globalType): Handle {
  const { tokens, members } = job;
  const { place } = tokens;
  const shorthand = acceptShorthand(job);
  if (shorthand !== undefined) return shorthand;
  const convention = readConvention(tokens);
  convention.hasThis ||= needsThis;
  const returnType = readType(job);
  const { owner, name } = readOwnerAndName(job, implied);
  let arity = 0;
  let typeArguments: ReturnType<typeof readTypeArguments> | undefined;
  if (tokens.accept('<')) {
    if (tokens.key === '[' && tokens.isFollowedBy(/^\d/)) {
      arity = tokens.bracketed(0, 0xffff);
      tokens.expect('>');
    } else typeArguments = readTypeArguments(job);
    if (tokens.key === '::') refuseBareName(job, tokens.since(place));
  }
  const signature = readSignatureEnd(job, convention, returnType, typeArguments?.length ?? arity);
  const method = members.reference({ owner, name, signature, span: tokens.since(place) });
  return typeArguments?.length ? members.instance(method, typeArguments) : method;
}

export function readInstanceMethod(job: Job): Handle {
  return readMethodReference(job, true);
}

export function readFieldReference(job: Job): Handle {
  const { tokens } = job;
  const { place } = tokens;
  const shorthand = acceptShorthand(job);
  if (shorthand !== undefined) return shorthand;
  const type = readType(job);
  const { owner, name } = readOwnerAndName(job, job.module.globalType);
  return job.members.reference({ owner, name, signature: { kind: 'field', type }, span: tokens.since(place) });
}

/** A function pointer type starts with `method` too. Its `*(` comes before any other bracket but a modifier's. */
const FUNCTION_POINTER = /^(?:(?!method\b)[^(:\n]|(?<=mod(?:opt|req)\s*)\(){0,2000}?\*\s*\(/;
const FUNCTION_POINTER_REACH = 8000;

export function startsMember({ tokens }: Job): boolean {
  return (
    tokens.key === 'field' ||
    (tokens.key === 'method' && !tokens.isFollowedBy(FUNCTION_POINTER, FUNCTION_POINTER_REACH))
  );
}

/** What `ldtoken` and the owner of an attribute may be: a type, or a member with `method` or `field` before it. */
export function readAnyReference(job: Job): Handle {
  if (!startsMember(job)) return acceptShorthand(job) ?? { token: readTypeToken(job) };
  return job.tokens.keyword() === 'field' ? readFieldReference(job) : readMethodReference(job);
}

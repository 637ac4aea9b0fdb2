/** Calling conventions and lists of parameters. ECMA-335 II.15.3 and II.15.4 */
import { NO_NAME } from '../../ilasm/absences.ts';
import { parameterWords } from '../../ilasm/flag-words.ts';
import {
  CALLING_CONVENTIONS,
  type CallingConvention,
  type MethodSignature,
  SIGNATURE_HEADER,
  type TypeSignature,
} from '../../signatures/type-signature.ts';
import type { Job } from '../job.ts';
import type { Tokens } from '../text/tokens.ts';
import { readFlags } from './flags.ts';
import { acceptMarshal } from './marshal.ts';
import { readType } from './type-syntax.ts';

const CONVENTION_WORDS = new Set(['instance', 'explicit', 'vararg', 'callconv', 'unmanaged', 'default']);
const UNMANAGED_CONVENTIONS = ['cdecl', 'stdcall', 'thiscall', 'fastcall'];
const NUMBER_IN_BRACKETS = /^[-\d]/;

interface Convention {
  hasThis: boolean;
  explicitThis: boolean;
  convention: CallingConvention;
}

/** A parameter, a return value or a local. */
export interface Variable {
  readonly type: TypeSignature;
  readonly name: string | undefined;
  /** Of a local, its slot plus one, or zero if none is given. */
  readonly flags: number;
  readonly marshal: Uint8Array | undefined;
}

function readNumberedConvention(tokens: Tokens, result: Convention): void {
  const { place } = tokens;
  const header = tokens.parenthesised(() => tokens.integer(0, 0xff));
  const conventions: Partial<Record<number, CallingConvention>> = CALLING_CONVENTIONS;
  const kind = header & SIGNATURE_HEADER.KIND_MASK;
  // ildasm prints the first byte of a property's signature as if it were one.
  result.convention =
    conventions[kind === SIGNATURE_HEADER.PROPERTY ? 0 : kind] ??
    tokens.diagnostics.fail(tokens.since(place), `No calling convention has the number ${header}.`);
  result.hasThis ||= (header & SIGNATURE_HEADER.HASTHIS) !== 0;
  result.explicitThis ||= (header & SIGNATURE_HEADER.EXPLICITTHIS) !== 0;
}

export function readConvention(tokens: Tokens): Convention {
  const result: Convention = { hasThis: false, explicitThis: false, convention: 'default' };
  for (;;) {
    const { key } = tokens;
    if (!CONVENTION_WORDS.has(key)) return result;
    tokens.next();
    if (key === 'instance') result.hasThis = true;
    else if (key === 'explicit') result.explicitThis = true;
    else if (key === 'vararg') result.convention = 'vararg';
    else if (key === 'callconv') readNumberedConvention(tokens, result);
    else if (key === 'unmanaged') {
      result.convention = UNMANAGED_CONVENTIONS.includes(tokens.key)
        ? (tokens.keyword() as CallingConvention)
        : 'unmanaged';
    }
  }
}

/** `[out]`, or a number, which stands for one more than itself. */
function readParameterFlags(tokens: Tokens): number {
  let flags = 0;
  while (tokens.key === '[') {
    if (tokens.isFollowedBy(NUMBER_IN_BRACKETS)) flags = tokens.bracketed(-1, 0xfffe) + 1;
    else if (tokens.isFollowedBy(/^(in|out|opt)\b/)) flags = readFlags(tokens, parameterWords, flags, 1);
    else break;
  }
  return flags;
}

/** Empty for the stand-in that `disasm` prints where there is no name. */
function readName(tokens: Tokens): string {
  const isStandIn = tokens.text.has('A_', tokens.start) && tokens.isAfter(NO_NAME);
  const name = tokens.id('a name');
  return isStandIn ? '' : name;
}

/** `[out] int32& marshal(int32) count` */
export function readVariable(job: Job, mayHaveName: boolean): Variable {
  const { tokens } = job;
  const flags = tokens.key === '[' ? readParameterFlags(tokens) : 0;
  const type = readType(job);
  const marshal = tokens.key === 'marshal' ? acceptMarshal(tokens) : undefined;
  const name = mayHaveName && tokens.isName ? readName(tokens) : undefined;
  return { type, name, flags, marshal };
}

/** The parameters in their brackets. `variables` takes their names and flags, for whoever wants those. */
export function readSignatureEnd(
  job: Job,
  { hasThis, explicitThis, convention }: Convention,
  returnType: TypeSignature,
  genericParameterCount: number,
  variables?: Variable[],
): MethodSignature {
  const { tokens } = job;
  const parameters: TypeSignature[] = [];
  let fixedCount: number | undefined;
  tokens.expect('(');
  for (let more = tokens.hasFirst(')'); more; more = tokens.hasNext(')')) {
    if (fixedCount === undefined && tokens.accept('...')) {
      fixedCount = parameters.length;
      if (tokens.key === ',' || tokens.key === ')') continue;
    }
    const variable = readVariable(job, true);
    parameters.push(variable.type);
    variables?.push(variable);
  }
  const fixedParameterCount = fixedCount ?? parameters.length;
  return {
    kind: 'method',
    convention,
    hasThis,
    explicitThis,
    genericParameterCount,
    returnType,
    parameters,
    fixedParameterCount,
  };
}

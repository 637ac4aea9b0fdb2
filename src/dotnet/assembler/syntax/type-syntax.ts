/** Types, and the names of types. ECMA-335 II.7 */
import { LIMITS } from '../../../binary/limits.ts';
import { TableNumber } from '../../metadata/table-number.ts';
import { formatToken, NIL, type Token, tableOf } from '../../metadata/token.ts';
import {
  PRIMITIVE_CODES,
  type PrimitiveName,
  primitiveOf,
  type TypeSignature,
} from '../../signatures/type-signature.ts';
import { cited, suggestion } from '../diagnostics.ts';
import type { Alias, Job } from '../job.ts';
import { INTEGER, QUOTED } from '../text/scanner.ts';
import type { Span } from '../text/sources.ts';
import type { Tokens } from '../text/tokens.ts';
import { NAME } from '../text/words.ts';
import { readConvention, readSignatureEnd } from './signature-syntax.ts';

const PRIMITIVES = new Map(
  Object.entries(PRIMITIVE_CODES).map(([name, code]) => [name, primitiveOf(code) as TypeSignature]),
);
const TYPE_STARTS = new Set([...PRIMITIVES.keys(), 'class', 'valuetype', 'value', 'native', 'unsigned', 'method', '!']);
/** What someone who knows C# may write. */
// biome-ignore format: pairs
const CSHARP_NAMES: ReadonlyMap<string, PrimitiveName> = new Map([
  ['int', 'int32'], ['uint', 'uint32'], ['long', 'int64'], ['ulong', 'uint64'], ['short', 'int16'], ['ushort', 'uint16'],
  ['byte', 'uint8'], ['sbyte', 'int8'], ['float', 'float32'], ['double', 'float64'], ['nint', 'native int'],
  ['nuint', 'native uint'], ['boolean', 'bool'],
]);
const SUFFIX_STARTS = new Set(['[', '<', '*', '&', 'pinned', 'modreq', 'modopt']);
const ARRAY_SHAPE = /[-\d,\]]/;
const SCOPE_TABLES: readonly number[] = [TableNumber.Module, TableNumber.ModuleRef, TableNumber.AssemblyRef];
const MOST_PARAMETERS = 0xffff;

export function primitive(name: PrimitiveName): TypeSignature {
  return PRIMITIVES.get(name) as TypeSignature;
}

/** What the current token stands for, if a `.typedef` has named it. It is not taken. */
export function aliasAt({ tokens, aliases }: Job): Alias | undefined {
  if (aliases.size === 0) return undefined;
  return tokens.key === NAME || tokens.key === QUOTED ? aliases.get(tokens.word?.text ?? tokens.value) : undefined;
}

export function startsType(job: Job): boolean {
  return TYPE_STARTS.has(job.tokens.key) || aliasAt(job)?.kind === 'type';
}

/** `mdtoken(0x06000001)` */
export function readRawToken(job: Job): Token {
  const { tokens, module, diagnostics } = job;
  const { place } = tokens;
  tokens.expect('mdtoken');
  const token = tokens.parenthesised(() => tokens.int32()) as Token;
  const span = tokens.since(place);
  job.later(span, () => {
    if (!module.table(tableOf(token))?.has(token))
      diagnostics.error(span, `No row has the token ${formatToken(token)}.`);
  });
  return token;
}

function readRawScope(job: Job): Token {
  const { place } = job.tokens;
  const token = readRawToken(job);
  if (SCOPE_TABLES.includes(tableOf(token))) return token;
  return job.diagnostics.fail(job.tokens.since(place), 'This is not the token of an assembly or a module.');
}

/** `[mscorlib]`, `[.module Other.dll]` or `[*]` */
function readScope(job: Job): Token {
  const { tokens, types, module } = job;
  let scope = NIL;
  tokens.expect('[');
  if (tokens.accept('.module')) {
    const name = tokens.dottedName("a module's name");
    scope = name === module.tables.Module.get(module.token, 'Name') ? module.token : types.moduleNamed(name);
  } else if (tokens.key === 'mdtoken') scope = readRawScope(job);
  else if (!tokens.accept('*')) scope = types.assembly(tokens.dottedName("an assembly's name"));
  tokens.expect(']');
  return scope;
}

/** Any `/Inner` that follows the name of `outer`, which began at `place`. */
export function readNestedNames({ tokens, types }: Job, outer: Token, place: number): Token {
  let token = outer;
  for (let depth = 1; tokens.accept('/'); depth++) {
    tokens.checkNesting(depth);
    token = types.named(token, tokens.typeName("a nested type's name", place));
  }
  return token;
}

function readNamesIn(job: Job, scope: Token | undefined, place: number): Token {
  const { tokens, types } = job;
  const name = tokens.typeName("a type's name", place);
  return readNestedNames(job, scope === undefined ? types.unscoped(name) : types.named(scope, name), place);
}

function readRelativeName(job: Job): Token {
  const { tokens, type, types, diagnostics } = job;
  const { key, span } = tokens;
  const token = key === '.this' ? type.token : key === '.base' ? type.base : (type.enclosing?.token ?? NIL);
  if (token === NIL || type === types.global) diagnostics.fail(span, `There is no class here for ${key} to stand for.`);
  job.scopeUses++;
  tokens.next();
  return token;
}

/** A TypeDef or a TypeRef: `[mscorlib]System.Environment/SpecialFolder`. */
export function readClassName(job: Job): Token {
  const { tokens } = job;
  const { key, place } = tokens;
  if (key === '[') return readNamesIn(job, readScope(job), place);
  if (key === '.this' || key === '.base' || key === '.nester') return readRelativeName(job);
  if (key === 'mdtoken') return readRawToken(job);
  const alias = aliasAt(job);
  if (alias?.kind !== 'class') return readNamesIn(job, undefined, place);
  tokens.next();
  return alias.token;
}

/** What an instruction or a clause names a type by: a class's name, or any type. A scope alone owns global members. */
export function readTypeToken(job: Job): Token {
  const { tokens } = job;
  const { place } = tokens;
  if (startsType(job)) return job.types.specification(readType(job));
  if (CSHARP_NAMES.has(tokens.key)) refuseType(job);
  const scope = tokens.key === '[' ? readScope(job) : undefined;
  if (scope !== undefined && tokens.key === '::') return scope;
  const token = scope === undefined ? readClassName(job) : readNamesIn(job, scope, place);
  if (tokens.key === '<' || (tokens.key === '[' && tokens.following() === ']')) {
    refuseBareName(job, tokens.since(place));
  }
  return token;
}

export function refuseBareName({ diagnostics }: Job, span: Span): never {
  return diagnostics.fail(span, "Put 'class' or 'valuetype' before a type's name that type arguments or [] follow.");
}

function refuseType({ tokens }: Job): never {
  const { word, key, written } = tokens;
  const meant = CSHARP_NAMES.get(written);
  if (meant !== undefined) tokens.expected('a type', `In IL that is ${meant}.`);
  const advice = "Put 'class' or 'valuetype' before the name of a type.";
  const isName = key === '[' || key === QUOTED || written.includes('.');
  return tokens.expected('a type', isName ? advice : word && suggestion(written, PRIMITIVES.keys(), advice).trim());
}

/** The position of a generic parameter that is given by name. */
export function parameterIndex(job: Job, kind: 'typeParameter' | 'methodParameter', name: string, span: Span): number {
  const isOfType = kind === 'typeParameter';
  const parameters = isOfType ? job.type.generics : job.methodGenerics;
  const index = parameters.findIndex((parameter) => parameter.name === name);
  if (index >= 0) return index;
  const others = isOfType ? job.methodGenerics : job.type.generics;
  const advice = others.some((other) => other.name === name)
    ? ` The ${isOfType ? 'method' : 'class'} has: write ${isOfType ? '!!' : '!'}${name}.`
    : suggestion(
        name,
        parameters.map((parameter) => parameter.name),
        'For that of a member being called, use its number.',
      );
  job.diagnostics.error(
    span,
    `This ${isOfType ? 'class' : 'method'} has no generic parameter ${cited(name)}.${advice}`,
  );
  return 0;
}

function readGenericParameter(job: Job): TypeSignature {
  const { tokens } = job;
  const { place } = tokens;
  tokens.next();
  const kind = tokens.accept('!') ? 'methodParameter' : 'typeParameter';
  if (tokens.key === INTEGER) return { kind, index: tokens.integer(0, MOST_PARAMETERS) };
  const name = tokens.dottedName("a generic parameter's name or number");
  const span = tokens.since(place);
  job.scopeUses++;
  if (job.earlyParameters === undefined) return { kind, index: parameterIndex(job, kind, name, span) };
  const type = { kind, index: 0 } as const;
  job.earlyParameters.push({ type, name, span });
  return type;
}

/** `class [mscorlib]System.Action`1<int32>` */
export function readNamedType(job: Job): TypeSignature {
  const { tokens } = job;
  const { key } = tokens;
  const isValueType = key !== 'class';
  tokens.next();
  if (key === 'value') tokens.expect('class');
  const token = readClassName(job);
  const type = { kind: 'named', token, isValueType } as const;
  if (tokens.key === '<') return acceptSuffix(job, type, false) ?? type;
  // Signatures must use the short forms of these. ECMA-335 II.23.2.16
  const name = isValueType ? '' : job.types.nameOf(token);
  if (name === 'System.String') return primitive('string');
  return name === 'System.Object' ? primitive('object') : type;
}

function readInnermostType(job: Job): TypeSignature {
  const { tokens } = job;
  const { key } = tokens;
  if (key === 'class' || key === 'valuetype' || key === 'value') return job.memos.namedType();
  const known = PRIMITIVES.get(key);
  if (known !== undefined) {
    tokens.next();
    return known;
  }
  switch (key) {
    case '!':
      return readGenericParameter(job);
    case 'native':
    case 'unsigned': {
      const { place } = tokens;
      const name = (tokens.accept('native') ? 'native ' : '') + tokens.keyword();
      const message = 'Expected int8 to int64 after unsigned, or int or uint after native.';
      return PRIMITIVES.get(name) ?? job.diagnostics.fail(tokens.since(place), message);
    }
    case 'method': {
      tokens.next();
      const convention = readConvention(tokens);
      const returnType = readType(job, true);
      tokens.expect('*');
      return { kind: 'functionPointer', signature: readSignatureEnd(job, convention, returnType, 0) };
    }
  }
  const alias = aliasAt(job);
  if (alias?.kind !== 'type') refuseType(job);
  tokens.next();
  return alias.type;
}

/** After the `[` of `[,]`, `[5]`, `[0...]` or `[1...4]`. */
function readArrayShape(tokens: Tokens, element: TypeSignature): TypeSignature {
  const sizes: number[] = [];
  const lowerBounds: number[] = [];
  let rank = 0;
  do {
    if (rank === LIMITS.arrayRank.most) tokens.expected(`at most ${LIMITS.arrayRank.text}`);
    if (tokens.key !== INTEGER) tokens.accept('...');
    else {
      const first = tokens.int32();
      const isRange = tokens.accept('...');
      lowerBounds[rank] = isRange ? first : 0;
      if (!isRange) sizes[rank] = first;
      else if (tokens.key === INTEGER) sizes[rank] = tokens.integer(first - 1, 2 ** 31 - 1) - first + 1;
    }
    rank++;
  } while (tokens.accept(','));
  tokens.expect(']');
  const filled = (numbers: readonly number[]): number[] => Array.from(numbers, (number) => number ?? 0);
  return { kind: 'array', element, rank, sizes: filled(sizes), lowerBounds: filled(lowerBounds) };
}

/** After the `<`. */
export function readTypeArguments(job: Job): TypeSignature[] {
  const types: TypeSignature[] = [];
  for (let more = job.tokens.hasFirst('>'); more; more = job.tokens.hasNext('>')) types.push(readType(job));
  return types;
}

function readModifier(job: Job): Token {
  const { tokens, earlyParameters } = job;
  tokens.next();
  // A modifier becomes a row at once, so the parameters in it cannot wait.
  job.earlyParameters = undefined;
  const modifier = tokens.parenthesised(() => readTypeToken(job));
  job.earlyParameters = earlyParameters;
  return modifier;
}

/** `element` with the next suffix, or `undefined` if what follows is no part of the type. */
function acceptSuffix(job: Job, element: TypeSignature, isPointedTo: boolean): TypeSignature | undefined {
  const { tokens } = job;
  const { key } = tokens;
  switch (key) {
    case '[': {
      // It may open the scope of the class that comes after a return type.
      if (!ARRAY_SHAPE.test(tokens.following()) && !tokens.text.has('...', tokens.followingStart())) return undefined;
      tokens.next();
      return tokens.accept(']') ? { kind: 'vector', element } : readArrayShape(tokens, element);
    }
    case '<': {
      if (element.kind !== 'named') return undefined;
      tokens.next();
      const typeArguments = readTypeArguments(job);
      return typeArguments.length === 0 ? element : { kind: 'generic', type: element, arguments: typeArguments };
    }
    case '*':
      if (isPointedTo && tokens.following() === '(') return undefined;
      tokens.next();
      return { kind: 'pointer', element };
    case '&':
    case 'pinned':
      tokens.next();
      return { kind: key === '&' ? 'byref' : 'pinned', element };
    case 'modreq':
    case 'modopt':
      return { kind: 'modified', required: key === 'modreq', modifier: readModifier(job), element };
    default:
      return undefined;
  }
}

/** `isPointedTo` is for the return type of a function pointer, which ends before `*(`. */
export function readType(job: Job, isPointedTo = false): TypeSignature {
  const { tokens } = job;
  tokens.enter();
  let type = readInnermostType(job);
  for (let depth = 1; SUFFIX_STARTS.has(tokens.key); depth++) {
    const longer = acceptSuffix(job, type, isPointedTo);
    if (longer === undefined) break;
    tokens.checkNesting(depth);
    type = longer;
  }
  tokens.leave();
  return type;
}

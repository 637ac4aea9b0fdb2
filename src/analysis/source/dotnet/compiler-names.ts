/** The names that compilers give to what they generate, and the way back to the method that the user wrote. */

import { cached } from '../../../binary/maps.ts';
import { slotsWhere } from '../../../dotnet/cil/opcodes.ts';
import { withoutInstantiation } from '../../../dotnet/metadata/accessors.ts';
import type { Token } from '../../../dotnet/metadata/token.ts';
import type { FieldDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';

const NAMES_MEMBER = slotsWhere(({ operand }) => operand === 'method' || operand === 'field');
const [LESS_THAN, UNDERSCORE] = [0x3c, 0x5f];

export function isDelegateCache(fieldName: string): boolean {
  return fieldName[0] === '<' && /^<(>9__|>f__[am][mg]\$cache|\d+>__)/.test(fieldName);
}

export function generatedKind(type: TypeDefinition): 'closure' | 'iterator' | 'async state machine' | undefined {
  const { name } = type;
  if (name[0] !== '<') return undefined;
  if (/c__(DisplayClass|AnonStorey)/.test(name)) return 'closure';
  if (!/>(d|c__(async|Iterator))/.test(name)) return undefined;
  const isEnumerator = type.fieldsNamed('<>2__current').length + type.fieldsNamed('$current').length > 0;
  return isEnumerator ? 'iterator' : 'async state machine';
}

/** `Run` of `<Run>b__0`, and `<Run>b__0` of `<<Run>b__0>d`. */
function bracketed(name: string): string {
  return name[0] === '<' ? name.slice(1, Math.max(name.lastIndexOf('>'), 1)) : '';
}

/** A Visual Basic state machine or an F# closure, all of whose methods belong to the one that makes it. */
function isWholeBody({ name, declaringType }: TypeDefinition): boolean {
  return declaringType !== undefined && /^VB\$StateMachine_|@\d+(-\d+)?T?$/.test(name);
}

function isBasicLambda({ name }: MethodDefinition): boolean {
  return name.startsWith('_Lambda$__');
}

export function isGenerated(type: TypeDefinition): boolean {
  const { name } = type;
  return ((name[0] === '<' || name.startsWith('_Closure$__')) && type.declaringType !== undefined) || isWholeBody(type);
}

function withoutDots(name: string): string {
  return name.replaceAll('-', '.');
}

/** To touch a state machine is to name all of its methods. */
export function generatedBodiesOf(member: MethodDefinition | FieldDefinition): readonly MethodDefinition[] {
  const type = member.declaringType;
  if (isWholeBody(type) || (isGenerated(type) && bracketed(type.name) !== '')) return type.methods;
  return member.kind === 'method' && (member.name[0] === '<' || isBasicLambda(member)) ? [member] : [];
}

/** The generated methods that a body names. */
function* generatedIn(method: MethodDefinition): Generator<MethodDefinition> {
  const { module, body } = method;
  const { MemberRef, Field } = module.tables;
  for (const cursor = body?.cursor(); cursor?.nextAmong(NAMES_MEMBER); ) {
    const token = withoutInstantiation(module.tables, cursor.token);
    const named = MemberRef.has(token)
      ? module.entity('MemberRef', token).resolve()
      : module.entity(Field.has(token) ? 'Field' : 'MethodDef', token);
    if (named === undefined || named.kind === 'arrayMethod' || named.module !== module) continue;
    yield* generatedBodiesOf(named);
  }
}

/** From the first character of a method's name. */
function mayBeGenerated(initial: number, type: TypeDefinition): boolean {
  return initial === LESS_THAN || initial === UNDERSCORE || (type.declaringType !== undefined && isGenerated(type));
}

export class UserMethods {
  /** For each overloaded name, by its first method: which overload leads to each generated method. */
  readonly #overloads = new Map<MethodDefinition, Map<MethodDefinition, MethodDefinition>>();
  readonly #makers = new Map<ModuleDefinition, Map<MethodDefinition, MethodDefinition>>();

  /** The method whose source has `method`'s code: itself, unless it is a lambda, a local function or a state machine's. */
  of(method: MethodDefinition): MethodDefinition {
    let type = method.declaringType;
    if (!mayBeGenerated(method.name.charCodeAt(0), type)) return method;
    if (isWholeBody(type) || isBasicLambda(method)) return this.#makersIn(method.module).get(method) ?? method;
    let name = bracketed(method.name);
    for (; isGenerated(type); type = type.declaringType as TypeDefinition) name ||= bracketed(type.name);
    // Top-level statements are in `<Main>$`.
    while (name[0] === '<' && !name.endsWith('$')) name = bracketed(name);
    if (name === '' || method.name.endsWith('>$')) return method;
    const named = type.methodsNamed(name);
    const candidates =
      named.length > 0 ? named : type.methods.filter((one) => withoutDots(one.name) === withoutDots(name));
    if (candidates.length <= 1) return candidates[0] ?? method;
    return cached(this.#overloads, candidates[0], () => this.#owners(candidates)).get(method) ?? candidates[0];
  }

  /** The same by tokens, for a walk over a whole module: it makes no object for a method that the user plainly wrote. */
  tokenOf(module: ModuleDefinition, method: Token): Token {
    const { bytes, strings } = module.metadata;
    const initial = bytes[strings.start + module.tables.MethodDef.columns.Name.raw(method)];
    const isPlain = !mayBeGenerated(initial, module.ownerOf(method, 'TypeDef'));
    return isPlain ? method : this.of(module.entity('MethodDef', method)).token;
  }

  /** The names that Visual Basic and F# make do not say which method they belong to. */
  #makersIn(module: ModuleDefinition): Map<MethodDefinition, MethodDefinition> {
    return cached(this.#makers, module, () => {
      const methods = module.types.flatMap((type) => (isGenerated(type) ? [] : type.methods));
      return this.#owners(methods.filter((method) => !isBasicLambda(method)));
    });
  }

  #owners(overloads: readonly MethodDefinition[]): Map<MethodDefinition, MethodDefinition> {
    const owners = new Map(overloads.map((method) => [method, method]));
    for (const [method, owner] of owners) {
      method.module.read(() => {
        for (const generated of generatedIn(method)) if (!owners.has(generated)) owners.set(generated, owner);
      });
    }
    return owners;
  }
}

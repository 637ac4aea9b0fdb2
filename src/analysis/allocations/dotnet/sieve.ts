/**
 * Tells from a body's bytes whether it needs the flow analysis. Most methods allocate nothing themselves, and most of
 * the rest only make an exception to throw. The sieve may let too much through, never too little.
 */
import { i32le } from '../../../binary/cursor.ts';
import { MethodBody } from '../../../dotnet/cil/method-body.ts';
import { OPCODES, opcodeNamed, slotsWhere } from '../../../dotnet/cil/opcodes.ts';
import { withoutInstantiation } from '../../../dotnet/metadata/accessors.ts';
import { MethodImplAttributes } from '../../../dotnet/metadata/flags.ts';
import { rowOf, type Token } from '../../../dotnet/metadata/token.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import { constrainedCall } from '../../../dotnet/types/system/dispatch.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import { calleeName } from './field-stores.ts';
import { allocatesWhenListed, LISTED_NAMES } from './listed-calls.ts';
import type { Program } from './program.ts';

const [NEWOBJ, NEWARR, BOX, UNBOX_ANY, THROW, LDTOKEN, CONSTRAINED, CALL, CALLVIRT] = (
  ['newobj', 'newarr', 'box', 'unbox.any', 'throw', 'ldtoken', 'constrained.', 'call', 'callvirt'] as const
).map((mnemonic) => opcodeNamed(mnemonic).slot);
const IS_WATCHED = slotsWhere(({ slot }) => [NEWOBJ, NEWARR, BOX, LDTOKEN, CONSTRAINED, CALL, CALLVIRT].includes(slot));
const NULL_TESTS = new Set(OPCODES.filter(({ mnemonic }) => /^br(true|false)/.test(mnemonic)).map(({ slot }) => slot));

/** The first four bytes of each name. None is shorter, with its closing zero. */
const LISTED_STARTS = new Set([...LISTED_NAMES].map((name) => i32le(new TextEncoder().encode(`${name}\0`), 0)));

/** A `newobj` that is followed at once by `throw`. */
export interface Thrown {
  readonly offset: number;
  readonly ctor: Token;
}

const NOTHING: readonly Thrown[] = [];

/** By the table and the row of an operand: 0 while it is not known, and then `NO` or `YES`. */
type Answers = readonly (Uint8Array | undefined)[];
const [NO, YES] = [1, 2];

function answersFor({ tables: { MethodDef, MemberRef, MethodSpec } }: ModuleDefinition): Answers {
  const answers: (Uint8Array | undefined)[] = new Array(256).fill(undefined);
  for (const { number, count } of [MethodDef, MemberRef, MethodSpec]) answers[number] = new Uint8Array(count + 1);
  return answers;
}

export class Sieve {
  readonly #program: Program;
  readonly #module: ModuleDefinition;
  readonly #body: MethodBody;
  /** By row. */
  readonly #implementationFlags: Uint32Array;
  /** Whether calling a method, or creating a constructor's type, may allocate. */
  readonly #calls: Answers;
  readonly #creations: Answers;

  constructor(program: Program, module: ModuleDefinition) {
    this.#program = program;
    this.#module = module;
    this.#body = new MethodBody(module.file.module);
    this.#implementationFlags = module.tables.MethodDef.columns.ImplFlags.rawCells();
    this.#calls = answersFor(module);
    this.#creations = answersFor(module);
  }

  /** All the sites that the method has, or `undefined` if only the flow analysis can tell. */
  sift(method: Token): readonly Thrown[] | undefined {
    const body = this.#body;
    if (!body.moveTo(method)) return NOTHING;
    if ((this.#implementationFlags[rowOf(method)] & MethodImplAttributes.Async) !== 0) return undefined;
    let thrown: Thrown[] | undefined;
    for (const cursor = body.cursor(); cursor.nextAmong(IS_WATCHED); ) {
      const { slot, token } = cursor;
      // Each has a token, and only the prefix has two bytes before it.
      const following = cursor.position + (slot === CONSTRAINED ? 6 : 5);
      const next = body.bytes[following];
      if (slot === NEWOBJ && next === THROW) {
        const one = { offset: cursor.offset, ctor: token };
        if (thrown === undefined) thrown = [one];
        else thrown.push(one);
      } else if (slot === CONSTRAINED) {
        if (next === CALLVIRT && this.#mayBox(method, token, i32le(body.bytes, following + 1) as Token))
          return undefined;
      } else if (slot === BOX && next === UNBOX_ANY) {
        if (!this.#isParameter(token) && !this.#isParameter(i32le(body.bytes, following + 1) as Token))
          return undefined;
      } else if (this.#mayAllocate(method, slot, token, next)) return undefined;
    }
    return thrown === undefined ? NOTHING : body.exceptionClauses().length > 0 ? undefined : thrown;
  }

  #mayAllocate(method: Token, slot: number, token: Token, next: number): boolean {
    const module = this.#module;
    if (slot === NEWARR) return true;
    if (slot === LDTOKEN) return module.tables.Field.has(token);
    if (slot === BOX) return !(NULL_TESTS.has(next) && this.#isParameter(token));
    const answers = (slot === NEWOBJ ? this.#creations : this.#calls)[token >>> 24];
    const known = answers?.[token & 0xffffff];
    if (known) return known === YES;
    const answer = slot === NEWOBJ ? this.#creates(method, token) : this.#isListed(method, token);
    if (answers !== undefined) answers[token & 0xffffff] = answer ? YES : NO;
    return answer;
  }

  #isListed(method: Token, callee: Token): boolean {
    return (
      LISTED_STARTS.has(this.#startOfName(callee)) &&
      LISTED_NAMES.has(calleeName(this.#module, callee)) &&
      allocatesWhenListed(this.#callee(method, callee))
    );
  }

  /** Most callees are ruled out by this, with no name decoded. */
  #startOfName(operand: Token): number {
    const { MemberRef, MethodDef } = this.#module.tables;
    const { bytes, strings } = this.#module.metadata;
    const token = withoutInstantiation(this.#module.tables, operand);
    const column = MemberRef.has(token) ? MemberRef.columns.Name : MethodDef.columns.Name;
    return i32le(bytes, strings.start + column.raw(token));
  }

  #mayBox(method: Token, type: Token, callee: Token): boolean {
    if (this.#isParameter(type)) return false;
    const { scope } = this.#program.system.method(this.#module.entity('MethodDef', method));
    return constrainedCall(scope.type(type), scope.method(callee)).action === 'box';
  }

  #creates(method: Token, ctor: Token): boolean {
    const owner = this.#module.method(ctor).declaringType;
    if (owner?.kind === 'typeSpecification' && owner.signature.kind === 'generic')
      return !owner.signature.type.isValueType;
    return !(owner?.kind === 'type' ? owner : this.#callee(method, ctor).owner).isValueType;
  }

  #callee(method: Token, token: Token): Method {
    return this.#program.system.method(this.#module.entity('MethodDef', method)).scope.method(token);
  }

  #isParameter(token: Token): boolean {
    if (!this.#module.tables.TypeSpec.has(token)) return false;
    const { kind } = this.#module.entity('TypeSpec', token).signature;
    return kind === 'typeParameter' || kind === 'methodParameter';
  }
}

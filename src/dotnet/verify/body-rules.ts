/** What makes IL invalid beyond the flow of its types: operands, prefixes and the order of clauses. ECMA-335 III */

import type { FormatError } from '../../binary/errors.ts';
import { hex } from '../../binary/text.ts';
import type { ExceptionClause } from '../cil/exception-clauses.ts';
import { labelOf } from '../cil/instructions.ts';
import type { Family } from '../flow/forms.ts';
import { InvalidIlError } from '../flow/invalid-il.ts';
import type { MethodFlow } from '../flow/method-flow.ts';
import type { Region } from '../flow/regions.ts';
import type { Step } from '../flow/steps.ts';
import type { UserStringOffset } from '../metadata/heaps.ts';
import { rowOf, type Token, tableOf, USER_STRING } from '../metadata/token.ts';
import type { MethodDefinition } from '../types/method-definition.ts';
import { isByRefLike } from '../types/system/constraints.ts';
import type { Field, Method } from '../types/system/members.ts';
import { type ArrayType, type CallSignature, idsOf, type Type } from '../types/system/types.ts';
import { checkAccess } from './access-rules.ts';
import { checkMethodUse, checkTypeUse } from './generic-rules.ts';
import type { ModuleCheck, Place } from './module-check.ts';
import { checkToken } from './row-rules.ts';

const ALIGNMENTS = [1, 2, 4];
/** What may follow the `box` of a ref struct, and lets the runtime do without the box. */
const UNBOXING: readonly (Family | undefined)[] = ['unbox.any', 'isinst', 'brtrue', 'brfalse'];

class BodyCheck implements Place {
  readonly #check: ModuleCheck;
  readonly #flow: MethodFlow;
  #step!: Step;

  constructor(check: ModuleCheck, flow: MethodFlow) {
    this.#check = check;
    this.#flow = flow;
  }

  fault(expected: string, found: string): FormatError {
    const { offset, opcode } = this.#step;
    return new InvalidIlError(this.#flow.body, offset, `${expected} for ${opcode.mnemonic}`, found);
  }

  step(step: Step, next: Step | undefined): void {
    this.#step = step;
    const subject = step.subject ?? this.#operand(step);
    // The runtime never looks at what unreached code means.
    if (step.before === undefined) return;
    const hasToken = step.form.primitive === undefined && (subject ?? step.signature) !== undefined;
    if (hasToken) checkToken(this.#check, step.operand as Token, this);
    if (subject?.kind === 'method') this.#method(subject);
    else if (subject?.kind === 'field') this.#field(subject);
    else if (subject !== undefined && hasToken) this.#type(subject, next);
    if (step.form.family === 'prefix' && step.opcode.mnemonic === 'unaligned.' && !ALIGNMENTS.includes(step.operand)) {
      throw this.fault('an alignment of 1, 2 or 4', `${step.operand}`);
    }
    if (step.prefixed('tail.') !== undefined) this.#tailCall(next);
  }

  /** Typing has resolved the tokens of the code that it reached, and only looked at those of strings. */
  #operand({ opcode: { operand: kind }, operand, before }: Step): Step['subject'] {
    const { scope } = this.#flow.method;
    const token = operand as Token;
    if (kind === 'string') {
      if (tableOf(token) !== USER_STRING) throw this.fault('a string token', hex(token >>> 0));
      scope.module.metadata.userStrings.cursor(rowOf(token) as UserStringOffset);
    }
    if (before !== undefined) return undefined;
    if (kind === 'signature') scope.callSignature(token);
    if (kind === 'token') return scope.resolve(token);
    return kind === 'type' || kind === 'method' || kind === 'field' ? scope[kind](token) : undefined;
  }

  /** A generic definition's own token, with no arguments, names something that only `ldtoken` can use. */
  #expectArguments(type: Type, token: Token): void {
    const isGeneric = type.kind === 'defined' && type.typeArguments.length > 0;
    if (isGeneric && !this.#check.module.tables.TypeSpec.has(token)) {
      throw this.fault('a generic type with its arguments', `${type.fullName} alone`);
    }
  }

  #member(member: Method | Field): void {
    const check = this.#check;
    const { definition } = member;
    if (definition === undefined || this.#step.form.family === 'ldtoken') return;
    checkAccess(check, (this.#flow.method.definition as MethodDefinition).declaringType, definition, this);
  }

  #method(method: Method): void {
    const { form, constraint, operand } = this.#step;
    const { family } = form;
    const { definition, owner, isStatic } = method;
    checkMethodUse(this.#check, method, this);
    this.#member(method);
    if (owner.kind === 'array' && method.arrayMethod !== undefined) this.#arrayMethod(method, owner);
    if (family === 'ldtoken') return;
    if (method.methodArguments.length > 0 && !this.#check.module.tables.MethodSpec.has(operand as Token)) {
      throw this.fault('a generic method with its arguments', `${method.name} alone`);
    }
    if (family === 'newobj' && owner.kind === 'defined' && owner.definition.isAbstract) {
      throw this.fault('a type that is not abstract', `${owner}`);
    }
    if (family === 'ldvirtftn' && isStatic) throw this.fault('an instance method', `${method}`);
    if (family === 'call' && definition?.isAbstract && constraint === undefined) {
      throw this.fault('a method with a body', `the abstract ${method}`);
    }
  }

  /** No file defines these, so resolving one proves nothing about its signature. II.14.2 */
  #arrayMethod({ name, signature, declaredSignature }: Method, array: ArrayType): void {
    const asked = this.#flow.method.scope.signatureOf(declaredSignature);
    const indexes = asked.parameters.length - Number(name === 'Set');
    // A constructor may also take lower bounds, or the lengths of the arrays inside a vector.
    const isOtherConstructor = name === '.ctor' && (array.isVector ? indexes > 0 : indexes === 2 * array.rank);
    const typesOf = ({ returnType, parameters }: CallSignature): string => idsOf([returnType, ...parameters]);
    if ((indexes === array.rank || isOtherConstructor) && asked.hasThis && typesOf(asked) === typesOf(signature))
      return;
    throw this.fault(`a method that ${array} has`, `${asked.returnType} ${name}(${asked.parameters.join(', ')})`);
  }

  #field(field: Field): void {
    checkTypeUse(this.#check, field.owner, this);
    this.#member(field);
    if (field.definition?.isLiteral && this.#step.form.family !== 'ldtoken') {
      throw this.fault('a field with storage', `the constant ${field}`);
    }
  }

  #type(type: Type, next: Step | undefined): void {
    const { family } = this.#step.form;
    checkTypeUse(this.#check, family === 'newarr' ? type.system.array(type) : type, this);
    if (family === 'ldtoken') return;
    this.#expectArguments(type, this.#step.operand as Token);
    const isStored = family === 'newarr' || family === 'box';
    if (isStored && (type.kind === 'byref' || type.primitive === 'void')) {
      throw this.fault('a type that the heap can hold', `${type}`);
    }
    if (family === 'box' && type.kind !== 'parameter' && isByRefLike(type) && !UNBOXING.includes(next?.form.family)) {
      throw this.fault('a type that the heap can hold', `the ref struct ${type}`);
    }
  }

  #tailCall(next: Step | undefined): void {
    if (this.#step.form.family === 'prefix' || next?.form.family === 'ret') return;
    throw this.fault('ret after a tail call', next?.opcode.mnemonic ?? 'nothing');
  }
}

/** The runtime takes the first clause that fits, so an inner one must come before those around it. II.19 */
function checkClauseOrder({ body, blocks }: MethodFlow): void {
  const firstClause = (region: Region): ExceptionClause =>
    (region.clause ?? region.handlers[0].clause) as ExceptionClause;
  for (const innermost of new Set(blocks.map(({ region }) => region))) {
    for (let inner = innermost; inner.parent?.parent !== undefined; inner = inner.parent) {
      if (inner.kind !== 'try' || firstClause(inner).fileOffset < firstClause(inner.parent).fileOffset) continue;
      throw new InvalidIlError(body, inner.start, `the clause of ${inner} before that of ${inner.parent}`, 'it after');
    }
  }
}

function checkClauses(check: ModuleCheck, flow: MethodFlow): void {
  const { body, blocks, method } = flow;
  checkClauseOrder(flow);
  for (const { kind, catchType, handlerStart } of body.exceptionClauses()) {
    const place: Place = { fault: (expected, found) => new InvalidIlError(body, handlerStart, expected, found) };
    if (kind === 'catch') checkTypeUse(check, method.scope.type(catchType), place);
  }
  for (const [i, { region, last }] of blocks.entries()) {
    if (region.kind !== 'filter' || blocks[i + 1]?.region === region || last.form.family === 'endfilter') continue;
    const expected = `endfilter as the last instruction of the filter at ${labelOf(region.start)}`;
    throw new InvalidIlError(body, last.offset, expected, last.opcode.mnemonic);
  }
}

export function checkBody(check: ModuleCheck, flow: MethodFlow): void {
  const { blocks, localTypes, method } = flow;
  if (localTypes.length > 0) checkToken(check, flow.body.localSignature, method.source);
  for (const type of localTypes) checkTypeUse(check, type, method.source);
  const body = new BodyCheck(check, flow);
  for (let index = 0; index < blocks.length; index++) {
    const { steps } = blocks[index];
    for (let i = 0; i < steps.length; i++) {
      const { form, prefix } = steps[i];
      if (!form.hasToken && form.family !== 'prefix' && prefix === undefined) continue;
      body.step(steps[i], i + 1 < steps.length ? steps[i + 1] : blocks.at(index + 1)?.steps[0]);
    }
  }
  if (flow.hasHandlers) checkClauses(check, flow);
}

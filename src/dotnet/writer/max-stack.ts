import { WriteError } from '../../binary/write-error.ts';
import { type InstructionCursor, labelOf } from '../cil/instructions.ts';
import { type Opcode, stackEffect } from '../cil/opcodes.ts';
import { formatToken, type Token } from '../metadata/token.ts';
import { type MethodSignature, withoutModifiers } from '../signatures/type-signature.ts';
import { cursorOver } from './body-writer.ts';
import type { Clause } from './code-encoder.ts';
import type { ModuleBuilder } from './module-builder.ts';

const UNVISITED = -1;
const fixedEffects = new Map<Opcode, Effect>();

interface Effect {
  readonly pops: number;
  readonly pushes: number;
}

export function resultCount({ returnType }: MethodSignature): number {
  const result = withoutModifiers(returnType);
  return result.kind === 'primitive' && result.name === 'void' ? 0 : 1;
}

export function argumentCount({ parameters, hasThis, explicitThis }: MethodSignature): number {
  return parameters.length + (hasThis && !explicitThis ? 1 : 0);
}

function effectAt(module: ModuleBuilder, cursor: InstructionCursor): Effect {
  const { opcode } = cursor;
  if (opcode.flow === 'call') return effectOfCall(module, opcode, cursor.token);
  let effect = fixedEffects.get(opcode);
  if (effect === undefined) {
    const { pops = 0, pushes = 0 } = stackEffect(opcode);
    effect = { pops, pushes };
    fixedEffects.set(opcode, effect);
  }
  return effect;
}

function effectOfCall(module: ModuleBuilder, { mnemonic }: Opcode, token: Token): Effect {
  const { MethodSpec } = module.tables;
  const signature = module.signatureOf(MethodSpec.has(token) ? MethodSpec.get(token, 'Method') : token);
  if (signature.kind !== 'method') throw new WriteError(`expected a method, found ${formatToken(token)}`, mnemonic);
  if (mnemonic === 'newobj') return { pops: signature.parameters.length, pushes: 1 };
  return { pops: argumentCount(signature) + (mnemonic === 'calli' ? 1 : 0), pushes: resultCount(signature) };
}

/**
 * The most values that the code ever has on its stack. Code that nothing reaches starts with none, as ECMA-335
 * III.1.7.5 has it. Where reachable code pops too much, or two paths meet with different depths, it is an error.
 * So is a `ret` with any other depth than `results`, if that is given.
 */
export function maxStackOf(
  module: ModuleBuilder,
  code: Uint8Array,
  clauses: readonly Clause[],
  results?: number,
): number {
  const depths = new Int32Array(code.length).fill(UNVISITED);
  const cursor = cursorOver(code);
  const pending: number[] = [];
  let most = 0;
  let isReachable = true;

  function fail(problem: string, offset: number): void {
    if (isReachable) throw new WriteError(problem, labelOf(offset));
  }

  function reach(offset: number, depth: number): void {
    most = Math.max(most, depth);
    if (offset < 0 || offset >= code.length) {
      fail('control leaves the code here, with no ret, throw or branch', offset);
    } else if (depths[offset] === UNVISITED) {
      depths[offset] = depth;
      pending.push(offset);
    } else if (depths[offset] !== depth) {
      fail(`one path gets here with ${depths[offset]} on the stack, and another with ${depth}`, offset);
    }
  }

  function follow(): void {
    for (let offset = pending.pop(); offset !== undefined; offset = pending.pop()) {
      cursor.seek(offset);
      cursor.next();
      const { flow, operand, mnemonic } = cursor.opcode;
      const before = depths[offset];
      const { pops, pushes } = effectAt(module, cursor);
      if (pops > before) fail(`${mnemonic} needs ${pops} on the stack, which has ${before}`, offset);
      if (mnemonic === 'ret' && before !== (results ?? before))
        fail(`ret needs ${results} on the stack, which has ${before}`, offset);
      const depth = flow === 'leave' ? 0 : Math.max(before - pops, 0) + pushes;
      if (operand === 'target8' || operand === 'target32') reach(cursor.integer, depth);
      if (operand === 'switch') for (let i = 0; i < cursor.targetCount; i++) reach(cursor.target(i), depth);
      if (flow === 'next' || flow === 'call' || flow === 'prefix' || flow === 'conditional')
        reach(cursor.nextOffset, depth);
    }
  }

  reach(0, 0);
  for (const { kind, handlerStart, filterStart } of clauses) {
    const depth = kind === 'catch' || kind === 'filter' ? 1 : 0;
    reach(handlerStart, depth);
    reach(filterStart, depth);
  }
  follow();
  isReachable = false;
  for (const rest = cursorOver(code); rest.next(); follow()) reach(rest.offset, 0);
  return most;
}

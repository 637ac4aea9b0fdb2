import { WriteError } from '../../binary/write-error.ts';
import { type InstructionCursor, labelOf } from '../cil/instructions.ts';
import { type Opcode, stackEffect } from '../cil/opcodes.ts';
import { formatToken, type Token } from '../metadata/token.ts';
import { withoutModifiers } from '../signatures/type-signature.ts';
import { cursorOver } from './body-writer.ts';
import type { Clause } from './code-encoder.ts';
import type { ModuleBuilder } from './module-builder.ts';

const UNVISITED = -1;
const fixedChanges = new Map<Opcode, number>();

/** By how much the stack grows. */
function changeAt(module: ModuleBuilder, cursor: InstructionCursor): number {
  const { opcode } = cursor;
  if (opcode.flow === 'call') return changeOfCall(module, opcode, cursor.token);
  let change = fixedChanges.get(opcode);
  if (change === undefined) {
    const { pops = 0, pushes = 0 } = stackEffect(opcode);
    change = pushes - pops;
    fixedChanges.set(opcode, change);
  }
  return change;
}

function changeOfCall(module: ModuleBuilder, { mnemonic }: Opcode, token: Token): number {
  const { MethodSpec } = module.tables;
  const signature = module.signatureOf(MethodSpec.has(token) ? MethodSpec.get(token, 'Method') : token);
  if (signature.kind !== 'method') throw new WriteError(`expected a method, found ${formatToken(token)}`, mnemonic);
  const { parameters, hasThis, explicitThis } = signature;
  if (mnemonic === 'newobj') return 1 - parameters.length;
  const result = withoutModifiers(signature.returnType);
  const pushes = result.kind === 'primitive' && result.name === 'void' ? 0 : 1;
  return pushes - parameters.length - (hasThis && !explicitThis ? 1 : 0) - (mnemonic === 'calli' ? 1 : 0);
}

/**
 * The most values that the code ever has on its stack. Code that nothing reaches starts with none, as ECMA-335
 * III.1.7.5 has it. Where reachable code pops too much, or two paths meet with different depths, it is an error.
 */
export function maxStackOf(module: ModuleBuilder, code: Uint8Array, clauses: readonly Clause[]): number {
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
      const after = flow === 'leave' ? 0 : depths[offset] + changeAt(module, cursor);
      if (after < 0) fail(`${mnemonic} pops more than the stack has`, offset);
      const depth = Math.max(after, 0);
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

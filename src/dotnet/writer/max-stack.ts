import { oncePer } from '../../binary/maps.ts';
import { WriteError } from '../../binary/write-error.ts';
import { type InstructionCursor, labelOf } from '../cil/instructions.ts';
import { OPCODE_SLOTS, type Opcode, opcodeNamed, stackEffect } from '../cil/opcodes.ts';
import { MethodImplAttributes } from '../metadata/flags.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { formatToken, tableOf } from '../metadata/token.ts';
import { type MethodSignature, type Signature, withoutModifiers } from '../signatures/type-signature.ts';
import { cursorOver } from './body-writer.ts';
import type { Clause } from './code-encoder.ts';
import type { ModuleBuilder } from './module-builder.ts';

interface Effect {
  readonly pops: number;
  readonly pushes: number;
}

const RET = opcodeNamed('ret');
/** By opcode slot, filled as opcodes are met. */
const fixedEffects: (Effect | undefined)[] = new Array(OPCODE_SLOTS).fill(undefined);
/** By offset in a module's blob heap. Equal signatures are one entry there, and an entry never changes. */
const signaturesOf = oncePer((_: ModuleBuilder) => new Map<number, Signature>());

export function resultCount({ returnType }: MethodSignature): number {
  const result = withoutModifiers(returnType);
  return result.kind === 'primitive' && result.name === 'void' ? 0 : 1;
}

/** What `ret` must find. An async method of the runtime's own kind returns the value of its task, if that has one. */
export function resultsOf(implementationFlags: number, signature: MethodSignature): number | undefined {
  return implementationFlags & MethodImplAttributes.Async ? undefined : resultCount(signature);
}

export function argumentCount({ parameters, hasThis, explicitThis }: MethodSignature): number {
  return parameters.length + (hasThis && !explicitThis ? 1 : 0);
}

function fixedEffectOf(opcode: Opcode): Effect {
  const { pops = 0, pushes = 0 } = stackEffect(opcode);
  fixedEffects[opcode.slot] = { pops, pushes };
  return { pops, pushes };
}

/** Follows every path through one body, and notes the depth of the stack at each instruction. */
class DepthWalk {
  most = 0;
  /** Faults count only in code that control reaches. */
  isReachable = true;
  /** How many bytes of instructions have been walked. */
  walked = 0;
  readonly #module: ModuleBuilder;
  readonly #signatures: Map<number, Signature>;
  readonly #cursor: InstructionCursor;
  readonly #results: number | undefined;
  /** By IL offset; undefined where no path has come yet. */
  readonly #depths: (number | undefined)[];
  readonly #pending: number[] = [];

  constructor(module: ModuleBuilder, code: Uint8Array, results: number | undefined) {
    this.#module = module;
    this.#signatures = signaturesOf(module);
    this.#cursor = cursorOver(code);
    this.#results = results;
    this.#depths = new Array(code.length);
  }

  /** Notes a place to go on from. */
  branchTo(offset: number, depth: number): void {
    if (this.#isNew(offset, depth)) this.#pending.push(offset);
  }

  follow(): void {
    while (this.#pending.length > 0) this.#followFrom(this.#pending.pop() as number);
  }

  #followFrom(start: number): void {
    const cursor = this.#cursor;
    let depth = this.#depths[start] as number;
    let offset = start;
    cursor.seek(start);
    for (let goesOn = true; goesOn && cursor.next(); ) {
      const { opcode } = cursor;
      const { flow, operand } = opcode;
      const { pops, pushes } =
        flow === 'call' ? this.#effectOfCall(opcode) : (fixedEffects[opcode.slot] ?? fixedEffectOf(opcode));
      if (pops > depth) this.#lacks(opcode, pops, depth, offset);
      if (opcode === RET && depth !== (this.#results ?? depth)) this.#lacks(opcode, this.#results, depth, offset);
      depth = flow === 'leave' ? 0 : (pops > depth ? 0 : depth - pops) + pushes;
      if (operand === 'target8' || operand === 'target32') this.branchTo(cursor.integer, depth);
      else if (operand === 'switch')
        for (let i = 0; i < cursor.targetCount; i++) this.branchTo(cursor.target(i), depth);
      offset = cursor.nextOffset;
      goesOn =
        (flow === 'next' || flow === 'call' || flow === 'prefix' || flow === 'conditional') &&
        this.#isNew(offset, depth);
    }
    this.walked += offset - start;
  }

  #isNew(offset: number, depth: number): boolean {
    const depths = this.#depths;
    if (depth > this.most) this.most = depth;
    if (offset < 0 || offset >= depths.length) {
      this.#fail('control leaves the code here, with no ret, throw or branch', offset);
      return false;
    }
    const known = depths[offset];
    if (known === undefined) depths[offset] = depth;
    else if (known !== depth)
      this.#fail(`one path gets here with ${known} on the stack, and another with ${depth}`, offset);
    return known === undefined;
  }

  #effectOfCall({ mnemonic }: Opcode): Effect {
    const module = this.#module;
    const { token } = this.#cursor;
    const method = tableOf(token) === TableNumber.MethodSpec ? module.tables.MethodSpec.get(token, 'Method') : token;
    const blob = module.signatureBlobOf(method);
    let signature = this.#signatures.get(blob);
    if (signature === undefined) {
      signature = module.signatureOf(method);
      this.#signatures.set(blob, signature);
    }
    if (signature.kind !== 'method') throw new WriteError(`expected a method, found ${formatToken(token)}`, mnemonic);
    if (mnemonic === 'newobj') return { pops: signature.parameters.length, pushes: 1 };
    return { pops: argumentCount(signature) + (mnemonic === 'calli' ? 1 : 0), pushes: resultCount(signature) };
  }

  #lacks({ mnemonic }: Opcode, needed: number | undefined, depth: number, offset: number): void {
    this.#fail(`${mnemonic} needs ${needed} on the stack, which has ${depth}`, offset);
  }

  #fail(problem: string, offset: number): void {
    if (this.isReachable) throw new WriteError(problem, labelOf(offset));
  }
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
  const walk = new DepthWalk(module, code, results);
  walk.branchTo(0, 0);
  for (const { kind, handlerStart, filterStart } of clauses) {
    const depth = kind === 'catch' || kind === 'filter' ? 1 : 0;
    walk.branchTo(handlerStart, depth);
    walk.branchTo(filterStart, depth);
  }
  walk.follow();
  if (walk.walked === code.length) return walk.most;
  walk.isReachable = false;
  for (const rest = cursorOver(code); rest.next(); walk.follow()) walk.branchTo(rest.offset, 0);
  return walk.most;
}

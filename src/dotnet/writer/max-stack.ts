import { i32le } from '../../binary/cursor.ts';
import { oncePer } from '../../binary/maps.ts';
import { WriteError } from '../../binary/write-error.ts';
import { type InstructionCursor, labelOf } from '../cil/instructions.ts';
import { OPCODE_SLOTS, type Opcode, opcodeNamed, stackEffect } from '../cil/opcodes.ts';
import { MethodImplAttributes } from '../metadata/flags.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { formatToken, type Token, tableOf } from '../metadata/token.ts';
import { type MethodSignature, withoutModifiers } from '../signatures/type-signature.ts';
import { cursorOver } from './body-writer.ts';
import type { Clause } from './code-encoder.ts';
import type { ModuleBuilder } from './module-builder.ts';

/** What the walk needs to know of an opcode. */
interface Step {
  readonly opcode: Opcode;
  /** Zero where a signature decides. */
  readonly pops: number;
  readonly pushes: number;
  /** Whether control may reach the next instruction. */
  readonly goesOn: boolean;
  /** Whether there is no more to it: it is no call, branch, `leave` or `ret`. */
  readonly isPlain: boolean;
}

/** What a call takes and gives, by the signature alone. */
interface CallShape {
  readonly parameters: number;
  readonly arguments: number;
  readonly results: number;
}

const [RET, NEWOBJ, CALLI] = (['ret', 'newobj', 'calli'] as const).map((mnemonic) => opcodeNamed(mnemonic));
/** By opcode slot, filled as opcodes are met. */
const steps: (Step | undefined)[] = new Array(OPCODE_SLOTS).fill(undefined);
/** By offset in a module's blob heap. Equal signatures are one entry there, and an entry never changes. */
const shapesOf = oncePer((_: ModuleBuilder) => new Map<number, CallShape>());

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

function stepOf(opcode: Opcode): Step {
  let step = steps[opcode.slot];
  if (step === undefined) {
    const { pops = 0, pushes = 0 } = stackEffect(opcode);
    const { flow } = opcode;
    const isPlain = flow === 'next' || flow === 'prefix';
    step = { opcode, pops, pushes, isPlain, goesOn: isPlain || flow === 'call' || flow === 'conditional' };
    // Only the cursor knows where a `switch` ends.
    if (opcode.operand !== 'switch') steps[opcode.slot] = step;
  }
  return step;
}

/** Follows every path through one body, and notes the depth of the stack at each instruction. */
class DepthWalk {
  most = 0;
  /** Faults count only in code that control reaches. */
  isReachable = true;
  /** How many bytes of instructions have been walked. */
  walked = 0;
  readonly #module: ModuleBuilder;
  readonly #shapes: Map<number, CallShape>;
  readonly #code: Uint8Array;
  readonly #results: number | undefined;
  /** By IL offset; undefined where no path has come yet. */
  readonly #depths: (number | undefined)[];
  readonly #pending: number[] = [];

  constructor(module: ModuleBuilder, code: Uint8Array, results: number | undefined) {
    this.#module = module;
    this.#shapes = shapesOf(module);
    this.#code = code;
    this.#results = results;
    this.#depths = new Array(code.length);
  }

  /** Notes a place to go on from. */
  branchTo(offset: number, depth: number): void {
    if (this.#isNew(offset, depth)) this.#pending.push(offset);
  }

  /** Most code runs before V8 has optimised this, so a plain instruction costs no call. */
  follow(): void {
    const code = this.#code;
    const depths = this.#depths;
    const { length } = code;
    for (let start = this.#pending.pop(); start !== undefined; start = this.#pending.pop()) {
      let depth = depths[start] as number;
      let next = start;
      for (let goesOn = true; goesOn; ) {
        const offset = next;
        let step = steps[code[offset]];
        next += step === undefined ? length : step.opcode.size;
        if (step === undefined || next > length) {
          const cursor = this.#cursorAt(offset);
          step = stepOf(cursor.opcode);
          next = cursor.nextOffset;
        }
        depth =
          step.isPlain && step.pops <= depth ? depth - step.pops + step.pushes : this.#take(step, offset, next, depth);
        if (!step.goesOn) break;
        if (depth <= this.most && next < length && depths[next] === undefined) depths[next] = depth;
        else goesOn = this.#isNew(next, depth);
      }
      this.walked += next - start;
    }
  }

  /** For an instruction that its first byte does not tell the size of, or that may be damaged. */
  #cursorAt(offset: number): InstructionCursor {
    const cursor = cursorOver(this.#code);
    cursor.seek(offset);
    cursor.next();
    return cursor;
  }

  /** Gives the depth after the instruction from `offset` up to `next`. */
  #take(step: Step, offset: number, next: number, before: number): number {
    const code = this.#code;
    const { opcode } = step;
    const { flow, operand } = opcode;
    let { pops, pushes } = step;
    if (flow === 'call') {
      const shape = this.#shapeOf(opcode, i32le(code, next - 4) as Token);
      pops = opcode === NEWOBJ ? shape.parameters : shape.arguments + Number(opcode === CALLI);
      pushes = opcode === NEWOBJ ? 1 : shape.results;
    }
    if (pops > before) this.#lacks(opcode, pops, before, offset);
    if (opcode === RET && before !== (this.#results ?? before)) this.#lacks(opcode, this.#results, before, offset);
    const depth = flow === 'leave' ? 0 : Math.max(before - pops, 0) + pushes;
    if (operand === 'target8') this.branchTo(next + ((code[next - 1] << 24) >> 24), depth);
    else if (operand === 'target32' || operand === 'switch') {
      const first = operand === 'switch' ? offset + opcode.size : next - 4;
      for (let at = first; at < next; at += 4) this.branchTo(next + i32le(code, at), depth);
    }
    return depth;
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

  #shapeOf({ mnemonic }: Opcode, token: Token): CallShape {
    const module = this.#module;
    const method = tableOf(token) === TableNumber.MethodSpec ? module.tables.MethodSpec.get(token, 'Method') : token;
    const blob = module.signatureBlobOf(method);
    let shape = this.#shapes.get(blob);
    if (shape === undefined) {
      const signature = module.signatureOf(method);
      if (signature.kind !== 'method') throw new WriteError(`expected a method, found ${formatToken(token)}`, mnemonic);
      shape = {
        parameters: signature.parameters.length,
        arguments: argumentCount(signature),
        results: resultCount(signature),
      };
      this.#shapes.set(blob, shape);
    }
    return shape;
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

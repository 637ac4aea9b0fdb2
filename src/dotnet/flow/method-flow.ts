/**
 * The typed flow analysis: a method's blocks and exception regions, and the types on the stack at every instruction.
 *
 * It takes open and instantiated methods alike, and goes on past types that do not resolve. A block is typed again
 * only when the stack that enters it widens, so the work is close to linear.
 */
import { FormatError, inFile } from '../../binary/errors.ts';
import { labelOf } from '../cil/instructions.ts';
import type { MethodBody } from '../cil/method-body.ts';
import type { Method } from '../types/system/members.ts';
import { ExpansionError } from '../types/system/type-system.ts';
import type { Type } from '../types/system/types.ts';
import { switchValue } from './feature-switches.ts';
import { decideBranch, FOLDS, type ResultOf, type Typed } from './folding.ts';
import { byFamily } from './forms.ts';
import { InvalidIlError } from './invalid-il.ts';
import { buildRegions, Region, transferFault } from './regions.ts';
import { EMPTY_STACK, mergeStacks, Stack } from './stack.ts';
import { type Block, readBlocks } from './steps.ts';
import { Typer } from './typer.ts';
import { RULES } from './typing.ts';

interface FlowOptions {
  /** Decide what the runtime decides for this instantiation (`folding.ts`), and leave dead branches unreached. */
  readonly fold?: boolean;
  /** For folding: the constant that a call is known to give. By default only feature switches have one. */
  readonly resultOf?: ResultOf;
}

export interface MethodFlow {
  readonly method: Method;
  readonly body: MethodBody;
  readonly argumentTypes: readonly Type[];
  readonly localTypes: readonly Type[];
  /** In the order of their offsets, unreached ones too. */
  readonly blocks: readonly Block[];
  readonly root: Region;
  readonly hasHandlers: boolean;
}

const RULE_OF = byFamily(RULES);
const FOLD_OF = byFamily(FOLDS);

class Analysis {
  readonly #typer: Typer;
  readonly #body: MethodBody;
  /** `undefined` when nothing is folded. */
  readonly #resultOf: ResultOf | undefined;
  readonly #maxStack: number;
  readonly #waiting: Block[] = [];
  readonly #blockCount: number;

  constructor(typer: Typer, body: MethodBody, blockCount: number, resultOf: ResultOf | undefined) {
    this.#typer = typer;
    this.#body = body;
    this.#resultOf = resultOf;
    this.#maxStack = body.maxStack;
    this.#blockCount = blockCount;
  }

  run(root: Region): void {
    this.#reach(root.first, EMPTY_STACK);
    for (let block = this.#waiting.pop(); block !== undefined; block = this.#waiting.pop()) {
      block.isWaiting = false;
      this.#type(block);
      this.#leave(block);
    }
  }

  #type({ steps, entry, region }: Block): void {
    const typer = this.#typer;
    const resultOf = this.#resultOf;
    const maxStack = this.#maxStack;
    typer.stack = entry as Stack;
    typer.region = region;
    try {
      for (let i = 0; i < steps.length; i++) {
        const step = steps[i];
        const { familyIndex } = step.form;
        typer.step = step;
        step.before = typer.stack;
        if (step.prefix !== undefined) typer.checkPrefixes();
        RULE_OF[familyIndex](typer, step);
        const { stack } = typer;
        step.after = stack;
        if (stack.depth > maxStack) typer.refuse(`room within .maxstack ${maxStack}`, stack);
        if (resultOf !== undefined) FOLD_OF[familyIndex]?.(step as Typed, steps, i, typer.method.scope, resultOf);
      }
    } catch (error) {
      const isBadToken =
        error instanceof FormatError && !(error instanceof InvalidIlError || error instanceof ExpansionError);
      if (isBadToken) typer.refuse(error.expected, error.found);
      throw error;
    }
  }

  #leave(block: Block): void {
    const { last } = block;
    const { stack } = this.#typer;
    if (last.form.fallsThrough && block.index === this.#blockCount - 1) {
      throw new InvalidIlError(this.#body, last.offset, 'a return, a throw or a jump', 'the end of the method');
    }
    if (this.#resultOf !== undefined) block.decided = decideBranch(block);
    const successors = block.liveSuccessors;
    for (let i = 0; i < successors.length; i++) {
      const next = successors[i];
      const fault = next.region === block.region ? undefined : transferFault(block, next);
      if (fault !== undefined)
        throw new InvalidIlError(this.#body, last.offset, fault, `a way to ${labelOf(next.offset)}`);
      if (stack.depth > 0 && next.region !== block.region) {
        throw new InvalidIlError(this.#body, next.offset, 'an empty stack on entering a try block', stack, []);
      }
      this.#reach(next, stack);
    }
  }

  #reach(block: Block, stack: Stack): void {
    const { entry } = block;
    const merged = entry === undefined ? stack : entry === stack ? entry : mergeStacks(entry, stack);
    if (merged === undefined) {
      const expected = `the stack of the other way here, ${entry}`;
      throw new InvalidIlError(this.#body, block.offset, expected, stack, entry?.names());
    }
    if (merged === entry) return;
    block.entry = merged;
    if (!block.isWaiting) this.#waiting.push(block);
    block.isWaiting = true;
    if (entry === undefined && block.region.kind === 'try') this.#reachHandlers(block);
  }

  #reachHandlers(block: Block): void {
    const { method, system } = this.#typer;
    for (let { region } = block; region.kind === 'try' && region.first === block; region = region.parent as Region) {
      for (const handler of region.handlers) {
        if (handler.clause?.kind === 'catch') handler.catchType = method.scope.type(handler.clause.catchType);
        const caught = new Stack(EMPTY_STACK, 'object', handler.catchType ?? system.object);
        if (handler.filter !== undefined) this.#reach(handler.filter.first, caught);
        this.#reach(handler.first, handler.kind === 'catch' ? caught : EMPTY_STACK);
      }
    }
  }
}

/** `undefined` for a method with no CIL. Invalid IL is an `InvalidIlError`. */
export function analyseFlow(
  method: Method,
  { fold = false, resultOf = switchValue }: FlowOptions = {},
): MethodFlow | undefined {
  const body = method.definition?.body;
  if (body === undefined) return undefined;
  let blocks: Block[] | undefined;
  try {
    const clauses = body.exceptionClauses();
    const hasHandlers = clauses.length > 0;
    const root = new Region('method', 0, body.codeSize);
    const read = readBlocks(body, clauses, root);
    if (hasHandlers) buildRegions(body, clauses, read, root);
    const typer = new Typer(method, body);
    blocks = read;
    new Analysis(typer, body, blocks.length, fold ? resultOf : undefined).run(root);
    const { argumentTypes, localTypes } = typer;
    return { method, body, argumentTypes, localTypes, blocks, root, hasHandlers };
  } catch (error) {
    if (error instanceof InvalidIlError && blocks !== undefined) error.blocks = blocks;
    throw inFile(error, method.scope.module.path);
  }
}

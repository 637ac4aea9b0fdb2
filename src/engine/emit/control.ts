/** Blocks, loops and jumps. */

import { FormatError } from '../../binary/errors.ts';
import { groupBy } from '../../binary/maps.ts';
import type { Region } from '../../dotnet/flow/regions.ts';
import type { Stack } from '../../dotnet/flow/stack.ts';
import type { Block, Step } from '../../dotnet/flow/steps.ts';
import type { ControlNode, Edge } from '../ir/control.ts';
import { Stop } from '../runtime/stop.ts';
import { compare, isTrue } from './arithmetic.ts';
import { Arrivals } from './arrivals.ts';
import { argumentCount, jumpToMethod } from './calls.ts';
import { coerce } from './coercion.ts';
import { failureOf } from './failures.ts';
import type { Frame } from './frame.ts';
import { Handlers } from './handlers.ts';
import {
  beginStep,
  type Charge,
  continueLoop,
  openPayingLoop,
  payForBlock,
  payIfDue,
  payOnReturn,
  traceStep,
} from './hooks.ts';
import { emitInstruction, endsBlock } from './instructions.ts';
import { initializeForCall } from './objects.ts';
import { carriedSlots, type Value, type Writer } from './writer.ts';

export function returnStatement(w: Writer, value: Value | undefined): string {
  if (value === undefined) return 'return;';
  const rest = carriedSlots(value.type).map((kind, i) => (i === 0 ? '' : `${w.register(kind, i)}=${value.slots[i]};`));
  return `${rest.join('')}return ${value.slots[0]};`;
}

interface OpenLoop {
  readonly label: string;
  /** An empty one, just before its header. */
  readonly line: number;
  /** What closes the loop in which it pays. */
  readonly after: string;
}

/** Writes the statements of one frame. */
class BodyEmitter {
  readonly #frame: Frame;
  readonly #w: Writer;
  readonly #handlers: Handlers;
  /** An inlined method's constant arguments can cut off more than the flow analysis did. */
  readonly #reached = new Set<ControlNode>();
  /** The temporaries below this hold values of the callers. */
  readonly #firstTemp: number;
  /** `undefined` for a method of one block with no jump. */
  readonly #arrivals: Arrivals | undefined;
  readonly #paidOutside = new Set<ControlNode>();
  readonly #loopHeaders = new Set<Block>();
  /** How many dispatch loops are open. */
  #dispatchDepth = 0;
  #loopDepth = 0;
  /** It runs once each time that this frame does. */
  #entryCharge: Charge | undefined;

  constructor(frame: Frame) {
    this.#frame = frame;
    this.#w = frame.w;
    this.#handlers = new Handlers(frame, (region) => this.#region(region));
    this.#firstTemp = frame.w.nextTemp;
    this.#entryCharge = frame.caller?.charge;
    const { blocks } = frame.ir.flow;
    this.#arrivals = blocks.length === 1 && blocks[0].successors.length === 0 ? undefined : new Arrivals(frame);
  }

  emit(): void {
    const w = this.#w;
    const { root } = this.#frame.ir.flow;
    const { highestTemp } = w;
    w.highestTemp = w.nextTemp;
    if (this.#arrivals === undefined) this.#block(root.first);
    else this.#region(root);
    w.nextTemp = w.highestTemp;
    w.highestTemp = Math.max(w.highestTemp, highestTemp);
    this.#arrivals?.restore();
  }

  #region(region: Region): void {
    const w = this.#w;
    const { control } = this.#frame.ir;
    const { nodes, scopes } = control.structureOf(region);
    const id = this.#handlers.id(region);
    if (scopes === undefined) {
      const state = this.#handlers.variable('q', region);
      const resumption = control.isResumed(region) ? this.#handlers.variable('r', region) : undefined;
      const entry = control.entryOf(region).position;
      w.line(
        resumption === undefined ? `${state}=${entry};` : `${state}=${resumption}??${entry};${resumption}=undefined;`,
      );
      w.line(`D${id}:for(;;)switch(${state}){`);
      this.#dispatchDepth++;
      for (const node of nodes) {
        w.line(`case ${node.position}:`);
        this.#node(node);
      }
      w.line('}');
      this.#dispatchDepth--;
      return;
    }
    const loops: OpenLoop[] = [];
    for (const node of nodes) {
      scopes.opening[node.position]?.forEach(({ isLoop, holdsLoop, start, end }) => {
        if (isLoop) {
          this.#loopHeaders.add('steps' in node.content ? node.content : node.content.first);
          w.loops.open();
          this.#loopDepth++;
          const after = holdsLoop ? '' : openPayingLoop(w, `L${id}_${start}`);
          if (after !== '') this.#paidOutside.add(node);
          loops.push({ label: `L${id}_${start}`, line: w.line(''), after });
        }
        w.line(isLoop ? `L${id}_${start}:for(;;){` : `B${id}_${end}:{`);
      });
      if (node.position === 0 || this.#reached.has(node)) this.#node(node);
      scopes.closing[node.position]?.forEach(({ isLoop }) => {
        if (isLoop) this.#closeLoop(loops.pop() as OpenLoop);
        else w.line('}');
      });
    }
  }

  #closeLoop({ label, line, after: paid }: OpenLoop): void {
    const w = this.#w;
    this.#loopDepth--;
    // A loop that pays outside itself is entered again already.
    const { before, start, after } = w.loops.close(label, paid === '');
    w.append(line, before);
    w.append(line + 1, start);
    w.line(`break;}${after}${paid}`);
  }

  #node({ content }: ControlNode): void {
    if ('steps' in content) this.#block(content);
    else this.#handlers.writeTry(content);
  }

  #block(block: Block): void {
    const frame = this.#frame;
    const w = this.#w;
    frame.block = block;
    w.nextTemp = this.#firstTemp;
    w.stack.length = frame.stackBase;
    let sound = w.lineCount;
    try {
      this.#arrivals?.arrive(
        block,
        this.#dispatchDepth > 0 ? 'anywhere' : this.#loopHeaders.has(block) ? 'loop' : 'above',
      );
      beginStep(frame, block.steps[0]);
      const runsOnce = (): boolean => this.#dispatchDepth + this.#loopDepth === 0 && frame.ir.unavoidable.has(block);
      frame.charge = payForBlock(w, block, () => (runsOnce() ? this.#entryCharge : undefined));
      if (frame.charge !== undefined && runsOnce()) this.#entryCharge = frame.charge;
      for (const step of block.steps) {
        if (!this.#step(step)) return;
        sound = w.lineCount;
        w.freeTemps(this.#firstTemp);
      }
      if (!endsBlock(block.last)) this.#jump(block.successors[0]);
    } catch (error) {
      if (!(error instanceof Stop || error instanceof FormatError)) throw error;
      w.truncate(sound);
      w.line(`throw ${w.constant(failureOf(w.runtime, error))}();`);
    }
  }

  /** False when nothing after it runs. */
  #step(step: Step): boolean {
    const frame = this.#frame;
    const w = this.#w;
    if (step !== frame.block.steps[0]) beginStep(frame, step);
    if (endsBlock(step)) {
      traceStep(w, 'step', step, (step.before as Stack).depth - (step.after as Stack).depth);
      this.#transfer(step);
      return false;
    }
    if (step.signature !== undefined) traceStep(w, 'call', step, argumentCount(step));
    emitInstruction(frame, step);
    if (w.stack.length - frame.stackBase < (step.after as Stack).depth) return false;
    traceStep(w, 'step', step);
    return true;
  }

  #transfer({ form, before, after }: Step): void {
    const frame = this.#frame;
    const w = this.#w;
    const { family, relation, isUnsigned } = form;
    const { decided, successors, last } = frame.block;
    const [first, second] = successors;
    const operands = w.popMany((before as Stack).depth - (after as Stack).depth);
    const top = operands[operands.length - 1];
    if (decided !== undefined || family === 'br' || family === 'leave') this.#jump(decided ?? first);
    else if (family === 'brtrue') this.#branch(isTrue(w, top), first, second);
    else if (family === 'brfalse') this.#branch(isTrue(w, top), second, first);
    else if (relation !== undefined) this.#branch(compare(w, relation, isUnsigned, operands[0], top), first, second);
    else if (family === 'switch') this.#switch(top);
    else if (family === 'ret') this.#return(top && coerce(w, top, frame.method.returnType));
    else if (family === 'jmp') jumpToMethod(frame, last);
    else w.line(this.#handlers.exit(top));
  }

  #return(value: Value | undefined): void {
    const frame = this.#frame;
    const w = this.#w;
    if (frame.caller === undefined) {
      payOnReturn(frame);
      w.line(returnStatement(w, value));
      return;
    }
    if (frame.ir.returnCount === 1) frame.result = value;
    else if (value !== undefined) w.assign((frame.result as Value).slots, value.slots);
    if (frame.ir.flow.blocks.length > 1) w.line(`break R${frame.id};`);
  }

  #isNext({ region, from, to }: Edge): boolean {
    const { block } = this.#frame;
    return from.canFallThrough && region === block.region && to.position === from.position + 1;
  }

  #branch(test: string, whenTrue: Block, whenFalse: Block): void {
    const w = this.#w;
    const { block, ir } = this.#frame;
    if (test === 'true' || test === 'false' || whenTrue === whenFalse) {
      this.#jump(test === 'true' ? whenTrue : whenFalse);
      return;
    }
    const isInverted = this.#isNext(ir.control.edge(block, whenTrue));
    w.line(isInverted ? `if(!${test}){` : `if(${test}){`);
    this.#jump(isInverted ? whenFalse : whenTrue);
    w.line('}');
    this.#jump(isInverted ? whenTrue : whenFalse);
  }

  #switch({ slots: [low, high] }: Value): void {
    const w = this.#w;
    const { successors } = this.#frame.block;
    const otherwise = successors[successors.length - 1];
    w.line(`switch(${high === undefined ? low : `${high}===0?${low}:-1`}){`);
    for (const [target, cases] of groupBy(successors.keys(), (i) => successors[i])) {
      if (target === otherwise) continue;
      w.line(cases.map((i) => `case ${i}:`).join(''));
      this.#jump(target);
    }
    w.line('}');
    this.#jump(otherwise);
  }

  #jump(target: Block): void {
    const frame = this.#frame;
    const w = this.#w;
    const { block, ir } = frame;
    this.#arrivals?.depart(target);
    const edge = ir.control.edge(block, target);
    const { region, from, to, resumeAt } = edge;
    this.#reached.add(to);
    if (this.#isNext(edge)) return;
    const isBackward = to.position <= from.position;
    const isDispatched = ir.control.structureOf(region).scopes === undefined;
    const isPaidOutside = this.#paidOutside.has(to);
    if (isBackward && !isPaidOutside) payIfDue(w);
    if (block.region !== region) this.#handlers.leave(block.region, region);
    if (resumeAt !== undefined) w.line(`r${this.#handlers.id(to.content as Region)}=${resumeAt.position};`);
    const id = this.#handlers.id(region);
    if (isDispatched) w.line(`q${id}=${to.position};continue D${id};`);
    else if (isBackward) continueLoop(w, `L${id}_${to.position}`, isPaidOutside);
    else w.line(`break B${id}_${to.position};`);
  }
}

export function emitBody(frame: Frame): void {
  initializeForCall(frame);
  new BodyEmitter(frame).emit();
}

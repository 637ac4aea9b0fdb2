import { opcodeNamed } from '../../cil/opcodes.ts';
import type { Body } from '../body-writer.ts';
import { Label } from '../code-encoder.ts';
import { resultCount } from '../max-stack.ts';
import { decodeBody } from './decode-body.ts';
import { type Emitter, emitterOf, type WriteCode } from './emitter.ts';
import { encodeBody } from './encode-body.ts';
import type { CodeNode, EditedCode, EditedHandler, EditedInstruction, GeneralMnemonic } from './instructions.ts';
import type { MethodEditor } from './member-editors.ts';
import type { TypeLike } from './shapes.ts';
import type { TypeUse } from './uses.ts';

/** A mnemonic, several, or a test. */
type InstructionMatch<Name extends GeneralMnemonic> =
  Name | readonly Name[] | ((instruction: EditedInstruction) => boolean);

type Rewrite<Name extends GeneralMnemonic> = (emit: Emitter, instruction: EditedInstruction<Name>) => unknown;

function isSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

function isPrefix(node: CodeNode | undefined): boolean {
  return node !== undefined && !(node instanceof Label) && opcodeNamed(node.mnemonic).flow === 'prefix';
}

/** The body of a method. Each list may be changed in place or replaced; what is in the lists cannot be changed. */
export class BodyEditor implements EditedCode {
  readonly method: MethodEditor;
  nodes: CodeNode[] = [];
  /** In any order, but for those of one try block. */
  handlers: EditedHandler[] = [];
  locals: TypeUse[] = [];
  initLocals = true;
  /** What the builder has. A body that was only looked at is not encoded again. */
  #stored: EditedCode | undefined;

  constructor(method: MethodEditor, body?: Body) {
    this.method = method;
    if (body === undefined) return;
    const code = decodeBody(method.module, body);
    for (const list of [code.nodes, code.handlers]) for (const item of list) Object.freeze(item);
    Object.assign(this, code);
    this.#stored = this.#snapshot();
  }

  /** `nodes` without the labels. */
  get instructions(): EditedInstruction[] {
    return this.nodes.filter((node): node is EditedInstruction => !(node instanceof Label));
  }

  /** Returns its number. It starts as zero. */
  newLocal(type: TypeLike): number {
    this.initLocals = true;
    return this.locals.push(this.method.module.type(type)) - 1;
  }

  append(write: WriteCode): this {
    write(emitterOf(this, this.nodes));
    return this;
  }

  /** The new code runs once, on entry: a jump to the old first instruction does not come back to it. */
  prepend(write: WriteCode): this {
    const first: CodeNode[] = [];
    write(emitterOf(this, first));
    this.nodes = first.concat(this.nodes);
    return this;
  }

  /** The new code runs whenever the method ends, by returning or by throwing. */
  addFinally(write: WriteCode): this {
    const { signature } = this.method;
    const result = resultCount(signature) === 0 ? undefined : this.newLocal(signature.returnType);
    const end = new Label();
    this.replace('ret', (emit) => (result === undefined ? emit : emit.stloc(result)).leave(end));
    const { nodes } = this;
    this.nodes = [];
    return this.append((emit) => {
      emit.tryFinally(() => nodes.map((node) => emit.node(node)), write).label(end);
      (result === undefined ? emit : emit.ldloc(result)).ret();
    });
  }

  /**
   * A jump to the instruction runs the new code too, and its prefixes stay with it.
   * Like the next two, it returns how many instructions matched.
   */
  insertBefore<Name extends GeneralMnemonic>(match: InstructionMatch<Name>, write: Rewrite<Name>): number {
    return this.#rewrite(match, (emit, instruction, whole) => {
      write(emit, instruction);
      for (const node of whole) emit.node(node);
    });
  }

  insertAfter<Name extends GeneralMnemonic>(match: InstructionMatch<Name>, write: Rewrite<Name>): number {
    return this.#rewrite(match, (emit, instruction, whole) => {
      for (const node of whole) emit.node(node);
      write(emit, instruction);
    });
  }

  /** Puts what `write` emits, which may be nothing, in the place of each instruction that matches and of its prefixes. */
  replace<Name extends GeneralMnemonic>(match: InstructionMatch<Name>, write: Rewrite<Name>): number {
    return this.#rewrite(match, (emit, instruction) => write(emit, instruction));
  }

  /** Hands the code to the builder if it has changed. `ModuleEditor.write` does this. */
  store(): void {
    const stored = this.#stored;
    const isStored =
      stored?.initLocals === this.initLocals &&
      (['nodes', 'handlers', 'locals'] as const).every((list) => isSame(stored[list], this[list]));
    if (isStored) return;
    this.method.module.builder.setBody(this.method.token, encodeBody(this.method, this));
    this.#stored = this.#snapshot();
  }

  #snapshot(): EditedCode {
    const { nodes, handlers, locals, initLocals } = this;
    return { nodes: [...nodes], handlers: [...handlers], locals: [...locals], initLocals };
  }

  #rewrite<Name extends GeneralMnemonic>(
    match: InstructionMatch<Name>,
    write: (emit: Emitter, instruction: EditedInstruction<Name>, withPrefixes: readonly CodeNode[]) => unknown,
  ): number {
    const names: readonly unknown[] = [match].flat();
    const nodes: CodeNode[] = [];
    const emit = emitterOf(this, nodes);
    let count = 0;
    for (const node of this.nodes) {
      if (node instanceof Label || !(typeof match === 'function' ? match(node) : names.includes(node.mnemonic))) {
        nodes.push(node);
        continue;
      }
      const whole: CodeNode[] = [node];
      while (isPrefix(nodes.at(-1))) whole.unshift(nodes.pop() as CodeNode);
      write(emit, node as EditedInstruction<Name>, whole);
      count++;
    }
    this.nodes = nodes;
    return count;
  }
}

import type { Code } from '../classfile/code.ts';
import { type AttributeItem, AttributeList } from './attribute-list.ts';
import {
  type CodeInstruction,
  type CodeNode,
  type Handler,
  type InstructionOf,
  Label,
  type Mnemonic,
  slotsEnd,
} from './code-nodes.ts';
import {
  type CodeTables,
  type CodeTypeAnnotation,
  decodeTables,
  encodeTables,
  type LineNumber,
  type Places,
  type Variable,
} from './code-tables.ts';
import { CodeDecoder } from './decode-code.ts';
import { type Emitter, emitterOf } from './emitter.ts';
import type { PoolBuilder } from './pool-builder.ts';

/** A mnemonic, several, or a test. */
type InstructionMatch<Name extends Mnemonic> = Name | readonly Name[] | ((instruction: CodeInstruction) => boolean);

type Rewrite<Name extends Mnemonic> = (emit: Emitter, instruction: InstructionOf<Name>) => unknown;

/** The body of a method. Every list here may be changed in place or replaced. */
export class CodeBuilder implements CodeTables {
  nodes: CodeNode[] = [];
  handlers: Handler[] = [];
  lineNumbers: LineNumber[] = [];
  variables: Variable[] = [];
  genericVariables: Variable[] = [];
  visibleTypeAnnotations: CodeTypeAnnotation[] = [];
  invisibleTypeAnnotations: CodeTypeAnnotation[] = [];
  characterRanges: CodeTables['characterRanges'] = [];
  /** For other attributes than the tables above and the frames. */
  readonly attributes: AttributeList;
  /** The code as it was read. */
  readonly source: Code | undefined;
  readonly #parameterSlots: () => number;
  readonly #tableSizes: ReadonlyMap<AttributeItem, number> = new Map();
  #freeSlot = 0;

  constructor(pool: PoolBuilder, parameterSlots: () => number, source?: Code) {
    this.attributes = new AttributeList(pool, 'code', source);
    this.source = source;
    this.#parameterSlots = parameterSlots;
    if (source === undefined) return;
    const decoder = new CodeDecoder(source, pool);
    this.#tableSizes = decodeTables(this, this.attributes.items, decoder);
    this.handlers = decoder.handlers;
    this.nodes = decoder.nodes();
  }

  /** `nodes` without the labels. */
  get instructions(): CodeInstruction[] {
    return this.nodes.filter((node): node is CodeInstruction => !(node instanceof Label));
  }

  /** How many slots the parameters, the instructions and the variable tables use. */
  get maxLocals(): number {
    let count = this.#parameterSlots();
    for (const node of this.nodes) if ('slot' in node) count = Math.max(count, slotsEnd(node));
    for (const { slot, type } of [...this.variables, ...this.genericVariables]) {
      count = Math.max(count, slot + (type === 'J' || type === 'D' ? 2 : 1));
    }
    return count;
  }

  /** A slot that nothing uses, for a value of this type. */
  newLocal(descriptor: string): number {
    const slot = Math.max(this.#freeSlot, this.maxLocals);
    this.#freeSlot = slot + (descriptor === 'J' || descriptor === 'D' ? 2 : 1);
    return slot;
  }

  append(write: (emit: Emitter) => unknown): this {
    write(emitterOf(this.nodes, this));
    return this;
  }

  /** The new code runs once, on entry: a jump to the old first instruction does not come back to it. */
  prepend(write: (emit: Emitter) => unknown): this {
    const first: CodeNode[] = [];
    write(emitterOf(first, this));
    this.nodes = first.concat(this.nodes);
    return this;
  }

  /** A jump to the instruction runs the new code too. Like the next two, it returns how many instructions matched. */
  insertBefore<Name extends Mnemonic>(match: InstructionMatch<Name>, write: Rewrite<Name>): number {
    return this.replace(match, (emit, instruction) => {
      write(emit, instruction);
      emit.add(instruction);
    });
  }

  insertAfter<Name extends Mnemonic>(match: InstructionMatch<Name>, write: Rewrite<Name>): number {
    return this.replace(match, (emit, instruction) => write(emit.add(instruction), instruction));
  }

  /** Puts what `write` emits, which may be nothing, in the place of each instruction that matches. */
  replace<Name extends Mnemonic>(match: InstructionMatch<Name>, write: Rewrite<Name>): number {
    const names: readonly unknown[] = [match].flat();
    const nodes: CodeNode[] = [];
    const emit = emitterOf(nodes, this);
    let count = 0;
    for (const node of this.nodes) {
      if (node instanceof Label || !(typeof match === 'function' ? match(node) : names.includes(node.mnemonic))) {
        nodes.push(node);
        continue;
      }
      write(emit, node as InstructionOf<Name>);
      count++;
    }
    this.nodes = nodes;
    return count;
  }

  /** All the attributes, with the tables at their new offsets. */
  attributesAt(places: Places): readonly AttributeItem[] {
    return encodeTables(this, this.attributes.items, this.#tableSizes, places);
  }
}

/* Turns the instructions of a Code attribute into nodes. */

import { addTo } from '../../binary/maps.ts';
import type { InstructionCursor } from '../bytecode/instruction-cursor.ts';
import { OPCODES } from '../bytecode/opcodes.ts';
import type { Code } from '../classfile/code.ts';
import { CodeMap } from '../flow/code-map.ts';
import { type CodeInstruction, type CodeNode, type Handler, Label } from './code-nodes.ts';
import type { ClassConstant } from './constants.ts';
import type { PoolBuilder } from './pool-builder.ts';

/** By opcode: the one spelling of all the forms of an instruction. */
const MNEMONICS = OPCODES.map(({ mnemonic, implicitLocal }) =>
  implicitLocal >= 0 ? mnemonic.slice(0, -2) : mnemonic.replace(/2?_w$/, ''),
);

export class CodeDecoder {
  readonly pool: PoolBuilder;
  readonly handlers: Handler[];
  readonly #map: CodeMap;
  readonly #instructions = new Map<number, CodeInstruction>();
  readonly #byOffset = new Map<number, Label>();
  /** By the offset of the instruction that they stand before. */
  readonly #labels = new Map<number, Label[]>();

  constructor(code: Code, pool: PoolBuilder) {
    this.pool = pool;
    this.#map = new CodeMap(code);
    for (const cursor = code.cursor(); cursor.next(); ) {
      this.#instructions.set(cursor.offset, this.#decode(cursor) as CodeInstruction);
    }
    this.handlers = this.#map.handlers.map((row) => ({
      start: this.labelAt(row.start_pc),
      end: this.labelAt(row.end_pc),
      target: this.labelAt(row.handler_pc),
      type: row.catch_type === 0 ? undefined : (pool.get(row.catch_type) as ClassConstant),
    }));
  }

  labelAt(offset: number): Label {
    let label = this.#byOffset.get(offset);
    if (label !== undefined) return label;
    let start = Math.min(offset, this.#map.code.length);
    while (!this.#map.isBoundary(start)) start--;
    label = new Label(offset - start);
    this.#byOffset.set(offset, label);
    addTo(this.#labels, start, label);
    return label;
  }

  /** The instruction that starts there, or else a label. */
  nodeAt(offset: number): CodeNode {
    return this.#instructions.get(offset) ?? this.labelAt(offset);
  }

  /** The instructions, with all the labels that have been asked for. */
  nodes(): CodeNode[] {
    const nodes: CodeNode[] = [];
    const addLabels = (offset: number): void => {
      const labels = this.#labels.get(offset);
      if (labels !== undefined) for (const label of labels) nodes.push(label);
    };
    this.#instructions.forEach((instruction, offset) => {
      addLabels(offset);
      nodes.push(instruction);
    });
    addLabels(this.#map.code.length);
    return nodes;
  }

  #target(cursor: InstructionCursor, offset: number): Label {
    return this.labelAt(this.#map.checkTarget(cursor, offset));
  }

  #decode(cursor: InstructionCursor): object {
    const { info, size } = cursor;
    const mnemonic = MNEMONICS[cursor.opcode];
    switch (info.operand) {
      case 'none':
        return info.implicitLocal < 0 ? { mnemonic } : { mnemonic, slot: info.implicitLocal };
      case 'byte':
      case 'short':
        return { mnemonic, value: cursor.value };
      case 'local':
        return { mnemonic, slot: cursor.local, leastSize: size };
      case 'increment':
        return { mnemonic, slot: cursor.local, amount: cursor.value, leastSize: size };
      case 'arrayType':
        return { mnemonic, elementType: cursor.arrayType };
      case 'branch':
      case 'longBranch':
        return { mnemonic, target: this.#target(cursor, cursor.target), leastSize: size };
      case 'tableSwitch':
      case 'lookupSwitch': {
        const cases = Array.from({ length: cursor.caseCount }, (_, position) => ({
          value: cursor.caseValue(position),
          target: this.#target(cursor, cursor.caseTarget(position)),
        }));
        return { mnemonic, cases, target: this.#target(cursor, cursor.target) };
      }
    }
    const constant = this.pool.get(cursor.poolIndex);
    if (mnemonic === 'ldc') return { mnemonic, constant, leastSize: size };
    if (info.operand === 'dimensions') return { mnemonic, type: constant, dimensions: cursor.value };
    if (constant.kind === 'InvokeDynamic') return { mnemonic, site: constant };
    return constant.kind === 'Class' ? { mnemonic, type: constant } : { mnemonic, member: constant };
  }
}

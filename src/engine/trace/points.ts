/** What is worked out once for each instruction and each method that a trace meets. */

import { cached } from '../../binary/maps.ts';
import { labelOf } from '../../dotnet/cil/instructions.ts';
import type { Step } from '../../dotnet/flow/steps.ts';
import type { Token } from '../../dotnet/metadata/token.ts';
import type { SourceDocument } from '../../dotnet/pdb/documents.ts';
import { shortestFloat } from '../../dotnet/signatures/constant.ts';
import { tokenText } from '../../dotnet/types/csharp/token-text.ts';
import { angleBrackets } from '../../dotnet/types/csharp/type-text.ts';
import { sourceLines } from '../../dotnet/types/source-lines.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';

export interface SourcePlace {
  readonly file: string;
  readonly line: number;
  /** The line itself, if the very file that was compiled lies beside the assembly. */
  readonly text: string | undefined;
}

/** Each is one object for all the steps that run it. */
export interface TracedInstruction {
  /** From 0, in the order of their first use. */
  readonly id: number;
  /** `Shop.Cart::Add` */
  readonly method: string;
  /** The same with its parameters. */
  readonly signature: string;
  /** The method's, in the module at `path`. */
  readonly token: number;
  readonly path: string;
  readonly offset: number;
  readonly opcode: string;
  /** In words: a variable's name, a member, a constant. */
  readonly operand: string | undefined;
  /** One sentence on what the opcode does. */
  readonly meaning: string;
  readonly source: SourcePlace | undefined;
}

/** One value of the stack that a hook is given. */
export interface StackPlace {
  readonly type: RuntimeType;
  /** Of its first slot. */
  readonly at: number;
}

/** An instruction at one of its hooks. */
export interface Point {
  /** From 0. */
  readonly id: number;
  /** `call` is any instruction that has a callee, and `return` a `ret` with a value. */
  readonly role: 'plain' | 'call' | 'throw' | 'return';
  readonly instruction: TracedInstruction;
  readonly step: Step;
  readonly places: readonly StackPlace[];
  /** The slots that hold references. */
  readonly references: readonly number[];
  readonly hasPointers: boolean;
}

const LONGEST_SOURCE_LINE = 200;

function roleOf({ signature, opcode, form, before }: Step): Point['role'] {
  if (signature !== undefined && form.family !== 'jmp') return 'call';
  if (opcode.flow === 'throw') return 'throw';
  return form.family === 'ret' && before?.depth === 1 ? 'return' : 'plain';
}

export class Points {
  readonly instructions: TracedInstruction[] = [];
  readonly #byStep = new Map<Step, TracedInstruction>();
  /** By the method's id. */
  readonly #variables: string[][] = [];
  readonly #lines = new Map<SourceDocument, string[]>();
  readonly #emptied = new Map<Step, Point>();
  #pointCount = 0;

  /** For an instruction that has thrown, which empties the stack. */
  emptied(method: RuntimeMethod, step: Step): Point {
    return cached(this.#emptied, step, () => this.pointOf(method, step, []));
  }

  pointOf(method: RuntimeMethod, step: Step, types: readonly RuntimeType[]): Point {
    let next = 0;
    const places = types.map((type) => {
      const at = next;
      next += type.shape.isPacked ? 1 : type.slots.length;
      return { type, at };
    });
    const references = places.filter(({ type }) => type.kind === 'object').map(({ at }) => at);
    const instruction = cached(this.#byStep, step, () => this.#instruction(method, step));
    const hasPointers = types.some(({ kind }) => kind === 'byref');
    return { id: this.#pointCount++, role: roleOf(step), instruction, step, places, references, hasPointers };
  }

  /** Arguments come first. A local with no name is called as ILAsm calls it. */
  variableName(method: RuntimeMethod, index: number): string {
    const names = this.#variables[method.id] ?? this.#namesOf(method);
    names[index] ??= `V_${index - method.closed.argumentTypes.length}`;
    return names[index];
  }

  #namesOf({ id, closed, definition, runtime }: RuntimeMethod): string[] {
    const parameters = definition?.parameters.map(({ name }, i) => name || `A_${i}`) ?? [];
    const names = closed.isStatic ? parameters : ['this', ...parameters];
    const locals = runtime.sites.pdbOf(closed.source.module)?.localNames(closed.source.token) ?? [];
    for (const [slot, name] of locals) names[closed.argumentTypes.length + slot] = name;
    this.#variables[id] = names;
    return names;
  }

  #instruction(method: RuntimeMethod, step: Step): TracedInstruction {
    const { owner, name, methodArguments, source } = method.closed;
    const instruction = {
      id: this.instructions.length,
      method: `${owner}::${name}${angleBrackets(methodArguments.map(String))}`,
      signature: `${method}`,
      token: source.token,
      path: source.module.path,
      offset: step.offset,
      opcode: step.opcode.mnemonic,
      operand: this.#operand(method, step),
      meaning: step.opcode.meaning,
      source: this.#source(method, step),
    };
    this.instructions.push(instruction);
    return instruction;
  }

  #operand(method: RuntimeMethod, { form, opcode, operand, int64, subject }: Step): string | undefined {
    if (/^(ld|st)arg/.test(form.family)) return this.variableName(method, operand);
    if (/^(ld|st)loc/.test(form.family)) return this.variableName(method, method.closed.argumentTypes.length + operand);
    switch (opcode.operand) {
      case 'none':
      case 'switch':
        return undefined;
      case 'target8':
      case 'target32':
        return labelOf(operand);
      case 'string':
      case 'signature':
        return tokenText(method.closed.source.module, operand as Token, 'short');
      default:
        return (
          subject?.toString('short') ??
          int64?.toString() ??
          shortestFloat(operand, opcode.operand === 'float32' ? 4 : 8)
        );
    }
  }

  #source({ closed, runtime }: RuntimeMethod, { offset }: Step): SourcePlace | undefined {
    const { module, token } = closed.source;
    const pdb = runtime.sites.pdbOf(module);
    const point = pdb?.lineAt(token, offset);
    if (pdb === undefined || point === undefined) return undefined;
    const document = pdb.document(point.document);
    const text = cached(this.#lines, document, () => sourceLines(module, document))[point.startLine - 1];
    return { file: document.name, line: point.startLine, text: text?.trim().slice(0, LONGEST_SOURCE_LINE) };
  }
}

/* Writing instructions by calling methods that are named after them. */
import { OPCODES, type Opcode } from '../bytecode/opcodes.ts';
import { Refers } from '../classfile/pool-tags.ts';
import {
  type ArrayType,
  type CallMnemonic,
  type CodeNode,
  type FieldMnemonic,
  type Handler,
  type JumpMnemonic,
  Label,
  type LocalMnemonic,
  type PlainMnemonic,
  type SwitchCase,
  type TypeMnemonic,
} from './code-nodes.ts';
import type { CodeTables } from './code-tables.ts';
import { asInt, type HandleConstant, type Literal, type Loadable, loadable } from './constants.ts';

type Methods<Names extends string, Operands extends unknown[]> = {
  readonly [Name in Names]: (...operands: Operands) => Emitter;
};

/** Each method adds to the code and returns the emitter. There is one for each mnemonic, and those of `Shorthands`. */
export interface Emitter
  extends Shorthands,
    Methods<PlainMnemonic, []>,
    Methods<'bipush' | 'sipush', [value: number]>,
    Methods<'ldc', [constant: Loadable | Literal]>,
    Methods<LocalMnemonic, [slot: number]>,
    Methods<'iinc', [slot: number, amount: number]>,
    Methods<JumpMnemonic, [target: Label]>,
    Methods<'tableswitch' | 'lookupswitch', [cases: readonly SwitchCase[], otherwise: Label]>,
    Methods<FieldMnemonic, [owner: string, name: string, descriptor: string]>,
    Methods<CallMnemonic, [owner: string, name: string, descriptor: string, isInterface?: boolean]>,
    Methods<
      'invokedynamic',
      [name: string, descriptor: string, bootstrap: HandleConstant, ...values: (Loadable | Literal)[]]
    >,
    Methods<TypeMnemonic, [className: string]>,
    Methods<'multianewarray', [arrayType: string, dimensions: number]>,
    Methods<'newarray', [elementType: ArrayType]> {}

type Target = CodeTables & { handlers: Handler[] };

class Shorthands {
  readonly #nodes: CodeNode[];
  readonly #code: Target;

  constructor(nodes: CodeNode[], code: Target) {
    this.#nodes = nodes;
    this.#code = code;
  }

  /** An instruction or a label as an object, which may come from another method or class. */
  add(node: CodeNode): this {
    this.#nodes.push(node);
    return this;
  }

  /** Places a label here. */
  label(label: Label): this {
    return this.add(label);
  }

  /** Pushes an int with the shortest instruction. */
  int(value: number): this {
    if (asInt(value) >= -1 && value <= 5) {
      return this.add({ mnemonic: `iconst_${value < 0 ? 'm1' : value}` as PlainMnemonic });
    }
    if (value !== (value << 16) >> 16) return this.add({ mnemonic: 'ldc', constant: loadable(value) });
    return this.add({ mnemonic: value === (value << 24) >> 24 ? 'bipush' : 'sipush', value });
  }

  /** A `tableswitch` if at least about half of its rows would be cases, and otherwise a `lookupswitch`. */
  switch(cases: readonly SwitchCase[], otherwise: Label): this {
    const values = cases.map(({ value }) => value).sort((a, b) => a - b);
    const isDense = values[values.length - 1] - values[0] <= 2 * values.length;
    return this.add({ mnemonic: isDense ? 'tableswitch' : 'lookupswitch', cases, target: otherwise });
  }

  /** Says that a source line starts here. */
  line(line: number): this {
    const start = new Label();
    this.#code.lineNumbers.push({ start, line });
    return this.add(start);
  }

  /** Adds a handler that is tried after those so far. Without a class it catches everything. */
  tryCatch(start: Label, end: Label, target: Label, className?: string): this {
    const type = className === undefined ? undefined : ({ kind: 'Class', name: className } as const);
    this.#code.handlers.push({ start, end, target, type });
    return this;
  }

  /** Names a local variable for debuggers. */
  variable(slot: number, name: string, descriptor: string, start: Label, end: Label): this {
    this.#code.variables.push({ slot, name, type: descriptor, start, end });
    return this;
  }
}

/** Makes the node for an instruction from the arguments of its method. */
function nodeMaker({ mnemonic, operand, refers }: Opcode): (...operands: never[]) => object {
  if (mnemonic === 'ldc') return (constant: Literal) => ({ mnemonic, constant: loadable(constant) });
  switch (operand) {
    case 'none':
      return () => ({ mnemonic });
    case 'byte':
    case 'short':
      return (value: number) => ({ mnemonic, value });
    case 'local':
      return (slot: number) => ({ mnemonic, slot });
    case 'increment':
      return (slot: number, amount: number) => ({ mnemonic, slot, amount });
    case 'branch':
      return (target: Label) => ({ mnemonic, target });
    case 'tableSwitch':
    case 'lookupSwitch':
      return (cases: SwitchCase[], target: Label) => ({ mnemonic, cases, target });
    case 'arrayType':
      return (elementType: ArrayType) => ({ mnemonic, elementType });
    case 'dimensions':
      return (name: string, dimensions: number) => ({ mnemonic, type: { kind: 'Class', name }, dimensions });
    case 'dynamicCall':
      return (name: string, descriptor: string, bootstrap: HandleConstant, ...values: Literal[]) => ({
        mnemonic,
        site: { kind: 'InvokeDynamic', name, descriptor, bootstrap, bootstrapArguments: values.map(loadable) },
      });
  }
  if (refers === Refers.Class) return (name: string) => ({ mnemonic, type: { kind: 'Class', name } });
  return (owner: string, name: string, descriptor: string, isInterface: boolean = operand === 'interfaceCall') => {
    const kind = refers === Refers.Fieldref ? 'Fieldref' : isInterface ? 'InterfaceMethodref' : 'Methodref';
    return { mnemonic, member: { kind, owner, name, descriptor } };
  };
}

/** The methods come from the opcode table, when the first emitter is made. */
function addInstructionMethods(): void {
  for (const opcode of OPCODES) {
    if (opcode.implicitLocal >= 0 || /^wide$|_w$/.test(opcode.mnemonic)) continue;
    const make = nodeMaker(opcode);
    Object.defineProperty(Shorthands.prototype, opcode.mnemonic, {
      value(this: Shorthands, ...operands: never[]): Shorthands {
        return this.add(make(...operands) as CodeNode);
      },
    });
  }
}

/** An emitter that appends to `nodes`, and adds handlers and debug rows to `code`. */
export function emitterOf(nodes: CodeNode[], code: Target): Emitter {
  if (!('nop' in Shorthands.prototype)) addInstructionMethods();
  return new Shorthands(nodes, code) as Emitter;
}

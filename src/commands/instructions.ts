import { type InstructionCursor, labelOf } from '../dotnet/cil/instructions.ts';
import { formatToken, NIL } from '../dotnet/metadata/token.ts';
import { tokenText } from '../dotnet/types/csharp/token-text.ts';
import type { MethodDefinition } from '../dotnet/types/method-definition.ts';
import type { Instruction } from '../jvm/bytecode/instruction.ts';
import { javaName } from '../jvm/classfile/java-text.ts';
import type { Method } from '../jvm/classfile/members.ts';
import type { DotnetModuleView } from '../workspace/dotnet-view.ts';
import type { Platform } from '../workspace/host.ts';
import type { Inputs, Module } from '../workspace/inputs.ts';
import { everything, overSelection } from '../workspace/selection.ts';
import type { Watcher } from '../workspace/watcher.ts';
import type { DisasmRequest } from './disasm.ts';
import { assemblyNotes, classNotes, type StackNote, type StackNotes } from './stack.ts';

/** It has the fields of a `StackNote` when the stack is asked for. */
export interface ListedInstruction extends Partial<StackNote> {
  readonly offset: number;
  readonly opcode: string;
  /** In words; absent when there is none. */
  readonly operand?: string;
  /** The metadata token or the pool index that the operand is. */
  readonly reference?: string | number;
  /** The offsets that it may jump to. For a JVM switch the default comes last. */
  readonly targets?: readonly number[];
  /** Where a source line starts. */
  readonly line?: number;
}

/** Ends are exclusive. */
export interface ListedHandler {
  readonly kind: string;
  readonly tryStart: number;
  readonly tryEnd: number;
  readonly handlerStart: number;
  /** A class file does not say where a handler ends. */
  readonly handlerEnd?: number;
  readonly filterStart?: number;
  readonly catchType: string | undefined;
}

export interface ListedCode {
  readonly size: number;
  readonly maxStack: number;
  readonly instructions: readonly ListedInstruction[];
  readonly handlers: readonly ListedHandler[];
}

export interface ListedMethod {
  readonly path: string;
  readonly platform: Platform;
  readonly type: string;
  readonly name: string;
  readonly declaration: string;
  /** `undefined` for an abstract, native or imported method. */
  readonly code: ListedCode | undefined;
}

type Operand = Pick<ListedInstruction, 'operand' | 'reference' | 'targets'>;

function cilOperand({ definition }: DotnetModuleView, cursor: InstructionCursor): Operand {
  const jump = (targets: number[]): Operand => ({ operand: targets.map(labelOf).join(', '), targets });
  switch (cursor.opcode.operand) {
    case 'none':
      return {};
    case 'target8':
    case 'target32':
      return jump([cursor.integer]);
    case 'switch':
      return jump(Array.from({ length: cursor.targetCount }, (_, i) => cursor.target(i)));
    case 'int64':
      return { operand: `${cursor.int64}` };
    case 'float32':
    case 'float64':
      return { operand: Object.is(cursor.float, -0) ? '-0' : `${cursor.float}` };
    case 'type':
    case 'method':
    case 'field':
    case 'token':
    case 'signature':
    case 'string':
      return { operand: tokenText(definition, cursor.token), reference: formatToken(cursor.token) };
    default:
      return { operand: `${cursor.integer}` };
  }
}

function cilCode(view: DotnetModuleView, { body, token }: MethodDefinition): ListedCode | undefined {
  if (body === undefined) return undefined;
  const points = view.pdb?.sequencePoints(token).filter(({ isHidden }) => !isHidden);
  const lines = new Map(points?.map(({ offset, startLine }) => [offset, { line: startLine }]));
  const instructions: ListedInstruction[] = [];
  for (const cursor = body.cursor(); cursor.next(); ) {
    const { offset } = cursor;
    instructions.push({ offset, opcode: cursor.opcode.mnemonic, ...cilOperand(view, cursor), ...lines.get(offset) });
  }
  const handlers = body
    .exceptionClauses()
    .map(({ kind, tryStart, tryEnd, handlerStart, handlerEnd, filterStart, catchType }) => ({
      kind,
      tryStart,
      tryEnd,
      handlerStart,
      handlerEnd,
      filterStart: kind === 'filter' ? filterStart : undefined,
      catchType: catchType === NIL ? undefined : tokenText(view.definition, catchType),
    }));
  return { size: body.codeSize, maxStack: body.maxStack, instructions, handlers };
}

function jvmOperand(
  { pool }: Method,
  { size, poolIndex, local, value, arrayType, target, cases }: Instruction,
): Operand {
  if (size === 1) return {};
  if (target === undefined) {
    const operand = [poolIndex && pool.text(poolIndex), local, value, arrayType]
      .filter((part) => part !== undefined)
      .join(', ');
    return poolIndex ? { operand, reference: poolIndex } : { operand };
  }
  if (cases === undefined) return { operand: `${target}`, targets: [target] };
  const operand = [...cases.map((each) => `${each.value}: ${each.target}`), `default: ${target}`].join(', ');
  return { operand, targets: [...cases.map((each) => each.target), target] };
}

function jvmCode(method: Method): ListedCode | undefined {
  const { code, pool } = method;
  if (code === undefined) return undefined;
  const lines = new Map(code.lineNumbers.map(({ start_pc, line_number }) => [start_pc, { line: line_number }]));
  const instructions = Array.from(code.instructions(), (instruction) => {
    const { offset, mnemonic } = instruction;
    return { offset, opcode: mnemonic, ...jvmOperand(method, instruction), ...lines.get(offset) };
  });
  const handlers = code.exceptionTable.map(({ start_pc, end_pc, handler_pc, catch_type }) => ({
    kind: catch_type ? 'catch' : 'any',
    tryStart: start_pc,
    tryEnd: end_pc,
    handlerStart: handler_pc,
    catchType: catch_type ? javaName(pool.className(catch_type)) : undefined,
  }));
  return { size: code.length, maxStack: code.maxStack, instructions, handlers };
}

/** `method` is the `definition` of one of the module's members. */
export function listedCode(module: Module, method: unknown): ListedCode | undefined {
  return module.platform === 'jvm' ? jvmCode(method as Method) : cilCode(module, method as MethodDefinition);
}

function withNotes(code: ListedCode, notes: StackNotes): ListedCode {
  return { ...code, instructions: code.instructions.map((listed) => ({ ...listed, ...notes.at(listed.offset) })) };
}

/** The disassembly as data, method by method, in one shape for both platforms. */
export function instructions(
  inputs: Inputs,
  request: DisasmRequest = {},
  watcher: Watcher = {},
): Iterable<ListedMethod> {
  return overSelection(inputs.inPassing(), request, watcher, function* (module, selected) {
    const { path, platform } = module;
    const notesOf = request.stack && (platform === 'jvm' ? classNotes(module) : assemblyNotes(inputs, module));
    for (const { type, methods } of selected ?? everything(module)) {
      for (const member of methods ?? type.members) {
        if (member.kind !== 'method') continue;
        const { name, declaration, definition } = member;
        const plain = listedCode(module, definition);
        const code = plain && notesOf ? withNotes(plain, notesOf(definition as Method & MethodDefinition)) : plain;
        yield { path, platform, type: type.name, name, declaration, code };
      }
    }
  });
}

import { Cursor } from '../../../binary/cursor.ts';
import { FormatError } from '../../../binary/errors.ts';
import { memoized } from '../../../binary/maps.ts';
import { WriteError } from '../../../binary/write-error.ts';
import { type InstructionCursor, labelOf } from '../../cil/instructions.ts';
import { NIL, rowOf, type Token } from '../../metadata/token.ts';
import { decodeUtf16 } from '../../pe/windows-types.ts';
import { type Body, cursorOver } from '../body-writer.ts';
import { formsOf, Label } from '../code-encoder.ts';
import type { CodeNode, EditedCode, EditedHandler, EditedInstruction } from './instructions.ts';
import type { ModuleEditor } from './module-editor.ts';
import type { TypeUse } from './uses.ts';

const MEMBER_TABLES: readonly string[] = ['Field', 'MethodDef', 'MemberRef', 'MethodSpec'];

function operandAt(module: ModuleEditor, cursor: InstructionCursor, labelAt: (offset: number) => Label): unknown {
  const { builder } = module;
  switch (cursor.opcode.operand) {
    case 'none':
      return formsOf(cursor.opcode).builtIn;
    case 'int64':
      return cursor.int64;
    case 'float32':
    case 'float64':
      return cursor.float;
    case 'target8':
    case 'target32':
      return labelAt(cursor.integer);
    case 'switch':
      return Array.from({ length: cursor.targetCount }, (_, i) => labelAt(cursor.target(i)));
    case 'string':
      return decodeUtf16(builder.heaps.userStrings.get(rowOf(cursor.token)));
    case 'signature':
      return builder.signatureOf(cursor.token);
    case 'type':
      return module.typeAt(cursor.token);
    case 'method':
    case 'field':
      return module.member(cursor.token);
    case 'token':
      return MEMBER_TABLES.includes(builder.tableOf(cursor.token).name)
        ? module.member(cursor.token)
        : module.typeAt(cursor.token);
    default:
      return cursor.integer;
  }
}

function localsOf(module: ModuleEditor, token: Token): TypeUse[] {
  const signature = token === NIL ? undefined : module.builder.signatureOf(token);
  if (signature === undefined || signature.kind === 'locals')
    return signature?.types.map((type) => module.type(type)) ?? [];
  throw new WriteError(`expected the types of its locals, found a signature of kind ${signature.kind}`);
}

export function decodeBody(module: ModuleEditor, body: Body): EditedCode {
  const { code } = body;
  const labels = new Map<number, Label>();
  const labelAt = memoized((_: number) => new Label(), labels);

  const instructions: [offset: number, instruction?: EditedInstruction][] = [];
  try {
    for (const cursor = cursorOver(code); cursor.next(); ) {
      const { opcode, offset, operandPosition } = cursor;
      const instruction = { mnemonic: formsOf(opcode).general.mnemonic, operand: operandAt(module, cursor, labelAt) };
      const input = Number.isNaN(instruction.operand) ? new Cursor(code, operandPosition) : undefined;
      const bits = input && (opcode.operand === 'float32' ? BigInt(input.u32le()) : input.u64le());
      instructions.push([offset, (input ? { ...instruction, bits } : instruction) as EditedInstruction]);
    }
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new WriteError(error.problem, labelOf(error.offset));
  }
  const handlers = body.clauses.map(
    ({ kind, catchType, ...clause }): EditedHandler => ({
      kind,
      tryStart: labelAt(clause.tryStart),
      tryEnd: labelAt(clause.tryEnd),
      handlerStart: labelAt(clause.handlerStart),
      handlerEnd: labelAt(clause.handlerEnd),
      ...(kind === 'catch' && { catchType: module.typeAt(catchType) }),
      ...(kind === 'filter' && { filterStart: labelAt(clause.filterStart) }),
    }),
  );

  const nodes: CodeNode[] = [];
  instructions.push([code.length]);
  for (const [offset, instruction] of instructions) {
    const label = labels.get(offset);
    if (label !== undefined) nodes.push(label);
    if (instruction !== undefined) nodes.push(instruction);
    labels.delete(offset);
  }
  for (const offset of labels.keys())
    throw new WriteError(`a branch or a handler leads to ${labelOf(offset)}, where no instruction starts`);
  return { nodes, handlers, locals: localsOf(module, body.localSignature), initLocals: body.initLocals };
}

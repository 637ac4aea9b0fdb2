import { checkFits, WriteError } from '../../../binary/write-error.ts';
import { type Opcode, opcodeNamed } from '../../cil/opcodes.ts';
import { NIL } from '../../metadata/token.ts';
import type { MethodSignature } from '../../signatures/type-signature.ts';
import type { Body } from '../body-writer.ts';
import { type CodeInstruction, type CodeItem, encodeCode, type Handler, Label } from '../code-encoder.ts';
import { argumentCount, maxStackOf, resultsOf } from '../max-stack.ts';
import { encodeSignature } from '../signature-writer.ts';
import type { CodeNode, EditedCode, EditedHandler, EditedInstruction } from './instructions.ts';
import type { MethodEditor } from './member-editors.ts';
import { own } from './shapes.ts';
import type { MemberUse } from './uses.ts';

/** ECMA-335 II.23.2.6 */
const MOST_LOCALS = 0xfffe;

/** Code that is put between a call and its `ret` makes it an ordinary call. */
function withoutBrokenTailCalls(nodes: readonly CodeNode[]): CodeNode[] {
  const instructions = nodes.filter((node): node is EditedInstruction => !(node instanceof Label));
  let index = -1;
  return nodes.filter((node) => {
    if (node instanceof Label) return true;
    index++;
    if (node.mnemonic !== 'tail.') return true;
    const call = index + (instructions[index + 1]?.mnemonic === 'constrained.' ? 2 : 1);
    return instructions[call + 1]?.mnemonic === 'ret';
  });
}

/** A statement that is inside a block of another has only smaller blocks than that one. */
function innermostFirst(handlers: readonly EditedHandler[], nodes: readonly CodeNode[]): EditedHandler[] {
  const places = new Map<Label | undefined, number>();
  let count = 0;
  for (const node of nodes) {
    if (node instanceof Label) places.set(node, count);
    else count++;
  }
  const at = (label: Label | undefined): number => places.get(label) ?? 0;
  const tryOf = ({ tryStart, tryEnd }: EditedHandler): string => `${at(tryStart)} ${at(tryEnd)}`;
  const largest = new Map<string, number>();
  for (const handler of handlers) {
    const { tryStart, tryEnd, handlerStart, handlerEnd, filterStart } = handler;
    const sizes = [at(tryEnd) - at(tryStart), at(handlerEnd) - at(filterStart ?? handlerStart)];
    largest.set(tryOf(handler), Math.max(largest.get(tryOf(handler)) ?? 0, ...sizes));
  }
  const sizeOf = (handler: EditedHandler): number => largest.get(tryOf(handler)) as number;
  return handlers.toSorted((a, b) => sizeOf(a) - sizeOf(b) || at(a.tryStart) - at(b.tryStart));
}

function operandOf(
  method: MethodEditor,
  counts: { readonly locals: number; readonly arguments: number },
  opcode: Opcode,
  instruction: EditedInstruction,
): CodeInstruction['operand'] {
  const { module } = method;
  const { operand, bits } = instruction;
  switch (opcode.operand) {
    case 'string':
      if (typeof operand !== 'string')
        throw new WriteError(`expected a string, found ${String(operand)}`, opcode.mnemonic);
      return module.builder.userString(operand);
    case 'signature':
      return module.builder.tables.StandAloneSig.intern({ Signature: encodeSignature(operand as MethodSignature) });
    case 'type':
    case 'method':
    case 'field':
    case 'token':
      return own(module, operand as MemberUse).token;
    case 'local16':
    case 'argument16': {
      const what = opcode.operand === 'local16' ? 'locals' : 'arguments';
      if ((operand as number) >= counts[what]) {
        throw new WriteError(`the method has ${counts[what]} ${what}`, `${opcode.mnemonic} ${operand}`);
      }
      return operand as number;
    }
    default:
      return Number.isNaN(operand) ? (bits ?? Number.NaN) : (operand as CodeInstruction['operand']);
  }
}

export function encodeBody(method: MethodEditor, edited: EditedCode): Body {
  const { module } = method;
  const { builder } = module;
  const nodes = withoutBrokenTailCalls(edited.nodes);
  const counts = { locals: edited.locals.length, arguments: argumentCount(method.signature) };
  const items = nodes.map((node): CodeItem => {
    if (node instanceof Label) return node;
    const opcode = opcodeNamed(node.mnemonic as string);
    if (opcode === undefined) throw new WriteError(`expected a mnemonic, found ${node.mnemonic}`);
    return { opcode, operand: operandOf(method, counts, opcode, node) };
  });
  const handlers = innermostFirst(edited.handlers, nodes).map(
    (handler): Handler => ({ ...handler, catchType: handler.catchType && own(module, handler.catchType).token }),
  );
  const { code, clauses } = encodeCode(items, handlers, 'shortest');
  checkFits(edited.locals.length, MOST_LOCALS, 'locals in a method');
  const types = edited.locals.map((type) => own(module, type).signature);
  const hasMemory = types.length > 0 || nodes.some((node) => 'mnemonic' in node && node.mnemonic === 'localloc');
  return {
    code,
    clauses,
    maxStack: maxStackOf(builder, code, clauses, resultsOf(method.implFlags, method.signature)),
    initLocals: edited.initLocals && hasMemory,
    localSignature:
      types.length === 0
        ? NIL
        : builder.tables.StandAloneSig.intern({ Signature: encodeSignature({ kind: 'locals', types }) }),
  };
}

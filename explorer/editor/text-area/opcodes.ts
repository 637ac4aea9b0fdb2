/** Completion and explanation, from the opcode table. */
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
} from '@codemirror/autocomplete';
import type { EditorState } from '@codemirror/state';
import { type EditorView, hoverTooltip, keymap, type Tooltip } from '@codemirror/view';
import type { IlToken } from '../../../src/dotnet/assembler/text/highlight.ts';
import { OPCODES, type Opcode, opcodeNamed } from '../../../src/dotnet/cil/opcodes.ts';
import { tokensIn } from './tokens.ts';

/** `array, index → value` */
export function stackText({ stack }: Opcode): string {
  const sides = stack.split('>').map((side) => side.trim().replaceAll('*', '').split(/\s+/).join(', '));
  return sides.join('') === '' ? '' : sides.join(' → ').trim();
}

const COMPLETIONS: readonly Completion[] = OPCODES.map((opcode) => ({
  label: opcode.mnemonic,
  apply: opcode.operand === 'none' ? undefined : `${opcode.mnemonic} `,
  detail: stackText(opcode),
  info: opcode.meaning,
}));

/** What may stand on a line before an instruction: labels, braces and prefixes. */
const BEFORE_INSTRUCTION = /^\s*(?:(?:[\w$]+:|[{}]|[a-z]+\.\s)\s*)*$/;

function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const from = context.matchBefore(/[a-z][\w.]*/)?.from ?? (explicit ? pos : undefined);
  if (from === undefined || !BEFORE_INSTRUCTION.test(state.sliceDoc(state.doc.lineAt(pos).from, from))) return null;
  if (tokensIn(state, pos).some(({ kind }) => kind === 'comment')) return null;
  return { from, options: COMPLETIONS, validFor: /^[\w.]*$/ };
}

function opcodeOf(state: EditorState, { kind, from, to }: IlToken): Opcode | undefined {
  return kind === 'instruction' ? opcodeNamed(state.sliceDoc(from, to)) : undefined;
}

/** The last that starts before the cursor on its line, or else the line's first. */
export function opcodeAtCursor(state: EditorState): Opcode | undefined {
  const { head } = state.selection.main;
  const { from, to } = state.doc.lineAt(head);
  const onLine = tokensIn(state, from, to).filter(({ kind }) => kind === 'instruction');
  const token = onLine.findLast((each) => each.from <= head) ?? onLine.at(0);
  return token && opcodeOf(state, token);
}

function explain({ state }: EditorView, position: number): Tooltip | null {
  const [token] = tokensIn(state, position).filter(({ kind }) => kind === 'instruction');
  const opcode = token && opcodeOf(state, token);
  if (opcode === undefined) return null;
  const dom = Object.assign(document.createElement('div'), { className: 'il-meaning', textContent: opcode.meaning });
  return { pos: token.from, end: token.to, above: true, create: () => ({ dom }) };
}

function acceptFirst(view: EditorView): boolean {
  return acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
}

export const opcodeHelp = [
  // Nothing is chosen at first, so that Enter after `ldc.i4.1` ends the line.
  autocompletion({ override: [complete], selectOnOpen: false, icons: false, interactionDelay: 0 }),
  keymap.of([{ key: 'Tab', run: acceptFirst }]),
  hoverTooltip(explain),
];

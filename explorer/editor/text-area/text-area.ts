/** CodeMirror, set up for IL. */
import { defaultKeymap, history, historyField, historyKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { nextDiagnostic, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import type { Opcode } from '../../../src/dotnet/cil/opcodes.ts';
import type { Problem } from '../../analysis/requests/editor.ts';
import { LONGEST_TEXT } from '../link.ts';
import { currentInstruction, markInstruction, type Range } from './current-instruction.ts';
import { opcodeAtCursor, opcodeHelp } from './opcodes.ts';
import { theme } from './theme.ts';
import { colouring } from './tokens.ts';

interface TextEvents {
  onChange(before: string, text: string): void;
  /** For a change that was refused. */
  onTooLong(): void;
  onCursor(opcode: Opcode | undefined): void;
  onRunTo(line: Range): void;
  onLeave(): void;
}

const KEPT_FIELDS = { history: historyField };
/** Of the last text area, so that the cursor and Undo outlast a look at another view. */
let leftState: { readonly doc: string } | undefined;

/** Left to itself, Chromium keeps the colour of the old text in a style attribute, which the page's policy refuses. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
  return true;
}

function extensions(events: TextEvents): Extension {
  function runTo({ state }: EditorView, position: number): boolean {
    events.onRunTo(state.doc.lineAt(position));
    return true;
  }
  function leave(): boolean {
    events.onLeave();
    return true;
  }
  return [
    lineNumbers({ domEventHandlers: { click: (view, line) => runTo(view, line.from) } }),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    bracketMatching(),
    history(),
    colouring,
    opcodeHelp,
    currentInstruction,
    theme,
    keymap.of([
      ...['Mod-Enter', 'Ctrl-Enter'].map((key) => ({
        key,
        run: (view: EditorView) => runTo(view, view.state.selection.main.head),
      })),
      { key: 'F8', run: nextDiagnostic },
      { key: 'Escape', run: leave },
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.contentAttributes.of({ 'aria-label': 'IL text' }),
    EditorView.domEventHandlers({
      beforeinput: typeOverSelection,
      // A dropped file is for the page to open.
      drop: ({ dataTransfer }) => dataTransfer?.types.includes('Files'),
    }),
    EditorState.languageData.of(() => [{ commentTokens: { line: '//' } }]),
    EditorState.changeFilter.of(({ newDoc, startState }) => {
      const fits = newDoc.length <= Math.max(LONGEST_TEXT, startState.doc.length);
      if (!fits) events.onTooLong();
      return fits;
    }),
    EditorView.updateListener.of(({ docChanged, selectionSet, startState, state }) => {
      if (docChanged) events.onChange(startState.doc.toString(), state.doc.toString());
      if (docChanged || selectionSet) events.onCursor(opcodeAtCursor(state));
    }),
  ];
}

export class TextArea {
  readonly #view: EditorView;

  constructor(host: HTMLElement, text: string, events: TextEvents) {
    const config = { extensions: extensions(events) };
    const state =
      leftState?.doc === text
        ? EditorState.fromJSON(leftState, config, KEPT_FIELDS)
        : EditorState.create({ ...config, doc: text });
    // In a document CodeMirror adds a style element, which the page's policy refuses. A shadow root adopts its styles.
    const root = host.attachShadow({ mode: 'open' });
    this.#view = new EditorView({ state, root, parent: root });
    // From outside the root, the page's shortcuts cannot see that this is typing.
    host.addEventListener('keydown', (event) => event.stopPropagation());
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  showProblems(problems: readonly Problem[]): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, problems));
  }

  /** It is brought into view, unless that would move the text from under the user's typing. */
  markInstruction(range: Range | undefined): void {
    const scroll = range && !this.#view.hasFocus ? [EditorView.scrollIntoView(range.from, { yMargin: 66 })] : [];
    this.#view.dispatch({ effects: [markInstruction.of(range), ...scroll] });
  }

  goTo(position: number): void {
    const anchor = Math.min(position, this.#view.state.doc.length);
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
  }

  destroy(): void {
    leftState = this.#view.state.toJSON(KEPT_FIELDS);
    this.#view.destroy();
  }
}

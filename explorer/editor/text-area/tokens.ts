/** Colours, by the assembler's own scanner. */
import { type EditorState, StateField } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import { firstIndexWhere } from '../../../src/binary/search.ts';
import { type IlToken, ilTokens } from '../../../src/dotnet/assembler/text/highlight.ts';

const tokens = StateField.define<readonly IlToken[]>({
  create: ({ doc }) => [...ilTokens(doc.toString())],
  update: (last, { docChanged, newDoc }) => (docChanged ? [...ilTokens(newDoc.toString())] : last),
});

/** Those that lie in a range or touch it. */
export function tokensIn(state: EditorState, from: number, to = from): IlToken[] {
  const all = state.field(tokens);
  return all.slice(
    firstIndexWhere(all.length, (i) => all[i].to >= from),
    firstIndexWhere(all.length, (i) => all[i].from > to),
  );
}

export const colouring = [
  tokens,
  EditorView.decorations.of(({ state, viewport }) =>
    Decoration.set(
      tokensIn(state, viewport.from, viewport.to).map(({ kind, from, to }) =>
        Decoration.mark({ class: `il-${kind}` }).range(from, to),
      ),
    ),
  ),
];

/** The mark on the instruction that the stepper is at. */
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

export interface Range {
  readonly from: number;
  readonly to: number;
}

export const markInstruction = StateEffect.define<Range | undefined>();

export const currentInstruction = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const effect = effects.find((each) => each.is(markInstruction));
    if (effect === undefined) return marks.map(changes);
    if (effect.value === undefined) return Decoration.none;
    const { from, to } = effect.value;
    const line = Decoration.line({ class: 'il-current-line' }).range(newDoc.lineAt(from).from);
    // The `ret` that a bare body is given has no text.
    return Decoration.set(from < to ? [line, Decoration.mark({ class: 'il-current' }).range(from, to)] : line, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

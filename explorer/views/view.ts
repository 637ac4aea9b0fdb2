import type { JSX } from 'preact';
import type { Subject } from '../analysis/requests/tree.ts';

export interface ViewProps {
  readonly subject: Subject;
}

export interface View {
  /** The value of `view` in a link, so it never changes. */
  readonly id: string;
  readonly title: string;
  /** Why it has nothing to show for a selection, as a sentence that says what to pick instead. */
  obstacle?(subject: Subject): string | undefined;
  /** It starts afresh for each selection. */
  Component(props: ViewProps): JSX.Element;
}

export const ONLY_BYTES = 'This file could not be opened. Only its bytes can be shown.';

export function needsOneFile({ level }: Subject): string | undefined {
  return level === 'files' ? 'Pick an assembly or a class in the tree.' : undefined;
}

export function needsCode({ format }: Subject): string | undefined {
  if (format === 'pdb') return 'A PDB has no code. Open it together with its assembly.';
  return format === 'unknown' ? ONLY_BYTES : undefined;
}

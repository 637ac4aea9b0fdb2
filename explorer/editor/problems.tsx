/** What stands under the text. */
import type { JSX } from 'preact';
import type { Opcode } from '../../src/dotnet/cil/opcodes.ts';
import type { Problem } from '../analysis/requests/editor.ts';
import { stackText } from './text-area/opcodes.ts';

/** The assembler stops at as many. */
const MOST_LISTED = 100;

interface ProblemsProps {
  readonly problems: readonly Problem[];
  readonly onPick: (problem: Problem) => void;
}

export function Problems({ problems, onPick }: ProblemsProps): JSX.Element {
  return (
    <ul class="problems" aria-label="Problems" aria-live="polite">
      {problems.slice(0, MOST_LISTED).map((problem, i) => (
        <li key={i}>
          <button type="button" class={`is-${problem.severity}`} onClick={() => onPick(problem)}>
            <b>
              {problem.severity === 'error' ? 'Error' : 'Warning'}, line {problem.line}
            </b>
            <span>{problem.message}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function OpcodeStrip({ opcode }: { opcode: Opcode | undefined }): JSX.Element {
  return (
    <footer class="strip">
      {opcode === undefined ? (
        <span class="strip-text muted">
          Click a line number, or press Ctrl+Enter, to run to a line. Tab completes an instruction, and Esc goes to the
          stepper.
        </span>
      ) : (
        <>
          <code class="code-opcode">{opcode.mnemonic}</code>
          <span class="strip-text">
            {opcode.meaning} <span class="muted stack-effect">{stackText(opcode)}</span>
          </span>
        </>
      )}
    </footer>
  );
}

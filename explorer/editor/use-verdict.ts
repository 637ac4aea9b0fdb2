import { useEffect, useState } from 'preact/hooks';
import type { Built, Problem } from '../analysis/requests/editor.ts';
import { useWorkers } from '../ui/context.ts';
import type { Failure } from '../workers/protocol.ts';
import { programFiles } from './program-files.ts';

/** The pause in typing after which the text is checked, so that half a word is no error. */
const PAUSE_MS = 250;

interface Verdict {
  readonly text: string;
  readonly problems: readonly Problem[];
  readonly failure?: Failure;
  /** The last text that assembled. The stepper keeps it while the user is in the middle of a change. */
  readonly good?: { readonly text: string; readonly built: Built };
}

/** Checks the text at each pause, and hands the stepper whatever assembles. */
export function useVerdict(text: string): Verdict | undefined {
  const { analysis, stepper, attempt, retry } = useWorkers();
  const [verdict, setVerdict] = useState<Verdict>();
  useEffect(() => {
    if (verdict?.text === text && verdict.failure === undefined) return;
    let withdraw: (() => void) | undefined;
    function check(): void {
      withdraw = analysis.ask('editor.check', { text }, ({ answer, failure }) => {
        const built = answer?.built;
        setVerdict({ text, failure, problems: answer?.problems ?? [], good: built ? { text, built } : verdict?.good });
        if (built === undefined) return;
        stepper.open(programFiles(built));
        // The stepper's questions stay the same, and their answers do not.
        retry();
      });
    }
    const timer = setTimeout(check, verdict === undefined ? 0 : PAUSE_MS);
    return () => {
      clearTimeout(timer);
      withdraw?.();
    };
  }, [text, attempt]);
  return verdict;
}

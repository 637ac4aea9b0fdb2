import { useEffect, useMemo, useState } from 'preact/hooks';
import type { FileSet } from '../files/file-set.ts';
import { analysisOf, stepperOf } from '../workers/start.ts';
import type { Workers } from './context.ts';

/** They last as long as the component. */
export function useWorkersFor(files: FileSet): Workers {
  const [attempt, setAttempt] = useState(0);
  const [remotes] = useState(() => ({ analysis: analysisOf(files), stepper: stepperOf(files) }));
  useEffect(
    () => () => {
      remotes.analysis.stop();
      remotes.stepper.stop();
    },
    [],
  );
  return useMemo(() => ({ ...remotes, attempt, retry: () => setAttempt((last) => last + 1) }), [attempt]);
}

import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { useWorkers } from '../ui/context.ts';
import type { Progress } from '../workers/protocol.ts';
import type { Remote, RequestTypes } from '../workers/remote.ts';

/** What a worker is busy with, and the way to end it. It fades in only if the work lasts. */
function Activity<Types extends RequestTypes>({ remote }: { remote: Remote<Types> }): JSX.Element | null {
  const [progress, setProgress] = useState<Progress>();
  useLayoutEffect(() => {
    remote.onActivity = setProgress;
  }, [remote]);
  if (progress === undefined) return null;
  return (
    <div class="activity" role="status">
      <span>{progress.text}…</span>
      {progress.fraction === undefined ? (
        <progress key="unknown" />
      ) : (
        <progress key="known" value={progress.fraction} />
      )}
      <button type="button" onClick={() => remote.stop()}>
        Cancel
      </button>
    </div>
  );
}

export function Activities(): JSX.Element {
  const { analysis, stepper } = useWorkers();
  return (
    <div class="activities">
      <Activity remote={analysis} />
      <Activity remote={stepper} />
    </div>
  );
}

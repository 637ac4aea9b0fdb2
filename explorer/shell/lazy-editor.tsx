import type { FunctionComponent, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Empty, Loading } from '../ui/states.tsx';
import { TopBar } from './top-bar.tsx';

let Loaded: FunctionComponent | undefined;

/** The editor is several times the size of all the rest, so the first screen does without it. */
export function LazyEditor(): JSX.Element {
  const [state, setState] = useState<'ready' | 'failed'>();
  useEffect(() => {
    import('../editor/editor.tsx').then(
      ({ Editor }) => {
        Loaded = Editor;
        setState('ready');
      },
      () => setState('failed'),
    );
  }, []);
  if (Loaded !== undefined) return <Loaded />;
  return (
    <>
      <TopBar />
      <main class="page">
        {state === 'failed' ? <Empty title="The editor could not be fetched">Reload the page.</Empty> : <Loading />}
      </main>
    </>
  );
}

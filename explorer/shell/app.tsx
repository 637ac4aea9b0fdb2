import './shell.css';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { FileSet, GivenFile } from '../files/file-set.ts';
import { keep, loadFiles } from '../files/load.ts';
import { filesOf, LINK_VERSION, type Place } from '../place.ts';
import { PlaceContext } from '../ui/context.ts';
import { go, Link, useAddress } from '../ui/navigation.tsx';
import { Empty, Loading } from '../ui/states.tsx';
import { DropZone, FilePicker } from './file-input.tsx';
import { Home } from './home.tsx';
import { LazyEditor } from './lazy-editor.tsx';
import { TopBar } from './top-bar.tsx';
import { Workbench } from './workbench.tsx';

interface Loaded {
  readonly key: string;
  readonly files?: FileSet;
  readonly problem?: string;
}

function useFiles(place: Place, attempt: number): Loaded | undefined {
  const key = JSON.stringify([filesOf(place), attempt]);
  const [loaded, setLoaded] = useState<Loaded>();
  useEffect(() => {
    let isWanted = true;
    loadFiles(place).then(
      (files) => isWanted && setLoaded({ key, files }),
      (error: Error) => isWanted && setLoaded({ key, problem: error.message }),
    );
    return () => {
      isWanted = false;
    };
  }, [key]);
  return loaded?.key === key ? loaded : undefined;
}

export function App(): JSX.Element {
  const place = useAddress();
  const [attempt, setAttempt] = useState(0);
  const [refs, setRefs] = useState<readonly GivenFile[]>([]);
  const isEditing = place.view === 'editor';
  const loaded = useFiles(isEditing ? {} : place, attempt);
  const files = useMemo(() => loaded?.files && { ...loaded.files, refs }, [loaded, refs]);
  const isHome = Object.keys(filesOf(place)).length === 0;
  const isNewer = Number(place.v) > LINK_VERSION;
  const isWaitingForFiles =
    !isHome && !isEditing && loaded !== undefined && files === undefined && loaded.problem === undefined;

  function open(given: readonly GivenFile[]): void {
    if (given.length === 0) return;
    if (given.length === 1 && /\.il$/i.test(given[0].path)) go({ files: keep(given), view: 'editor' });
    else if (!isWaitingForFiles) go({ files: keep(given) });
    else {
      keep(given, place.files);
      setAttempt(attempt + 1);
    }
  }

  function addRefs(given: readonly GivenFile[]): void {
    setRefs([...refs, ...given]);
  }

  function standIn(): JSX.Element {
    if (isNewer) return <Empty title="This link is from a later release">Update Bytelens to open it.</Empty>;
    if (isHome) return <Home onOpen={open} />;
    if (loaded === undefined) return <Loading />;
    if (loaded.problem !== undefined && place.il !== undefined) {
      return (
        <Empty title="There is no assembly to show">
          {loaded.problem} <Link to={{ view: 'editor' }}>Go to the editor</Link>
        </Empty>
      );
    }
    if (loaded.problem !== undefined) return <Empty title="The files could not be opened">{loaded.problem}</Empty>;
    return (
      <Empty title="This link points into files on your machine">
        Files stay in the tab that opened them. Drop {place.file?.split('!/')[0] ?? 'them'} here, and the link opens
        where it was.
        <FilePicker label="Choose files…" onFiles={open} />
      </Empty>
    );
  }

  return (
    <PlaceContext.Provider value={place}>
      <DropZone onFiles={open} />
      {isEditing && !isNewer ? (
        <LazyEditor />
      ) : files === undefined || isNewer ? (
        <>
          <TopBar />
          <main class="page">{standIn()}</main>
        </>
      ) : (
        <Workbench key={`${loaded?.key} ${refs.length}`} files={files} onOpen={open} onAddRefs={addRefs} />
      )}
    </PlaceContext.Provider>
  );
}

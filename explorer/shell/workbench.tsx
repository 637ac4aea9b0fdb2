import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { FileSet } from '../files/file-set.ts';
import { lessonNamed } from '../lessons.ts';
import { usePlace, WorkersContext } from '../ui/context.ts';
import { Icon } from '../ui/icons.tsx';
import { useKeys } from '../ui/keys.ts';
import { useWorkersFor } from '../ui/use-workers.ts';
import { Activities } from './activity.tsx';
import { FilePicker, type OnFiles } from './file-input.tsx';
import { LessonBar } from './lesson-bar.tsx';
import { Sidebar } from './sidebar.tsx';
import { Stage } from './stage.tsx';
import { TopBar } from './top-bar.tsx';

/** Where the tree lies over the view, as shell.css has it. */
const DRAWER = matchMedia('(width < 1000px)');

interface WorkbenchProps {
  readonly files: FileSet;
  readonly onOpen: OnFiles;
  readonly onAddRefs: OnFiles;
}

/** The screen for one set of open files. */
export function Workbench({ files, onOpen, onAddRefs }: WorkbenchProps): JSX.Element {
  const workers = useWorkersFor(files);
  const place = usePlace();
  const lesson = lessonNamed(place.lesson);
  const search = useRef<HTMLInputElement>(null);
  // The stepper's lessons have one method to show, and need the room.
  const [hasSidebar, setHasSidebar] = useState(!DRAWER.matches && lesson?.points[0].place.view !== 'stepper');
  useEffect(() => {
    if (DRAWER.matches && place.member !== undefined) setHasSidebar(false);
  }, [place.member, place.type, place.file]);
  useKeys({
    '/': () => {
      setHasSidebar(true);
      if (search.current === null) requestAnimationFrame(() => search.current?.select());
      else search.current.select();
    },
  });

  const toggle = (
    <button
      type="button"
      class="quiet"
      title="Show or hide the tree"
      aria-label="Tree"
      aria-expanded={hasSidebar}
      onClick={() => setHasSidebar(!hasSidebar)}
    >
      <Icon name="sidebar" />
      <span class="drawer-name">Tree</span>
    </button>
  );
  return (
    <WorkersContext.Provider value={workers}>
      <Activities />
      <TopBar before={toggle}>
        <FilePicker label="Open…" class="quiet" onFiles={onOpen} />
      </TopBar>
      <div class="workbench">
        {hasSidebar && <Sidebar search={search} onAddRefs={onAddRefs} />}
        <main onPointerDown={() => DRAWER.matches && setHasSidebar(false)}>
          {lesson && <LessonBar lesson={lesson} />}
          <Stage />
        </main>
      </div>
    </WorkersContext.Provider>
  );
}

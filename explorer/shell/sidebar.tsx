import type { JSX, RefObject } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../src/binary/text.ts';
import { selectionOf } from '../place.ts';
import { usePages } from '../ui/answers.ts';
import { usePlace, useWorkers } from '../ui/context.ts';
import { KindIcon } from '../ui/icons.tsx';
import { go, within } from '../ui/navigation.tsx';
import { Empty } from '../ui/states.tsx';
import { Tree } from '../ui/tree.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { FilePicker, type OnFiles } from './file-input.tsx';

const TREE = { rows: 'tree.rows', reveal: 'tree.reveal' } as const;

function Matches({ query }: { query: string }): JSX.Element {
  const place = usePlace();
  const pages = usePages('search.rows', { query });
  const selected = JSON.stringify(selectionOf(place));
  return (
    <>
      <p class="match-count" role="status">
        {pages.answer && counted(pages.answer.total, 'result')}
      </p>
      <VirtualList
        pages={pages}
        label="Search results"
        class="tree matches"
        empty={<Empty title="No name has that">Try a part of a name, or a type and a member: List.Add</Empty>}
        attributes={(match) => ({ 'aria-selected': JSON.stringify(selectionOf(match.place)) === selected })}
        onPick={(match) => go(within(place, match.place))}
      >
        {({ kind, label, detail = '', context }) => (
          <>
            <KindIcon kind={kind} />
            <span class="tree-text" title={`${label}${detail}\n${context}`}>
              {label}
              <span class="detail">{detail.startsWith('(') && detail}</span>
            </span>
            <span class="match-context">{context}</span>
          </>
        )}
      </VirtualList>
    </>
  );
}

interface SidebarProps {
  readonly search: RefObject<HTMLInputElement | null>;
  readonly onAddRefs: OnFiles;
}

export function Sidebar({ search, onAddRefs }: SidebarProps): JSX.Element {
  const place = usePlace();
  const { analysis } = useWorkers();
  const [query, setQuery] = useState('');
  const isSearching = query.trim() !== '';

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.preventDefault();
    const focusList = (): void => search.current?.parentElement?.querySelector<HTMLElement>('.list')?.focus();
    if (event.key === 'ArrowDown' || !isSearching) {
      focusList();
      return;
    }
    // The list may still have the results of fewer letters.
    analysis.ask('search.rows', { query, start: 0, count: 1 }, ({ answer }) => {
      if (answer === undefined || answer.total === 0 || search.current?.value !== query) return;
      focusList();
      go(within(place, answer.rows[0].place));
    });
  }

  return (
    <nav class="sidebar" aria-label="Contents">
      <input
        ref={search}
        type="search"
        placeholder="Search names  ( / )"
        aria-label="Search names"
        spellcheck={false}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {isSearching && <Matches query={query} />}
      {!isSearching && (
        <Tree
          label="Files, types and members"
          requests={TREE}
          of={{}}
          selected={selectionOf(place)}
          placeOf={(row) => within(place, { ...row.place, as: place.as })}
        />
      )}
      <footer>
        <FilePicker
          label="Add references…"
          class="quiet"
          title="Libraries that these files use, so that links, stack types and allocations can follow into them"
          onFiles={onAddRefs}
        />
      </footer>
    </nav>
  );
}

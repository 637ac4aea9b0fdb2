import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { OutlineRow } from '../analysis/outline.ts';
import type { Place } from '../place.ts';
import { usePages } from './answers.ts';
import { useWorkers } from './context.ts';
import { Icon, KindIcon } from './icons.tsx';
import { go } from './navigation.tsx';
import { VirtualList } from './virtual-list.tsx';

interface TreeProps {
  readonly label: string;
  readonly requests: { rows: 'tree.rows'; reveal: 'tree.reveal' } | { rows: 'bytes.structure'; reveal: 'bytes.reveal' };
  /** What the tree is of. */
  readonly of: Place;
  /** What is selected in it, and so is brought into view. */
  readonly selected: Place;
  /** The whole place that a row leads to. */
  readonly placeOf: (row: OutlineRow) => Place;
}

export function Tree({ label, requests, of, selected, placeOf }: TreeProps): JSX.Element {
  const { analysis, attempt } = useWorkers();
  const [open, setOpen] = useState<readonly string[]>();
  const [current, setCurrent] = useState<{ id: string; row: number }>();
  useLayoutEffect(
    () =>
      analysis.ask(requests.reveal, { place: selected, open: open ?? [] }, ({ answer }) => {
        setOpen((before = []) => [
          ...new Set([...before, ...(answer?.open.filter((id) => !open?.includes(id)) ?? [])]),
        ]);
        setCurrent(answer);
      }),
    [JSON.stringify(selected), analysis, attempt],
  );
  const pages = usePages(requests.rows, open && { place: of, open });

  function setIsOpen({ id }: OutlineRow, isOpen: boolean): void {
    setOpen((before = []) => [...before.filter((other) => other !== id), ...(isOpen ? [id] : [])]);
  }

  function pick(row: OutlineRow): void {
    if (row.isOpen !== undefined) setIsOpen(row, !(row.isOpen && row.id === current?.id));
    go(placeOf(row));
  }

  function onKey(key: string, row: OutlineRow, index: number): number | undefined {
    if (key !== 'ArrowLeft' && key !== 'ArrowRight') return undefined;
    const opens = key === 'ArrowRight';
    if (row.isOpen === !opens) setIsOpen(row, opens);
    else if (opens ? row.isOpen : row.parentRow >= 0) return opens ? index + 1 : row.parentRow;
    return index;
  }

  return (
    <VirtualList
      {...{ pages, label, onKey }}
      role="tree"
      class="tree"
      focus={current?.row}
      onPick={pick}
      attributes={({ id, depth, isOpen }) => ({
        'aria-level': depth + 1,
        'aria-expanded': isOpen,
        'aria-selected': id === current?.id,
      })}
    >
      {(row) => (
        <>
          <span class="indent" style={{ width: `${row.depth * 14}px` }} />
          <button
            type="button"
            class="twist"
            tabIndex={-1}
            aria-hidden="true"
            disabled={row.isOpen === undefined}
            onClick={() => setIsOpen(row, !row.isOpen)}
          >
            {row.isOpen !== undefined && <Icon name="chevron" />}
          </button>
          <KindIcon kind={row.kind} />
          <span class={row.place.group === undefined ? 'tree-text' : 'tail'} title={`${row.label} ${row.detail ?? ''}`}>
            <bdi>{row.label}</bdi>
            {row.detail && <span class={/^[(:]/.test(row.detail) ? 'detail' : 'detail is-apart'}>{row.detail}</span>}
          </span>
        </>
      )}
    </VirtualList>
  );
}

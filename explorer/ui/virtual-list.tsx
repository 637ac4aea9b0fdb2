import './list.css';
import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from '@tanstack/virtual-core';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks';
import type { Pages } from './answers.ts';
import { TabStops } from './navigation.tsx';
import { Failed, Loading } from './states.tsx';

/** list.css has the same. */
const ROW_HEIGHT = 24;
/** Browsers limit an element's height, so of a longer list the scroll bar covers this many rows at a time. */
const MOST_ROWS = 50_000;
/** Rows are fetched in multiples of this, so that not every scroll asks for more. */
const BATCH = 32;
/** What stays in view beyond a row that is brought there. */
const ROWS_AROUND = 3;

type RowAttributes = Record<`aria-${string}` | 'class', string | number | boolean | undefined>;

interface VirtualListProps<Row> {
  readonly pages: Pages<Row>;
  readonly label: string;
  readonly role?: 'listbox' | 'tree';
  readonly class?: string;
  /** A row to put the cursor on and bring into view, whenever this changes. */
  readonly focus?: number;
  /** Keys that it would take, and leaves to the view around it. */
  readonly leaves?: readonly string[];
  /** One row high. It stays in view. */
  readonly header?: ComponentChildren;
  readonly empty?: ComponentChildren;
  readonly children: (row: Row, index: number) => ComponentChildren;
  readonly attributes?: (row: Row, index: number) => Partial<RowAttributes>;
  /** For a click or Enter. Without it, Enter follows the row's first link. */
  readonly onPick?: (row: Row, index: number) => void;
  /** For the row under the pointer or the cursor. */
  readonly onPoint?: (row: Row) => void;
  /** Gives the row that the cursor goes to, if it took the key. */
  readonly onKey?: (key: string, row: Row, index: number) => number | undefined;
}

function useVirtualizer(
  element: { current: HTMLDivElement | null },
  count: number,
): Virtualizer<HTMLDivElement, Element> {
  const [, redraw] = useReducer((times: number) => times + 1, 0);
  const options = {
    count,
    overscan: 6,
    getScrollElement: () => element.current,
    estimateSize: () => ROW_HEIGHT,
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    onChange: () => redraw(undefined),
  };
  const [virtualizer] = useState(() => new Virtualizer<HTMLDivElement, Element>(options));
  virtualizer.setOptions(options);
  useLayoutEffect(() => virtualizer._didMount(), []);
  useLayoutEffect(() => virtualizer._willUpdate());
  return virtualizer;
}

/** Rows of one height, of which only those on screen exist. The arrow keys move a cursor through them. */
export function VirtualList<Row>(props: VirtualListProps<Row>): JSX.Element {
  const { pages, focus, header, role = 'listbox', onPick, onPoint } = props;
  const { answer: page, failure, identity } = pages;
  const total = page?.total ?? 0;
  const count = Math.min(total, MOST_ROWS);
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [wantedBase, setBase] = useState(0);
  const base = Math.min(wantedBase, total - count);
  const [cursor, setCursor] = useState(0);
  const items = useVirtualizer(scroller, count).getVirtualItems();
  const first = base + (items[0]?.index ?? 0);
  const last = first + items.length;
  const rowAt = (index: number): Row | undefined => page?.rows[index - page.start];

  function scrollTo(top: number): void {
    const isInside = top >= base + BATCH && top < base + count - 4 * BATCH;
    const newBase = isInside ? base : Math.max(0, Math.min(Math.round(top) - MOST_ROWS / 2, total - count));
    setBase(newBase);
    (scroller.current as HTMLElement).scrollTop = (top - newBase) * ROW_HEIGHT;
  }

  function screen(): { top: number; rows: number } {
    const { scrollTop, clientHeight } = scroller.current as HTMLElement;
    return { top: base + scrollTop / ROW_HEIGHT, rows: clientHeight / ROW_HEIGHT - (header ? 1 : 0) };
  }

  function moveTo(wanted: number, around = 0): void {
    const index = Math.max(0, Math.min(wanted, total - 1));
    const { top, rows } = screen();
    const margin = Math.min(around, Math.floor(rows / 4));
    setCursor(index);
    if (index < top - 2 || index > top + rows + 1) scrollTo(Math.max(0, index - Math.floor(rows / 3)));
    else if (index - margin < top) scrollTo(Math.max(0, index - margin));
    else if (index + 1 + margin > top + rows) scrollTo(index + 1 + margin - rows);
  }

  const start = Math.max(0, Math.floor(first / BATCH) - 1) * BATCH;
  const end = (Math.ceil(last / BATCH) + 1) * BATCH;
  useLayoutEffect(() => {
    if (items.length > 0) pages.setWindow({ start, count: end - start });
    if ((base > 0 && first === base) || (base + count < total && last === base + count)) scrollTo(screen().top);
  }, [start, end, first === base, last === base + count]);

  const listKey = role === 'tree' ? '' : identity;
  const hasFocusRow = focus !== undefined && focus >= 0 && focus < total;
  useLayoutEffect(() => {
    if (!hasFocusRow) moveTo(0);
  }, [listKey]);
  useLayoutEffect(() => {
    if (hasFocusRow) moveTo(focus, focus === cursor ? 0 : ROWS_AROUND);
  }, [focus, hasFocusRow, listKey]);

  const cursorRow = rowAt(cursor);
  useLayoutEffect(() => {
    if (cursorRow !== undefined) onPoint?.(cursorRow);
  }, [cursor, cursorRow !== undefined, identity]);

  function onKeyDown(event: KeyboardEvent): void {
    if (props.leaves?.includes(event.key)) return;
    if (event.altKey || event.ctrlKey || event.metaKey || (event.key === 'Enter' && event.target !== scroller.current))
      return;
    const rows = Math.floor(screen().rows);
    const steps: Record<string, number> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -rows,
      PageDown: rows,
      Home: -total,
      End: total,
    };
    const next =
      event.key in steps ? cursor + steps[event.key] : cursorRow && props.onKey?.(event.key, cursorRow, cursor);
    if (typeof next === 'number') {
      moveTo(next);
      scroller.current?.focus();
    } else if (event.key !== 'Enter' || cursorRow === undefined) return;
    else if (onPick === undefined) document.getElementById(`${id}-${cursor}`)?.querySelector('a')?.click();
    else onPick(cursorRow, cursor);
    event.preventDefault();
  }

  const rows = items.map((item) => {
    const index = base + item.index;
    const row = rowAt(index);
    if (row === undefined) return undefined;
    const { class: more = '', ...attributes } = props.attributes?.(row, index) ?? {};
    function onClick({ target }: MouseEvent): void {
      setCursor(index);
      if (!(target as Element).closest('a, button') && getSelection()?.isCollapsed) onPick?.(row as Row, index);
    }
    return (
      <div
        key={index}
        id={`${id}-${index}`}
        class={`row ${more} ${index === cursor ? 'has-cursor' : ''}`}
        style={{ top: `${item.start}px` }}
        {...{
          role: role === 'tree' ? 'treeitem' : 'option',
          onClick,
          onMouseEnter: onPoint && (() => onPoint(row)),
          ...attributes,
        }}
      >
        <TabStops.Provider value={index === cursor}>{props.children(row, index)}</TabStops.Provider>
      </div>
    );
  });

  const roles = { role, tabIndex: 0, onKeyDown, 'aria-label': props.label, 'aria-activedescendant': `${id}-${cursor}` };
  return (
    <div ref={scroller} class={`list ${props.class ?? ''}`} {...roles}>
      {header && <div class="list-header">{header}</div>}
      {failure ? <Failed failure={failure} /> : page === undefined ? <Loading /> : total === 0 && props.empty}
      <div class="list-rows" style={{ height: `${count * ROW_HEIGHT}px` }}>
        {rows}
      </div>
    </div>
  );
}

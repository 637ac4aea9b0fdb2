import './tables.css';
import type { JSX } from 'preact';
import { counted, groupDigits, hex } from '../../../src/binary/text.ts';
import type { Shown, TableEntry } from '../../analysis/requests/tables.ts';
import type { Place } from '../../place.ts';
import { useAnswer, usePages } from '../../ui/answers.ts';
import { usePlace } from '../../ui/context.ts';
import { go, Link, shift, within } from '../../ui/navigation.tsx';
import { Await, Empty } from '../../ui/states.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { needsCode, needsOneFile, type View, type ViewProps } from '../view.ts';
import { Cell, Detail, rowPlace } from './cells.tsx';

function Catalogue({
  entries,
  selection,
  current,
}: {
  entries: readonly TableEntry[];
  selection: Place;
  current?: string;
}): JSX.Element {
  const place = usePlace();
  const placeOf = (table: string): Place => ({ ...selection, view: 'tables', table });
  const ordered = entries.toSorted((a, b) => Number(a.count === 0) - Number(b.count === 0));
  return (
    <>
      <nav class="catalogue" aria-label="Tables">
        {ordered.map(({ name, number, count }) => (
          <Link
            key={name}
            to={placeOf(name)}
            isCurrent={name === current}
            class={count === 0 ? 'is-idle' : ''}
            title={number === undefined ? name : `${name}, table ${hex(number, 2)}`}
          >
            <span>{name}</span>
            <small>{count === undefined ? 'damaged' : groupDigits(count)}</small>
          </Link>
        ))}
      </nav>
      <select
        class="catalogue-menu"
        aria-label="Table"
        value={current}
        onChange={(event) => go(within(place, placeOf(event.currentTarget.value)))}
      >
        {ordered.map(({ name, count }) => (
          <option key={name} value={name}>
            {name} ({count ?? 'damaged'})
          </option>
        ))}
      </select>
    </>
  );
}

function Table({ selection, shown }: { selection: Place; shown: Shown }): JSX.Element {
  const place = usePlace();
  const { name: table, meaning, columns, key } = shown;
  const { filter, sort } = place;
  const arrangement = { place: selection, table, filter, sort };
  const pages = usePages('tables.rows', arrangement);
  const located = useAnswer('tables.locate', key === undefined ? undefined : { ...arrangement, key });
  const widthOf = (column: number): { width: string } => ({ width: `${columns[column].characters + 3}ch` });
  const here = within(place, {
    ...(key === undefined ? { ...selection, view: 'tables', table } : rowPlace(selection, table, key)),
    filter,
    sort,
  });

  const header = columns.map(({ name }, column) => (
    <button
      key={name}
      type="button"
      class="cell"
      style={widthOf(column)}
      title={`Sort by ${name}`}
      onClick={() => shift({ ...here, sort: sort === name ? `-${name}` : sort === `-${name}` ? undefined : name })}
    >
      {name}
      {sort === name ? ' ↑' : sort === `-${name}` && ' ↓'}
    </button>
  ));
  return (
    <div class="table">
      <div class="toolbar">
        <h2>{table}</h2>
        <span class="table-meaning" title={meaning}>
          {meaning}
        </span>
        <span class="muted" role="status">
          {pages.answer && counted(pages.answer.total, 'row')}
        </span>
        <input
          type="search"
          placeholder="Filter"
          aria-label="Filter the rows"
          value={filter ?? ''}
          onInput={(event) => shift({ ...here, filter: event.currentTarget.value || undefined })}
        />
      </div>
      <VirtualList
        {...{ pages, header }}
        label={table}
        class="cells"
        focus={located.answer}
        empty={<Empty title={filter ? 'No row has that text.' : 'This table has no rows here.'} />}
        attributes={(row) => ({ 'aria-selected': row.key === key })}
        onPick={(row) => shift({ ...here, ...rowPlace(selection, table, row.key) })}
      >
        {(row) =>
          row.isDamaged ? (
            <span class="cell t-damage">{row.texts[0]}</span>
          ) : (
            columns.map(({ name }, column) => (
              <span key={name} class="cell" style={widthOf(column)} title={row.texts[column]}>
                <Cell {...{ row, column, selection }} />
              </span>
            ))
          )
        }
      </VirtualList>
      {key !== undefined && <Detail selection={selection} shown={shown} rowKey={key} />}
    </div>
  );
}

function Tables({ subject: { place: selection } }: ViewProps): JSX.Element {
  const { table, row } = usePlace();
  const shown = useAnswer('tables.shown', { place: { ...selection, table, row } });
  const { answer: entries } = useAnswer('tables.catalogue', { place: selection });
  return (
    <div class="tables">
      <Catalogue entries={entries ?? []} selection={selection} current={shown.answer?.name} />
      <Await asked={shown}>{(answer) => <Table key={answer.name} selection={selection} shown={answer} />}</Await>
    </div>
  );
}

export const tables: View = {
  id: 'tables',
  title: 'Tables',
  obstacle: (subject) => needsOneFile(subject) ?? (subject.format === 'pdb' ? undefined : needsCode(subject)),
  Component: Tables,
};

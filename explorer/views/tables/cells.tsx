import type { JSX } from 'preact';
import { hex } from '../../../src/binary/text.ts';
import type { Shown, TableRow } from '../../analysis/requests/tables.ts';
import type { Place } from '../../place.ts';
import { useAnswer } from '../../ui/answers.ts';
import { Link } from '../../ui/navigation.tsx';
import { Await } from '../../ui/states.tsx';

export function rowPlace(selection: Place, table: string, key: number): Place {
  return { ...selection, view: 'tables', table, row: key > 0xffffff ? hex(key, 8) : `${key}` };
}

/** The number in front is dimmed, so that the eye goes to what it stands for. */
function CellText({ text }: { text: string }): JSX.Element {
  const [, number, rest] = /^(0x[\da-f]+ )(.+)$/.exec(text) ?? [text, '', text];
  return (
    <>
      <span class="cell-number">{number}</span>
      {rest}
    </>
  );
}

export function Cell({ row, column, selection }: { row: TableRow; column: number; selection: Place }): JSX.Element {
  const text = row.texts[column] ?? '';
  const links = row.links
    .filter((link) => link.column === column)
    .map(({ table, key }) => rowPlace(selection, table, key));
  if (links.length === 0) return <CellText text={text} />;
  if (!/(^| )#\d+( |$)/.test(text) || links[0].table !== 'constant_pool') {
    return (
      <Link to={links[0]}>
        <CellText text={text} />
      </Link>
    );
  }
  // An entry of the constant pool has all its indexes in one cell.
  return (
    <>
      {text.split(/(#\d+)/).map((part, i) =>
        i % 2 === 0 ? (
          part
        ) : (
          <Link key={i} to={links[i >> 1] ?? links[0]}>
            {part}
          </Link>
        ),
      )}
    </>
  );
}

/** One row in full. */
export function Detail({ selection, shown, rowKey }: { selection: Place; shown: Shown; rowKey: number }): JSX.Element {
  const asked = useAnswer('tables.detail', { place: selection, table: shown.name, key: rowKey });
  return (
    <aside class="row-detail" aria-label="The row in full">
      <Await asked={asked}>
        {(row) => (
          <>
            <dl>
              {row.texts.map((_, column) => (
                <div key={column}>
                  <dt>{row.isDamaged ? 'Damaged' : shown.columns[column]?.name}</dt>
                  <dd>
                    <Cell {...{ row, column, selection }} />
                  </dd>
                </div>
              ))}
            </dl>
            <div class="row-actions">
              {row.target.place && <Link to={{ ...row.target.place, view: 'code' }}>Show the code</Link>}
              {row.at && <Link to={{ ...selection, view: 'bytes', at: row.at }}>Show the bytes</Link>}
              {row.target.unknown && <span class="t-unknown">Unknown: {row.target.unknown}</span>}
            </div>
          </>
        )}
      </Await>
    </aside>
  );
}

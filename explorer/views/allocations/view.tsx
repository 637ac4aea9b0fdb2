import './allocations.css';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, groupDigits } from '../../../src/binary/text.ts';
import type { AllocationRow, Summary } from '../../analysis/requests/allocations.ts';
import type { Place } from '../../place.ts';
import { useAnswer, usePages } from '../../ui/answers.ts';
import { usePlace } from '../../ui/context.ts';
import { Highlight } from '../../ui/highlight.tsx';
import { Link, shift } from '../../ui/navigation.tsx';
import { Empty } from '../../ui/states.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { needsCode, type View, type ViewProps } from '../view.ts';

const VERDICTS = { none: 'Allocates nothing', allocates: 'Allocates', unknown: 'Unknown' } as const;

const UNKNOWN_SIZE = 'The size depends on the data, or on a type from a library that is not open.';

function MaybeLink({
  to,
  class: name,
  children,
}: {
  to?: Place;
  class: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <span class={name}>
      <bdi>{to === undefined ? children : <Link to={to}>{children}</Link>}</bdi>
    </span>
  );
}

function Row({ row }: { row: AllocationRow }): JSX.Element {
  switch (row.is) {
    case 'method':
      return (
        <MaybeLink to={row.place} class="site-subject">
          <Highlight text={row.method} />
        </MaybeLink>
      );
    case 'site':
      return (
        <>
          <span class="site-kind">
            <span class={row.isRare ? 'mark is-rare' : 'mark'} title={row.kind}>
              {row.kind}
            </span>
          </span>
          <span class="site-subject" title={row.allocated}>
            {row.allocated}
          </span>
          <span class="site-size" title={row.bytes === null ? UNKNOWN_SIZE : undefined}>
            {row.bytes === null ? '?' : groupDigits(row.bytes)} B
          </span>
          <span class="site-when">{row.when}</span>
          <MaybeLink to={row.place} class="site-where">
            {row.where}
          </MaybeLink>
        </>
      );
    case 'unknown':
    case 'call':
      return (
        <>
          <span class="site-kind">
            {row.is === 'unknown' ? <span class="mark is-unknown">unknown call</span> : row.isFirst ? 'from' : '↳'}
          </span>
          <span class="site-subject">{row.is === 'unknown' ? row.callee : row.method}</span>
          <MaybeLink to={row.place} class="site-where">
            {row.where}
          </MaybeLink>
        </>
      );
    default:
      return (
        <span class="site-text" title={row.text}>
          {row.text}
        </span>
      );
  }
}

function Headline({
  summary: { verdict, isPartial, sites, methods, unknownCalls },
}: {
  summary: Summary;
}): JSX.Element {
  const parts = [
    `${counted(sites, 'site')} in ${counted(methods, 'method')}`,
    unknownCalls > 0 && counted(unknownCalls, 'unknown call'),
    isPartial && 'and deeper down there may be more',
  ];
  return (
    <>
      {verdict && <b class={`verdict is-${verdict}`}>{VERDICTS[verdict]}</b>}
      <span role="status">{parts.filter(Boolean).join(', ')}</span>
      {verdict === undefined && <span class="muted site-hint">Pick a method to follow its calls.</span>}
      {unknownCalls > 0 && <span class="muted site-hint">Calls are followed only into open files and references.</span>}
    </>
  );
}

function Allocations({ subject }: ViewProps): JSX.Element {
  const place = usePlace();
  const query = { place: subject.place, withRare: place.rare === '1' };
  const { answer: summary } = useAnswer('allocations.summary', query);
  const pages = usePages('allocations.rows', query);
  const [pointed, setPointed] = useState<AllocationRow>();
  return (
    <>
      <div class="toolbar">
        {summary && <Headline summary={summary} />}
        <label class="pushed" title="Sites that run only once, or only on the way to a throw">
          <input
            type="checkbox"
            checked={query.withRare}
            onChange={() => shift({ ...place, rare: query.withRare ? undefined : '1' })}
          />
          Rare sites too
        </label>
      </div>
      <VirtualList
        pages={pages}
        label="Allocation sites"
        class={summary?.verdict ? 'sites is-followed' : 'sites'}
        onPoint={setPointed}
        attributes={(row) => ({ class: `is-${row.is}` })}
        empty={
          <Empty
            title={query.withRare ? 'No allocation sites here.' : 'No allocation sites here, leaving rare ones aside.'}
          />
        }
      >
        {(row) => <Row row={row} />}
      </VirtualList>
      {summary !== undefined && summary.notes.length > 0 && (
        <details class="assumptions">
          <summary>What this assumes</summary>
          {summary.notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </details>
      )}
      <footer class="strip">
        {pointed?.is === 'site' ? (
          <span class="strip-text">
            {pointed.fix}{' '}
            {pointed.mayBeRemoved && <span class="muted">An optimising compiler may remove this one.</span>}
          </span>
        ) : pointed?.is === 'unknown' ? (
          <span class="strip-text">If its library is missing, give that to “Add references…” under the tree.</span>
        ) : pointed?.is === 'advice' || pointed?.is === 'damage' ? (
          <span class="strip-text">{pointed.text}</span>
        ) : (
          <span class="muted">Found without running anything. Point at a site for advice.</span>
        )}
      </footer>
    </>
  );
}

export const allocations: View = {
  id: 'allocations',
  title: 'Allocations',
  obstacle: needsCode,
  Component: Allocations,
};

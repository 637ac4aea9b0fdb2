/** Under the drawing: every edge, or the references behind the one that is picked. */
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Grain } from '../../../src/analysis/references/results.ts';
import { counted, escapeControls } from '../../../src/binary/text.ts';
import type { DependenciesQuery, Drawn } from '../../analysis/requests/dependencies.ts';
import { usePages } from '../../ui/answers.ts';
import { usePlace } from '../../ui/context.ts';
import { useKeys } from '../../ui/keys.ts';
import { go, Link } from '../../ui/navigation.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { UseList } from '../uses/use-list.tsx';

interface ListsProps {
  readonly query: DependenciesQuery;
  readonly drawn: Drawn;
}

function Edges({ query, drawn, isCovered }: ListsProps & { isCovered: boolean }): JSX.Element {
  const place = usePlace();
  return (
    <section class="needs-list" inert={isCovered}>
      <h2>
        <span role="status" class="needs-title">
          {counted(drawn.edges, 'edge')}
        </span>
        {drawn.missing > 0 && (
          <span class="needs-hint muted">
            <span class="t-damage">{counted(drawn.missing, 'target')} not found.</span> “Add references…” under the tree
            takes their libraries.
          </span>
        )}
      </h2>
      <VirtualList
        pages={usePages('dependencies.rows', query)}
        label="Dependencies"
        class="sites uses"
        attributes={({ place: { from, to } }) => ({ 'aria-selected': from === place.from && to === place.to })}
        onPick={(row) => go({ ...place, ...row.place })}
      >
        {({ from, to, library, isMissing }) => (
          <>
            <span class="need-end tail" title={from}>
              <bdi>{from}</bdi>
            </span>
            <span class="need-arrow">→</span>
            <span class={`need-end tail ${isMissing ? 't-damage' : ''}`} title={[to, library].join('\n')}>
              <bdi>{to}</bdi>
            </span>
            <span class="need-library">{isMissing ? 'not found' : library}</span>
          </>
        )}
      </VirtualList>
    </section>
  );
}

function Why({ by, from, to }: { by: Grain; from: string; to: string }): JSX.Element {
  const place = usePlace();
  const pages = usePages('dependencies.why', { by, from, to });
  const allEdges = { ...place, from: undefined, to: undefined };
  useKeys({ Escape: () => go(allEdges) });
  return (
    <section class="needs-list">
      <h2>
        <span class="needs-title">
          Why {escapeControls(from)} needs {escapeControls(to)}
        </span>
        <span class="muted" role="status">
          {pages.answer && counted(pages.answer.total, 'reference')}
        </span>
        <Link to={allEdges} title="All edges (Esc)" class="pushed">
          All edges
        </Link>
      </h2>
      <UseList
        pages={pages}
        label="References behind the edge"
        ends={['from', 'to']}
        empty={<p class="notice">The manifest names it, and nothing uses any of its types.</p>}
      />
    </section>
  );
}

/** The edges stay where they were scrolled to, under the references. */
export function Lists({ query, drawn }: ListsProps): JSX.Element {
  const { from, to } = usePlace();
  const hasEdge = from !== undefined && to !== undefined;
  const element = useRef<HTMLDivElement>(null);
  const hadFocus = element.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus) element.current?.querySelector<HTMLElement>(':scope > :last-child .list')?.focus();
  }, [hasEdge]);
  return (
    <div ref={element}>
      <Edges query={query} drawn={drawn} isCovered={hasEdge} />
      {hasEdge && <Why key={JSON.stringify([from, to])} by={query.by} from={from} to={to} />}
    </div>
  );
}

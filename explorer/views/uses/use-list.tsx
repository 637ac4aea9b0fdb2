import './uses.css';
import type { ComponentChildren, JSX } from 'preact';
import { unqualified } from '../../analysis/unqualified.ts';
import type { Named, UseRow } from '../../analysis/use-rows.ts';
import type { Place } from '../../place.ts';
import type { Pages } from '../../ui/answers.ts';
import { usePlace } from '../../ui/context.ts';
import { Highlight } from '../../ui/highlight.tsx';
import { go, Link, within } from '../../ui/navigation.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';

interface UseListProps {
  readonly pages: Pages<UseRow>;
  readonly label: string;
  /** Which ends of a use to show. */
  readonly ends: readonly ('from' | 'to')[];
  /** A link that goes on from the first end. */
  readonly onward?: { readonly text: string; readonly keys: Place };
  readonly empty: ComponentChildren;
  readonly onPoint?: (row: UseRow) => void;
}

function End({ named: { text, place }, children }: { named: Named; children?: ComponentChildren }): JSX.Element {
  const name = <Highlight text={unqualified(text)} />;
  return (
    <span class="use-end" title={text}>
      {place === undefined ? name : <Link to={{ ...place, view: 'code' }}>{name}</Link>}
      {children}
    </span>
  );
}

/** Picking a row goes to its instruction. */
export function UseList({ ends, onward, ...list }: UseListProps): JSX.Element {
  const place = usePlace();
  return (
    <VirtualList {...list} class="sites uses" onPick={({ where }) => where.place && go(within(place, where.place))}>
      {(row) => {
        const { kind, through, where } = row;
        const first = row[ends[0]];
        return (
          <>
            <span class="use-kind">{kind}</span>
            {ends.map((end) => (
              <End key={end} named={end === 'from' && where.place ? { ...row.from, place: where.place } : row[end]}>
                {through && end === ends.at(-1) && <span class="muted"> through {unqualified(through)}</span>}
              </End>
            ))}
            <span class="site-where">
              <bdi>{where.place ? <Link to={where.place}>{where.text}</Link> : where.text}</bdi>
            </span>
            {onward && (
              <span class="use-onward">
                {first.place?.file && <Link to={{ ...first.place, ...onward.keys }}>{onward.text}</Link>}
              </span>
            )}
          </>
        );
      }}
    </VirtualList>
  );
}

import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Subject } from '../analysis/requests/tree.ts';
import { filesOf, type Place, selectionOf } from '../place.ts';
import { useAnswer } from '../ui/answers.ts';
import { PlaceContext, usePlace } from '../ui/context.ts';
import { KindIcon } from '../ui/icons.tsx';
import { useKeys } from '../ui/keys.ts';
import { go, Link } from '../ui/navigation.tsx';
import { Empty, Failed, Loading } from '../ui/states.tsx';
import { VIEWS } from '../views/index.ts';

function usualView({ faultAt, level }: Subject): string {
  if (faultAt !== undefined) return 'bytes';
  return level === 'type' || level === 'member' ? 'code' : 'overview';
}

function Staged({ subject }: { subject: Subject }): JSX.Element {
  const place = usePlace();
  const view =
    VIEWS.find(({ id }) => id === place.view) ?? VIEWS.find(({ id }) => id === usualView(subject)) ?? VIEWS[0];
  const placeIn = (id: string): Place => ({ ...filesOf(place), ...selectionOf(place), view: id, offset: place.offset });
  const obstacle = view.obstacle?.(subject);
  useKeys(Object.fromEntries(VIEWS.map(({ id }, i) => [i + 1, () => go(placeIn(id))])));
  useEffect(() => {
    document.title = `${subject.label} · ${view.title} · Bytelens`;
  }, [subject, view]);

  return (
    <>
      <div class="stage-head">
        <nav class="crumbs" aria-label="Where this is">
          {subject.around.map(({ label, place: outer }) => (
            <Link key={JSON.stringify(outer)} to={outer} title={label}>
              <span class={outer.group === undefined ? '' : 'tail'}>
                <bdi>{label}</bdi>
              </span>
            </Link>
          ))}
          <h1 title={subject.label}>
            <KindIcon kind={subject.kind} />
            <span>{subject.label}</span>
          </h1>
        </nav>
        <nav class="tabs" aria-label="Views">
          {place.il !== undefined && <Link to={{ view: 'editor' }}>Editor</Link>}
          {VIEWS.map((each, i) => (
            <Link
              key={each.id}
              to={placeIn(each.id)}
              isCurrent={each === view}
              class={each.obstacle?.(subject) && 'is-idle'}
              title={`${each.title} (${i + 1})`}
            >
              {each.title}
            </Link>
          ))}
        </nav>
      </div>
      {subject.failure && (
        <Failed failure={view.id === 'bytes' ? { message: subject.failure.message } : subject.failure} />
      )}
      <section class="stage" aria-label={view.title}>
        {obstacle ? (
          <Empty title={obstacle} />
        ) : (
          <view.Component key={JSON.stringify([view.id, subject.place])} subject={subject} />
        )}
      </section>
    </>
  );
}

/** The selection, in one of the views. */
export function Stage(): JSX.Element {
  const place = usePlace();
  const { answer, failure, isFresh } = useAnswer('tree.subject', { place: selectionOf(place) });
  // Until the new selection is known the old one stays, with the place that it belongs to.
  const settled = useRef(place);
  if (isFresh) settled.current = place;
  if (failure !== undefined) return <Failed failure={failure} />;
  if (answer === undefined) return <Loading />;
  return (
    <PlaceContext.Provider value={settled.current}>
      <Staged subject={answer} />
    </PlaceContext.Provider>
  );
}

import './dependencies.css';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Grain } from '../../../src/analysis/references/results.ts';
import { groupDigits } from '../../../src/binary/text.ts';
import type { Drawn } from '../../analysis/requests/dependencies.ts';
import type { Subject } from '../../analysis/requests/tree.ts';
import { useAnswer } from '../../ui/answers.ts';
import { usePlace } from '../../ui/context.ts';
import { ZoomButtons } from '../../ui/graph-canvas.tsx';
import { Link, shift } from '../../ui/navigation.tsx';
import { Await, Empty } from '../../ui/states.tsx';
import { useWidth } from '../../ui/use-width.ts';
import { needsCode, type View, type ViewProps } from '../view.ts';
import { Drawing } from './drawing.tsx';
import { Lists } from './lists.tsx';

const GRAINS: Readonly<Record<Grain, string>> = { library: 'Libraries', package: 'Packages', type: 'Types' };
/** A drawing that is too wide is shrunk to fit, as far as its names can still be read. */
const SMALLEST_FIT = 0.8;

function usualGrain({ level, kind }: Subject): Grain {
  if (level === 'type' || level === 'member') return 'type';
  return kind === 'folder' ? 'library' : 'package';
}

function captionOf({ picture, centre }: Drawn): string {
  if (picture === undefined) return '';
  if (centre !== undefined)
    return 'What needs it is on the left, and what it needs on the right. Pick an arrow to see why.';
  const { boxes, omittedNodes, hasOmittedEdges } = picture;
  return [
    omittedNodes > 0 && `${boxes.length} of ${groupDigits(boxes.length + omittedNodes)} are drawn.`,
    hasOmittedEdges && 'Arrows that others imply are left out.',
    'Pick a box for all of its own.',
  ]
    .filter(Boolean)
    .join(' ');
}

function Graph({ drawn }: { drawn: Drawn }): JSX.Element {
  const { picture, fault } = drawn;
  const element = useRef<HTMLDivElement>(null);
  const width = useWidth(element);
  const [chosenZoom, setZoom] = useState<number>();
  const zoom =
    chosenZoom ?? Math.max(SMALLEST_FIT, Math.min(1, Math.floor((100 * width) / (picture?.width ?? 1)) / 100));
  return (
    <div ref={element} class="needs-graph">
      {fault && <p class="notice is-warning">There may be more in what is damaged. {fault}</p>}
      {picture === undefined ? (
        <Empty title="No dependencies here." />
      ) : (
        width > 0 && <Drawing picture={picture} zoom={zoom} />
      )}
      <footer class="strip">
        <span class="edge-key is-next">needs</span>
        <span class="edge-key is-exception">not found</span>
        <span class="strip-text muted">{captionOf(drawn)}</span>
        <ZoomButtons zoom={zoom} onZoom={setZoom} />
      </footer>
    </div>
  );
}

function Dependencies({ subject }: ViewProps): JSX.Element {
  const place = usePlace();
  const { node, filter = '' } = place;
  const by = Object.hasOwn(GRAINS, place.by ?? '') ? (place.by as Grain) : usualGrain(subject);
  const query = { place: subject.place, by, node, filter, onlyMissing: place.missing === '1' };
  const asked = useAnswer('dependencies.drawn', query);
  const narrow = (keys: Record<string, string | undefined>): void =>
    shift({ ...place, ...keys, from: undefined, to: undefined });
  return (
    <>
      <div class="toolbar needs-tools">
        <nav class="segments" aria-label="Dependencies between">
          {Object.entries(GRAINS).map(([id, title]) => (
            <Link key={id} to={{ ...subject.place, view: 'dependencies', by: id }} isCurrent={id === by}>
              {id === 'package' && subject.platform === 'dotnet' ? 'Namespaces' : title}
            </Link>
          ))}
        </nav>
        {node !== undefined && <Link to={{ ...subject.place, view: 'dependencies', by }}>Back to the selection</Link>}
        <label class="pushed">
          <input
            type="checkbox"
            checked={query.onlyMissing}
            onChange={() => narrow({ missing: query.onlyMissing ? undefined : '1' })}
          />
          Only what is not found
        </label>
        <input
          type="search"
          placeholder="Filter"
          aria-label="Filter by name"
          spellcheck={false}
          value={filter}
          onInput={(event) => narrow({ filter: event.currentTarget.value || undefined })}
        />
      </div>
      <Await asked={asked}>
        {(drawn) => (
          <>
            <Graph drawn={drawn} />
            <Lists query={query} drawn={drawn} />
          </>
        )}
      </Await>
    </>
  );
}

export const dependencies: View = {
  id: 'dependencies',
  title: 'Dependencies',
  obstacle: needsCode,
  Component: Dependencies,
};

import './dependencies.css';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Grain } from '../../../src/analysis/references/results.ts';
import { groupDigits } from '../../../src/binary/text.ts';
import type { DependenciesQuery, Drawn } from '../../analysis/requests/dependencies.ts';
import type { Subject } from '../../analysis/requests/tree.ts';
import { useAnswer } from '../../ui/answers.ts';
import { usePlace } from '../../ui/context.ts';
import { ZoomButtons } from '../../ui/graph-canvas.tsx';
import { Link, shift } from '../../ui/navigation.tsx';
import { Await, Empty, MayBeMore } from '../../ui/states.tsx';
import { useSize } from '../../ui/use-size.ts';
import { needsCode, type View, type ViewProps } from '../view.ts';
import { Drawing } from './drawing.tsx';
import { Lists } from './lists.tsx';

const GRAINS: Readonly<Record<Grain, string>> = { library: 'Libraries', package: 'Packages', type: 'Types' };
/** A drawing that is too large is shrunk to fit, as far as its names can still be read. */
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

/** The drawing is made for the room that it has. */
function Graph({ query }: { query: DependenciesQuery }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const room = useSize(element);
  const asked = useAnswer('dependencies.drawn', room.width > 0 ? { ...query, room } : undefined);
  const { answer: drawn } = asked;
  const [chosenZoom, setZoom] = useState<number>();
  const { width = 1, height = 1 } = drawn?.picture ?? {};
  const fit = Math.floor(100 * Math.min(1, room.width / width, room.height / height)) / 100;
  const zoom = chosenZoom ?? Math.max(SMALLEST_FIT, fit);
  return (
    <>
      <MayBeMore fault={drawn?.fault} />
      <div ref={element} class="needs-graph">
        <Await asked={asked}>
          {({ picture }) =>
            picture === undefined ? <Empty title="No dependencies here." /> : <Drawing picture={picture} zoom={zoom} />
          }
        </Await>
      </div>
      <footer class="strip needs-key">
        <span class="edge-key is-next">needs</span>
        <span class="edge-key is-exception">not found</span>
        <span class="strip-text muted">{drawn && captionOf(drawn)}</span>
        <ZoomButtons zoom={zoom} onZoom={setZoom} />
      </footer>
      <div class="needs-lists">{drawn && <Lists query={query} drawn={drawn} />}</div>
    </>
  );
}

function Dependencies({ subject }: ViewProps): JSX.Element {
  const place = usePlace();
  const { node, filter = '' } = place;
  const by = Object.hasOwn(GRAINS, place.by ?? '') ? (place.by as Grain) : usualGrain(subject);
  const query = { place: subject.place, by, node, filter, onlyMissing: place.missing === '1' };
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
      <Graph query={query} />
    </>
  );
}

export const dependencies: View = {
  id: 'dependencies',
  title: 'Dependencies',
  obstacle: needsCode,
  Component: Dependencies,
};

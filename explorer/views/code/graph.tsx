import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FlowGraph, GraphEdge } from '../../analysis/requests/graph.ts';
import type { Place } from '../../place.ts';
import { useAnswer } from '../../ui/answers.ts';
import { Highlight } from '../../ui/highlight.tsx';
import { Link } from '../../ui/navigation.tsx';
import { Await, Empty } from '../../ui/states.tsx';

const ZOOMS = [1, 0.7, 0.45, 0.25, 0.12];
const EDGE_NAMES = { next: 'falls through', jump: 'jumps', back: 'jumps back', exception: 'on an exception' };

/** Each corner is rounded off between the middles of its two sides. */
function pathOf({ points }: GraphEdge): string {
  const curves = points.slice(1, -1).map(({ x, y }, i) => {
    const next = points[i + 2];
    const isLast = i === points.length - 3;
    return `Q${x} ${y} ${isLast ? next.x : (x + next.x) / 2} ${isLast ? next.y : (y + next.y) / 2}`;
  });
  return `M${points[0].x} ${points[0].y}${curves.join('')}`;
}

function Drawing({
  graph: { width, height, blocks, edges },
  place,
  zoom,
}: {
  graph: FlowGraph;
  zoom: number;
  place: Place;
}): JSX.Element {
  const canvas = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => canvas.current?.querySelector('a')?.scrollIntoView({ block: 'nearest', inline: 'center' }),
    [zoom],
  );
  return (
    <div class="graph">
      <div ref={canvas} style={{ width: `${width}px`, height: `${height}px`, zoom }}>
        <svg width={width} height={height} aria-hidden="true">
          <marker id="edge-head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
            <path d="M0 0 8 4 0 8z" />
          </marker>
          {edges.map((edge, i) => (
            <path
              key={i}
              class={`edge is-${edge.isBack && edge.kind === 'jump' ? 'back' : edge.kind}`}
              d={pathOf(edge)}
            />
          ))}
        </svg>
        {blocks.map(({ x, y, width, height, label, offset, lines }) => (
          <div
            key={offset}
            class="block"
            style={{ left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` }}
          >
            <Link to={{ ...place, view: 'code', offset: `${offset}` }}>{label}</Link>
            {lines.map(({ opcode, flow, operand }, i) => (
              <div key={i}>
                <span class={`code-opcode flow-${flow}`}>{opcode}</span> <Highlight text={operand} />
              </div>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

export function Graph({ place }: { place: Place }): JSX.Element {
  const [level, setLevel] = useState(0);
  return (
    <>
      <Await asked={useAnswer('graph.flow', { place })}>
        {(graph) =>
          graph === undefined ? (
            <Empty title="This method has no code." />
          ) : (
            <Drawing graph={graph} place={place} zoom={ZOOMS[level]} />
          )
        }
      </Await>
      <footer class="strip">
        {Object.entries(EDGE_NAMES).map(([kind, name]) => (
          <span key={kind} class={`edge-key is-${kind}`}>
            {name}
          </span>
        ))}
        <div class="graph-zoom pushed">
          <button type="button" onClick={() => setLevel(Math.min(level + 1, ZOOMS.length - 1))}>
            Zoom out
          </button>
          <button type="button" onClick={() => setLevel(Math.max(level - 1, 0))}>
            Zoom in
          </button>
        </div>
      </footer>
    </>
  );
}

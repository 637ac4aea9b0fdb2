import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FlowGraph } from '../../analysis/requests/graph.ts';
import type { Place } from '../../place.ts';
import { useAnswer } from '../../ui/answers.ts';
import { boxStyle, GraphCanvas, pathThrough, ZoomButtons } from '../../ui/graph-canvas.tsx';
import { Highlight } from '../../ui/highlight.tsx';
import { Link } from '../../ui/navigation.tsx';
import { Await, Empty } from '../../ui/states.tsx';

const EDGE_NAMES = { next: 'falls through', jump: 'jumps', back: 'jumps back', exception: 'on an exception' };

function Drawing({ graph, place, zoom }: { graph: FlowGraph; place: Place; zoom: number }): JSX.Element {
  const edges = graph.edges.map(({ from, to, kind, points }, i) => (
    <path key={i} class={`edge is-${to <= from && kind === 'jump' ? 'back' : kind}`} d={pathThrough(points)} />
  ));
  return (
    <GraphCanvas size={graph} zoom={zoom} edges={edges}>
      {graph.boxes.map((block) => (
        <div key={block.offset} class="block" style={boxStyle(block)}>
          <Link to={{ ...place, view: 'code', offset: `${block.offset}` }}>{block.label}</Link>
          {block.lines.map(({ opcode, flow, operand }, i) => (
            <div key={i}>
              <span class={`code-opcode flow-${flow}`}>{opcode}</span> <Highlight text={operand} />
            </div>
          ))}
        </div>
      ))}
    </GraphCanvas>
  );
}

export function Graph({ place }: { place: Place }): JSX.Element {
  const [zoom, setZoom] = useState(1);
  return (
    <>
      <Await asked={useAnswer('graph.flow', { place })}>
        {(graph) =>
          graph === undefined ? (
            <Empty title="This method has no code." />
          ) : (
            <Drawing graph={graph} place={place} zoom={zoom} />
          )
        }
      </Await>
      <footer class="strip">
        {Object.entries(EDGE_NAMES).map(([kind, name]) => (
          <span key={kind} class={`edge-key is-${kind}`}>
            {name}
          </span>
        ))}
        <ZoomButtons zoom={zoom} onZoom={setZoom} />
      </footer>
    </>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Picture } from '../../analysis/dependencies/picture.ts';
import { usePlace } from '../../ui/context.ts';
import { boxStyle, GraphCanvas, pathThrough } from '../../ui/graph-canvas.tsx';
import { go, Link } from '../../ui/navigation.tsx';

/** An edge is picked here with the pointer, and in the list with the keyboard too. */
export function Drawing({ picture, zoom }: { picture: Picture; zoom: number }): JSX.Element {
  const place = usePlace();
  const [pointed, setPointed] = useState<number>();
  const edges = picture.edges.map(({ from, to, title, isMissing, points, place: keys }, i) => {
    const isPicked = keys !== undefined && keys.from === place.from && keys.to === place.to;
    const isLit = isPicked || from === pointed || to === pointed;
    const path = pathThrough(points);
    return (
      <g key={i} class={`need ${isLit ? 'is-lit' : ''}`} {...{ onClick: keys && (() => go({ ...place, ...keys })) }}>
        <title>{title}</title>
        <path class="need-reach" d={path} />
        <path class={isMissing ? 'edge is-exception' : 'edge is-next'} d={path} />
      </g>
    );
  });
  return (
    <GraphCanvas size={picture} zoom={zoom} edges={edges}>
      {picture.boxes.map((box, i) => (
        <div
          key={i}
          class={`needer is-${box.role}`}
          style={boxStyle(box)}
          title={box.title}
          onPointerEnter={() => setPointed(i)}
          onPointerLeave={() => setPointed(undefined)}
        >
          {box.place === undefined ? (
            box.label
          ) : (
            <Link
              to={{ ...place, from: undefined, to: undefined, filter: undefined, missing: undefined, ...box.place }}
            >
              {box.label}
            </Link>
          )}
        </div>
      ))}
    </GraphCanvas>
  );
}

/** Draws what `laidOut` gives. */
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Point, Size } from '../analysis/graph-layout.ts';

const ZOOMS = [1, 0.7, 0.45, 0.25, 0.12];

/** Each corner is rounded off between the middles of its two sides. */
export function pathThrough(points: readonly Point[]): string {
  const curves = points.slice(1, -1).map(({ x, y }, i) => {
    const next = points[i + 2];
    const isLast = i === points.length - 3;
    return `Q${x} ${y} ${isLast ? next.x : (x + next.x) / 2} ${isLast ? next.y : (y + next.y) / 2}`;
  });
  return `M${points[0].x} ${points[0].y}${curves.join('')}`;
}

export function boxStyle({ x, y, width, height }: Point & Size): Record<string, string> {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

interface GraphCanvasProps {
  readonly size: Size;
  readonly zoom: number;
  /** SVG. */
  readonly edges: ComponentChildren;
  /** The boxes. The first link among them is brought into view. */
  readonly children: ComponentChildren;
}

export function GraphCanvas({ size: { width, height }, zoom, edges, children }: GraphCanvasProps): JSX.Element {
  const canvas = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => canvas.current?.querySelector('a')?.scrollIntoView({ block: 'center', inline: 'center' }),
    [zoom, width, height],
  );
  return (
    <div class="graph">
      <div ref={canvas} style={{ width: `${width}px`, height: `${height}px`, zoom }}>
        <svg width={width} height={height} aria-hidden="true">
          <marker id="edge-head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
            <path d="M0 0 8 4 0 8z" />
          </marker>
          {edges}
        </svg>
        {children}
      </div>
    </div>
  );
}

export function ZoomButtons({ zoom, onZoom }: { zoom: number; onZoom: (zoom: number) => void }): JSX.Element {
  return (
    <div class="graph-zoom pushed">
      <button type="button" onClick={() => onZoom(ZOOMS.find((each) => each < zoom) ?? zoom)}>
        Zoom out
      </button>
      <button type="button" onClick={() => onZoom(ZOOMS.findLast((each) => each > zoom) ?? zoom)}>
        Zoom in
      </button>
    </div>
  );
}

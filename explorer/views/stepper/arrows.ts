/** Joins each element that has `data-to` to the one with that `data-id`, as they have been laid out. */

export interface Arrow {
  readonly path: string;
  readonly isPointer: boolean;
  /** The ids of its two ends. */
  readonly ends: readonly (string | undefined)[];
  /** It starts on a stack, or at what the step has changed. */
  readonly isTopical: boolean;
}

/** How far an arrow that comes back to its own column swings out. */
const LEAST_SWING = 34;
const MOST_SWING = 58;

export function arrowsIn(sheet: HTMLElement): Arrow[] {
  const origin = sheet.getBoundingClientRect();
  const targets = new Map(
    Array.from(sheet.querySelectorAll<HTMLElement>('[data-id]'), (each) => [each.dataset.id, each]),
  );
  /** A field that is not drawn is stood in for by the nearest thing around it. */
  function targetOf(id: string): HTMLElement | undefined {
    const outer = id.replace(/(\.[^.[]*|\[[^[]*| value)$/, '');
    return targets.get(id) ?? (outer === id ? undefined : targetOf(outer));
  }
  return Array.from(sheet.querySelectorAll<HTMLElement>('[data-to]')).flatMap((dot) => {
    const target = targetOf(dot.dataset.to as string)?.getBoundingClientRect();
    if (target === undefined) return [];
    const from = dot.getBoundingClientRect();
    const [x, y] = [from.right - origin.left, from.top + from.height / 2 - origin.top];
    const endY = target.top + Math.min(target.height / 2, 14) - origin.top;
    const isAhead = target.left > from.right;
    const endX = (isAhead ? target.left : target.right) - origin.left;
    const swing = Math.max(x, endX) + Math.min(MOST_SWING, LEAST_SWING + Math.abs(endY - y) / 10);
    const turn = isAhead ? (x + endX) / 2 : swing;
    return {
      path: `M${x} ${y}C${turn} ${y} ${turn} ${endY} ${endX} ${endY}`,
      isPointer: dot.classList.contains('is-pointer'),
      ends: [dot.parentElement?.dataset.id, dot.dataset.to],
      isTopical: dot.closest('.stack, .is-changed') !== null,
    };
  });
}

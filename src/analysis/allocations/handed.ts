/** A method of the inputs that a library has been given the means to call. */
export interface Handed<Node> {
  readonly target: Node;
  /** It was handed over in order to be called, as a delegate or a comparer is and an element of a list is not. */
  readonly isMeant: boolean;
}

/** Classes of one family share methods, and return each other. */
export function withoutRepeats<Node>(all: readonly Handed<Node>[]): Handed<Node>[] {
  const byTarget = new Map<Node, Handed<Node>>();
  for (const one of all) if (one.isMeant || !byTarget.has(one.target)) byTarget.set(one.target, one);
  return [...byTarget.values()];
}

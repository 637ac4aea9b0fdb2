/** One line of the benchmark's table. */
export interface Result {
  readonly work: string;
  readonly ours: string;
  readonly peer: string;
  readonly ratio: string;
  readonly target: string;
  readonly holds: boolean;
}

export type Suite = () => Iterable<Result> | AsyncIterable<Result>;

export function duration(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

/** The peer must take at least `times` as long as we do. */
export function faster(work: string, ours: number, peerName: string, peer: number, times: number): Result {
  const ratio = `${(peer / ours).toFixed(1)}x as fast`;
  return {
    work,
    ours: duration(ours),
    peer: `${peerName} ${duration(peer)}`,
    ratio,
    target: `at least ${times}x`,
    holds: peer / ours >= times,
  };
}

/** We may take at most `times` as much as the peer. */
export function within(
  work: string,
  ours: number,
  peerName: string,
  peer: number,
  times: number,
  show = duration,
): Result {
  const ratio = `${(ours / peer).toFixed(1)}x as much`;
  return {
    work,
    ours: show(ours),
    peer: `${peerName} ${show(peer)}`,
    ratio,
    target: `at most ${times}x`,
    holds: ours / peer <= times,
  };
}

export function megabytes(size: number): string {
  return `${size.toFixed(0)} MB`;
}

export function memoryUnder(work: string, used: number, most: number): Result {
  return { work, ours: megabytes(used), peer: '', ratio: '', target: `under ${megabytes(most)}`, holds: used < most };
}

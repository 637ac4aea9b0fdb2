import type { MethodFlow } from '../../dotnet/flow/method-flow.ts';
import type { Region } from '../../dotnet/flow/regions.ts';
import type { Block } from '../../dotnet/flow/steps.ts';

/** The first blocks of the `catch` handlers that an exception in this block may go to. */
function catchersOf(block: Block): Block[] {
  const found: Block[] = [];
  for (let region: Region | undefined = block.region; region !== undefined; region = region.parent) {
    for (const { kind, first } of region.handlers) if (kind === 'catch') found.push(first);
  }
  return found;
}

function successorsOf(block: Block): Block[] {
  return [...block.liveSuccessors, ...catchersOf(block)];
}

function isReturn({ last }: Block): boolean {
  return last.form.family === 'ret' || last.form.family === 'jmp';
}

/** Just the first block, if the method never returns. */
function pathToReturn(first: Block): Block[] {
  const previous = new Map<Block, Block | undefined>([[first, undefined]]);
  for (const block of previous.keys()) {
    if (isReturn(block)) {
      const path: Block[] = [];
      for (let each: Block | undefined = block; each !== undefined; each = previous.get(each)) path.push(each);
      return path.reverse();
    }
    for (const next of successorsOf(block)) if (!previous.has(next)) previous.set(next, block);
  }
  return [first];
}

/** The blocks that run to their end before any return. They all lie on any one path, where no detour leads past them. */
export function unavoidableBlocks({ root }: MethodFlow): Set<Block> {
  const path = pathToReturn(root.first);
  const positions = new Map(path.map((block, i) => [block, i]));
  const unavoidable = new Set<Block>();
  const visited = new Set<Block>();
  let furthest = 0;
  path.forEach((start, i) => {
    if (furthest <= i && catchersOf(start).length === 0) unavoidable.add(start);
    const pending = successorsOf(start);
    for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
      const position = positions.get(block) ?? (isReturn(block) ? path.length : undefined);
      if (position !== undefined) furthest = Math.max(furthest, position);
      else if (!visited.has(block)) for (const next of successorsOf(block)) pending.push(next);
      visited.add(block);
    }
  });
  return unavoidable;
}

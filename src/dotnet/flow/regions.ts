/** Exception clauses as a tree, and the rules for entering and leaving its parts. ECMA-335 I.12.4.2 */
import { LIMITS } from '../../binary/limits.ts';
import type { ExceptionClause } from '../cil/exception-clauses.ts';
import { labelOf } from '../cil/instructions.ts';
import type { MethodBody } from '../cil/method-body.ts';
import type { Type } from '../types/system/types.ts';
import { InvalidIlError } from './invalid-il.ts';
import type { Block } from './steps.ts';

/** The handler that a filter guards is a `catch` with a `filter`. */
type RegionKind = 'method' | 'try' | 'filter' | 'catch' | 'finally' | 'fault';

export class Region {
  readonly kind: RegionKind;
  readonly start: number;
  /** Exclusive. */
  readonly end: number;
  parent: Region | undefined;
  depth = 0;
  first!: Block;
  /** Of a `try`: catches in the order in which they are asked, or one `finally` or `fault`. */
  readonly handlers: Region[] = [];
  /** Of a handler or a filter: its `try`. */
  guarded: Region | undefined;
  clause: ExceptionClause | undefined;
  filter: Region | undefined;
  /** Of a `catch` with no filter, once it is reached. */
  catchType: Type | undefined;

  constructor(kind: RegionKind, start: number, end: number) {
    this.kind = kind;
    this.start = start;
    this.end = end;
  }

  /** Itself included. */
  contains(inner: Region): boolean {
    let region = inner;
    while (region.depth > this.depth) region = region.parent as Region;
    return region === this;
  }

  /** Itself, or the nearest around it, that is no `try`. */
  get enclosingHandler(): Region {
    let region: Region = this;
    while (region.kind === 'try') region = region.parent as Region;
    return region;
  }

  toString(): string {
    return `the ${this.kind} block at ${labelOf(this.start)}`;
  }
}

/** Inner ones first. Catches with the same protected range share one `try`. */
function regionsOf(clauses: readonly ExceptionClause[]): Region[] {
  const regions: Region[] = [];
  const shared = new Map<string, Region>();
  for (const clause of clauses) {
    const isCatch = clause.kind === 'catch' || clause.kind === 'filter';
    const range = `${clause.tryStart} ${clause.tryEnd}`;
    let guarded = isCatch ? shared.get(range) : undefined;
    if (guarded === undefined) {
      guarded = new Region('try', clause.tryStart, clause.tryEnd);
      regions.push(guarded);
      if (isCatch) shared.set(range, guarded);
    }
    const handler = new Region(
      clause.kind === 'filter' ? 'catch' : clause.kind,
      clause.handlerStart,
      clause.handlerEnd,
    );
    handler.guarded = guarded;
    handler.clause = clause;
    guarded.handlers.push(handler);
    regions.push(handler);
    if (clause.kind !== 'filter') continue;
    handler.filter = new Region('filter', clause.filterStart, clause.handlerStart);
    handler.filter.guarded = guarded;
    regions.push(handler.filter);
  }
  return regions;
}

/** Puts the regions under `root`, the whole method's, and gives each block its own. */
export function buildRegions(
  body: MethodBody,
  clauses: readonly ExceptionClause[],
  blocks: readonly Block[],
  root: Region,
): void {
  const regions = regionsOf(clauses).reverse();
  regions.sort((a, b) => a.start - b.start || b.end - a.end || Number(a.kind === 'try') - Number(b.kind === 'try'));
  const refuse = (region: Region, expected: string, found: string): never => {
    throw new InvalidIlError(body, region.start, expected, found);
  };
  for (const region of regions) if (region.end <= region.start) refuse(region, `code in ${region}`, 'none');

  let open = root;
  let next = 0;
  for (const block of blocks) {
    while (open.end <= block.offset) open = open.parent as Region;
    for (; regions[next]?.start === block.offset; next++) {
      const region = regions[next];
      if (region.end > open.end) refuse(region, `${region} to lie inside or outside ${open}`, 'that they overlap');
      if (open.depth >= LIMITS.nesting.most) refuse(region, `at most the limit of ${LIMITS.nesting.text}`, 'more');
      if (open.kind === 'filter') refuse(region, 'no exception block inside a filter', `${region}`);
      region.parent = open;
      region.depth = open.depth + 1;
      region.first = block;
      open = region;
    }
    block.region = open;
  }
  for (const region of regions) {
    const { guarded } = region;
    if (region.start === 0 && guarded !== undefined)
      refuse(region, 'the method to start outside handlers', `${region}`);
    if (guarded !== undefined && (guarded.contains(region) || region.contains(guarded))) {
      refuse(region, `${region} apart from ${guarded}`, 'one inside the other');
    }
  }
}

/** Why control may not go from one block to the other, as what was expected instead. */
export function transferFault(from: Block, to: Block): string | undefined {
  const isLeave = from.last.form.family === 'leave';
  let entered = to.region;
  while (entered.kind === 'try' && entered.first === to && !entered.contains(from.region)) {
    entered = entered.parent as Region;
  }
  for (let left = from.region; left !== entered; left = left.parent as Region) {
    // A catch may go back into its own try.
    if (isLeave && left.kind === 'catch' && left.guarded === entered) return undefined;
    if (left.contains(entered)) return `no jump into the middle of ${entered}`;
    if (!isLeave) return `leave, to get out of ${left}`;
    if (left.kind !== 'try' && left.kind !== 'catch') return `no jump out of ${left}`;
  }
  return undefined;
}

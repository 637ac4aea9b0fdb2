/* The sites and the calls of one body, each with how often it runs. */

import { classText } from '../../source/jvm/descriptors.ts';
import type { Place } from '../../source/place.ts';
import type { Call, Noter, Scan } from '../platform.ts';
import {
  type Finding,
  findingKey,
  rarer,
  type Site,
  type SiteKind,
  siteAt,
  type UnknownCall,
  type When,
} from '../site.ts';
import { blocksInUse, caughtExceptions } from './caught-exceptions.ts';
import { type Choice, choicesOf, varargsArrays } from './instruction-effects.ts';
import type { Node, Program } from './program.ts';
import { refills } from './refills.ts';
import type { Allocation } from './target.ts';
import type { ValueFlow } from './value-flow.ts';
import type { Step } from './value-machine.ts';

const FIXES: Readonly<Partial<Record<SiteKind, string>>> = {
  box: 'Keep the value primitive, with a primitive collection or interface.',
  array: 'Keep one array in a field and reuse it.',
  'varargs array': 'Call an overload without varargs, or pass an array that you keep.',
  lambda: 'Capture nothing, by passing the state as an argument, or keep the lambda in a field.',
  closure: 'A lambda changes this variable: keep it in a field, or make the function that takes the lambda inline.',
  string: 'Append to a StringBuilder that you reuse, or build the text off the hot path.',
  iterator: 'Loop over an array, or over a list by index.',
  exception: 'Test for the condition first, in place of catching what it throws.',
  'async state machine': 'Call no suspend function here except as the last thing that it does.',
};
const OBJECT_FIX = 'Keep one in a field and reuse it, or pass its parts as primitives.';
const GROWTH_FIX = 'Give it enough capacity beforehand.';
const RARE_FIX = 'None is needed: it is not on the usual path.';

/** What HotSpot's escape analysis may replace by its fields. */
const REMOVABLE: readonly SiteKind[] = ['box', 'object', 'lambda', 'closure', 'iterator', 'varargs array'];

/** The methods of a wider call are analysed for any arguments, or a large hierarchy would multiply the graph. */
const MOST_TARGETS_WITH_ARGUMENTS = 8;

const NOTHING: readonly never[] = [];

type Frequency = Pick<Finding, 'when' | 'inLoop'>;

function adviceFor({ kind, fix }: Allocation, when: When): string {
  if (when === 'growth') return GROWTH_FIX;
  return when === 'once' || when === 'throw' ? RARE_FIX : (fix ?? FIXES[kind] ?? OBJECT_FIX);
}

/** A run keeps hundreds of thousands, and a closure for `place` would be larger than the call. */
class CallAt implements Call<Node> {
  readonly target: Node;
  readonly when: When;
  readonly inLoop: boolean;
  readonly #placeAt: (offset: number) => Place;
  readonly #offset: number;
  #place: Place | undefined;

  constructor(placeAt: (offset: number) => Place, offset: number, target: Node, when: When, inLoop: boolean) {
    this.target = target;
    this.when = when;
    this.inLoop = inLoop;
    this.#placeAt = placeAt;
    this.#offset = offset;
  }

  place(): Place {
    this.#place ??= this.#placeAt(this.#offset);
    return this.#place;
  }
}

class BodyScan implements Scan<Node> {
  readonly sites: Site[] = [];
  readonly unknownCalls: UnknownCall[] = [];
  readonly calls: Call<Node>[] = [];
  readonly #program: Program;
  readonly #note: Noter;
  readonly #placeAt: (offset: number) => Place;

  constructor(program: Program, node: Node, note: Noter) {
    this.#program = program;
    this.#note = note;
    this.#placeAt = program.placesIn(node.method);
  }

  add(choice: Choice, offset: number, frequency: Frequency): void {
    const { inLoop } = frequency;
    const when = choice.length > 1 ? rarer(frequency.when, 'sometimes') : frequency.when;
    for (const { runs, crowd, allocations = [], unknown, assumption } of choice) {
      for (const allocation of allocations)
        this.#addSite(allocation, offset, { when: rarer(when, allocation.when), inLoop });
      if (this.#program.scope.inputs === undefined) continue;
      if (assumption !== undefined) this.#note(assumption);
      if (runs !== undefined && !this.#program.isInert(runs.method)) {
        const target = this.#program.node(
          runs.method,
          choice.length > MOST_TARGETS_WITH_ARGUMENTS ? undefined : runs.args,
        );
        this.calls.push(new CallAt(this.#placeAt, offset, target, when, inLoop));
      }
      if (crowd !== undefined)
        this.calls.push(new CallAt(this.#placeAt, offset, this.#program.nodeOfCrowd(crowd), when, inLoop));
      if (unknown !== undefined) {
        const place = this.#placeAt(offset);
        const key = findingKey(place.method, 'unknown call', unknown.callee);
        this.unknownCalls.push({ ...unknown, when, inLoop, ...place, key });
      }
    }
  }

  #addSite(allocation: Allocation, offset: number, { when, inLoop }: Frequency): void {
    const { kind, allocated, bytes } = allocation;
    const mayBeRemoved = REMOVABLE.includes(kind);
    const fix = adviceFor(allocation, when);
    this.sites.push(siteAt(this.#placeAt(offset), { kind, allocated, bytes, when, inLoop, mayBeRemoved, fix }));
  }
}

function targetsWithoutCode(program: Program, { method: { owner, member }, args }: Node): Choice {
  const { name, descriptor, isStatic } = member;
  const reference = {
    kind: owner.isInterface ? 'InterfaceMethodref' : 'Methodref',
    owner: owner.name,
    name,
    descriptor,
  } as const;
  return program.dispatcher.targets({ caller: owner, kind: isStatic ? 'static' : 'virtual', reference, args });
}

function scanCode(program: Program, { method }: Node, flow: ValueFlow, scan: BodyScan): void {
  const { paths, control, steps } = flow;
  const refilling = refills(program, method, flow);
  const ofMethod = method.member.name === '<clinit>' || method.member.name === '$values' ? 'once' : 'always';
  // By itself a class cannot tell what its calls throw.
  const seesThrows = program.scope.inputs !== undefined && flow.code.exceptionTable.length > 0;
  const inUse = seesThrows ? blocksInUse(program, method.owner, flow) : undefined;
  function frequencyAt(offset: number): Frequency {
    const { index } = control.blockAt(offset);
    return {
      when: rarer(rarer(ofMethod, inUse?.[index] === 0 ? 'throw' : paths.when[index]), refilling[index] ?? 'always'),
      inLoop: paths.inLoop[index] === 1,
    };
  }
  const varargs = varargsArrays(program.scope.library, steps.values());
  for (const offset of [...steps.keys()].sort((a, b) => a - b)) {
    for (const choice of choicesOf(program, method.owner, steps.get(offset) as Step, varargs.has(offset)))
      scan.add(choice, offset, frequencyAt(offset));
  }
  for (const [offset, name] of seesThrows ? caughtExceptions(program, method.owner, flow) : []) {
    const allocation = { kind: 'exception', allocated: classText(name), bytes: null, when: 'sometimes' } as const;
    scan.add([{ allocations: [allocation] }], offset, frequencyAt(offset));
  }
}

function compact<Item>(items: readonly Item[]): readonly Item[] {
  return items.length === 0 ? NOTHING : items.slice();
}

export function scanBody(program: Program, node: Node, note: Noter): Scan<Node> {
  const scan = new BodyScan(program, node, note);
  const flow = node.targets === undefined ? program.takeFlow(node) : undefined;
  node.method.owner.read(() => {
    if (flow !== undefined) scanCode(program, node, flow, scan);
    else scan.add(node.targets ?? targetsWithoutCode(program, node), 0, { when: 'always', inLoop: false });
  });
  // A list that was pushed to has room for many more, and a run keeps these to its end.
  return { sites: compact(scan.sites), unknownCalls: compact(scan.unknownCalls), calls: compact(scan.calls) };
}

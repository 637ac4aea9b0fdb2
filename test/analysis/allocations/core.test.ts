import { describe, expect, test } from 'vitest';
import { CauseFinder } from '../../../src/analysis/allocations/causes.ts';
import { Follower } from '../../../src/analysis/allocations/follow.ts';
import { classifyPaths } from '../../../src/analysis/allocations/paths.ts';
import type { Scan } from '../../../src/analysis/allocations/platform.ts';
import { type When, withoutNumbers } from '../../../src/analysis/allocations/site.ts';
import { Baseline } from '../../../src/analysis/gate/baseline.ts';

interface Body {
  readonly calls?: readonly (readonly [target: number, when: When, inLoop?: boolean])[];
  readonly site?: When;
  readonly unknown?: When;
}

/** Methods are numbers, and 0 is the root. */
function graphOf(bodyOf: (node: number) => Body, scanned: number[] = []) {
  const scan = (node: number): Scan<number> => {
    scanned.push(node);
    const { calls = [], site, unknown } = bodyOf(node);
    const place = { method: `${node}`, body: `${node}`, offset: 0, source: null };
    const found = { ...place, inLoop: false, key: `${node} | object | T` };
    return {
      calls: calls.map(([target, when, inLoop = false], offset) => ({
        target,
        when,
        inLoop,
        place: () => ({ ...place, offset }),
      })),
      sites: site
        ? [{ ...found, when: site, kind: 'object', allocated: 'T', bytes: 24, mayBeRemoved: false, fix: '' }]
        : [],
      unknownCalls: unknown ? [{ ...found, when: unknown, callee: 'F', reason: '' }] : [],
    };
  };
  return { scan, isInput: () => true };
}

const follower = (bodyOf: (node: number) => Body, allowGrowth = false, scanned: number[] = []) =>
  new Follower(graphOf(bodyOf, scanned), allowGrowth);

const follow = (bodies: Body[], allowGrowth = false) => follower((node) => bodies[node], allowGrowth).follow(0);

test.each([
  ['always', 'always', 'always', 'allocates'],
  ['sometimes', 'always', 'sometimes', 'allocates'],
  ['growth', 'sometimes', 'growth', 'allocates'],
  ['growth', 'once', 'once', 'none'],
  ['throw', 'always', 'throw', 'none'],
] as const)('a call made %s to a site that runs %s gives %s', (call, site, when, verdict) => {
  expect(follow([{ calls: [[1, call]] }, { site }])).toMatchObject({ verdict, sites: [{ when }] });
});

test('growth is allowed only on request', () => {
  expect(follow([{ site: 'growth', unknown: 'growth' }], true).verdict).toBe('none');
  expect(follow([{ unknown: 'growth' }]).verdict).toBe('unknown');
});

test('a site outweighs an unknown call, and an unknown call before a throw counts for nothing', () => {
  expect(follow([{ site: 'sometimes', unknown: 'always' }]).verdict).toBe('allocates');
  expect(follow([{ unknown: 'throw' }])).toMatchObject({ verdict: 'none', unknownCalls: [] });
});

test('the chain is the shortest of those that run most often', () => {
  const { sites } = follow([
    {
      calls: [
        [4, 'throw'],
        [1, 'always'],
        [3, 'always', true],
      ],
    },
    { calls: [[2, 'always']] },
    { calls: [[4, 'always']] },
    { calls: [[4, 'always']] },
    { site: 'always' },
  ]);
  expect(sites).toMatchObject([{ when: 'always', inLoop: true, chain: [{ method: '0' }, { method: '3' }] }]);
});

test('a cycle 10,000 calls long is followed, and its chain keeps both ends', () => {
  const bodyOf = (node: number): Body => ({
    calls: [[(node + 1) % 10_001, 'always']],
    site: node === 10_000 ? 'always' : undefined,
  });
  const [{ chain, omittedCalls }] = follower(bodyOf).follow(0).sites;
  expect([chain[0].method, chain.at(-1)?.method, chain.length + omittedCalls]).toEqual(['0', '9999', 10_000]);
});

test.each([
  [{ site: 'sometimes' }, 'allocates'],
  [{ unknown: 'always' }, 'unknown'],
  [{ site: 'throw' }, 'none'],
] as const)('every method of a long chain that ends in %o is judged %s', (end, verdict) => {
  const shared = follower((node) => (node < 2000 ? { calls: [[node + 1, 'always']] } : end));
  for (let root = 0; root <= 2000; root++) {
    const outcome = shared.follow(root);
    expect(outcome.verdict).toBe(verdict);
    if (verdict === 'none') continue;
    const [{ chain, omittedCalls }] = [...outcome.sites, ...outcome.unknownCalls];
    expect(chain.length + omittedCalls).toBe(2000 - root);
    if (root < 2000) expect([chain[0].method, chain.at(-1)?.method]).toEqual([`${root}`, '1999']);
  }
});

test('a site past the budget outweighs a near unknown call, and the list is said to be partial', () => {
  const bodyOf = (node: number): Body =>
    node < 30_000 ? { calls: [[node + 1, 'always']], unknown: node === 1 ? 'always' : undefined } : { site: 'always' };
  expect(follower(bodyOf).follow(0)).toMatchObject({ verdict: 'allocates', isPartial: true });
});

test('each body is scanned once for all roots', () => {
  const scanned: number[] = [];
  const shared = follower((node) => (node < 2 ? { calls: [[2, 'always']] } : { site: 'always' }), false, scanned);
  expect([shared.follow(0).verdict, shared.follow(1).verdict]).toEqual(['allocates', 'allocates']);
  expect(scanned).toEqual([0, 2, 1]);
});

test('calls that lead to ever more methods are unknown', () => {
  expect(follower((node) => ({ calls: [[node + 1, 'always']] })).follow(0).verdict).toBe('unknown');
});

describe('a gate', () => {
  function causesOf(bodyOf: (node: number) => Body, roots: number[], scanned: number[] = []) {
    const [shared, finder] = [follower(bodyOf), new CauseFinder(graphOf(bodyOf, scanned), false)];
    return roots.flatMap((root) => finder.causes(root, shared.follow(root)));
  }
  /** Each number is a call. The last method allocates. */
  function causesIn(bodies: number[][], roots = [0]) {
    const bodyOf = (node: number): Body =>
      node === bodies.length ? { site: 'always' } : { calls: bodies[node].map((target) => [target, 'always']) };
    return causesOf(bodyOf, roots);
  }
  const freshIn = (causes, accepted) =>
    new Baseline(
      'allocs',
      accepted.map(({ key }) => key),
    )
      .compare(causes)
      .fresh.map(({ key }) => key);

  test.each([
    ['a second call', [[1, 1], [3], []], [0], ['0 | allocating call | 1']],
    ['a second call further down', [[1], [3, 3], []], [0], ['1 | allocating call | 3']],
    ['a call from another root', [[1], [3], [3]], [0, 2], ['2 | allocating call | 3']],
    ['no call of a method that allocates nothing', [[2, 1, 2], [3], []], [0], []],
    ['no root that was reached before', [[1], [3], []], [1, 0], []],
  ])('with a baseline fails %s', (_, bodies, roots, fresh) => {
    expect(freshIn(causesIn(bodies, roots), causesIn([[1], [3], []]))).toEqual(fresh);
  });

  test('reports a new site once, and not the calls on the way', () => {
    expect(
      freshIn(
        causesIn([
          [1, 1],
          [0, 2],
        ]),
        [],
      ),
    ).toEqual(['2 | object | T']);
  });

  test('walks each method once for all roots', () => {
    const scanned: number[] = [];
    const bodyOf = (node: number): Body => ({ calls: [[(node + 1) % 500, 'always']], site: 'always' });
    const causes = causesOf(bodyOf, [...new Array(500).keys()], scanned);
    expect([causes.length, scanned.length]).toEqual([1000, 500]);
  });
});

test('blocks are told apart by the ways to a return', () => {
  // 0 throws in 1 or goes on to a loop of 2 and 3, which returns in 4.
  const { when, inLoop } = classifyPaths([[1, 2], [], [3, 4], [2], []], [4]);
  expect(when).toEqual(['always', 'throw', 'always', 'sometimes', 'always']);
  expect([...inLoop]).toEqual([0, 0, 1, 1, 0]);
});

test('a marked local function keeps its name in a baseline when methods are added before it', () => {
  expect(withoutNumbers('Game::<Update>g__Step|11_0(int)')).toBe('Game::<Update>g__Step|(int)');
});

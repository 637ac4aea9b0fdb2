import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FIXTURE } from '../analysis/allocations/jvm-score.ts';
import { bytelens, cartClass, folderWith, SHOP_DLL, SHOP_JAR } from './cli.ts';

const PATTERNS = `${FIXTURE}/patterns.jar`;
const [BEFORE, SHIFTED, AFTER] = ['before', 'shifted', 'after'].map((name) => `${FIXTURE}/gate/${name}`);
const allocs = (...words) => bytelens(['allocs', ...words]);

function baselineOf(input) {
  const path = join(folderWith(), 'allocs.baseline');
  expect(allocs(input, '--write-baseline', path).status).toBe(0);
  return path;
}

describe('the report', () => {
  test('lists sites by method, with kind, type, bytes, when, line and fix', () => {
    expect(allocs(BEFORE, '--method', 'ring').stdout).toMatch(
      /^shop\.Till::ring\(long\)\n {2}box +java\.lang\.Long +24 B +on some paths +shop\/Till\.java:18\n +fix: Keep the value primitive/,
    );
  });

  test('gives verdicts with chains and assumptions, and exits 0 without a check', () => {
    const { status, stdout } = allocs(BEFORE, '--from', 'ring');
    expect(status).toBe(0);
    expect(stdout).toMatch(/ring\(long\): allocates\n/);
    expect(stdout).toMatch(
      /from shop\.Till::ring\(long\) +shop\/Till\.java:21\n +→ shop\.Till::print\(\) +shop\/Till\.java:25/,
    );
    expect(stdout).toMatch(/Note: JVM: a field holds only/);
  });

  test('has one JSON shape for both platforms', () => {
    const { methods } = allocs(PATTERNS, SHOP_DLL, '--from', 'boxDouble', '--from', 'Cart::Sum', '--json').json;
    expect(methods).toMatchObject([
      {
        type: 'patterns.Language',
        name: 'boxDouble',
        verdict: 'allocates',
        sites: [{ kind: 'box', allocated: 'java.lang.Double', bytes: 24, when: 'always' }],
      },
      {
        type: 'Shop.Cart',
        name: 'Sum',
        verdict: 'allocates',
        sites: expect.arrayContaining([expect.objectContaining({ kind: 'box', bytes: 24 })]),
      },
    ]);
  });

  test.each([
    [[SHOP_JAR, '--from', 'totl'], /--from totl matches no method. Nearest: shop.Cart::total/],
    [[SHOP_JAR, '--from', 'total', '--method', 'add'], /use --from/],
    [[SHOP_DLL, '--runtime', 'clr'], /coreclr, mono/],
    [[SHOP_JAR, '--check'], /nothing to check/],
    [[SHOP_DLL, '--check'], /nothing to check/],
    [[BEFORE, '--baseline', 'nowhere.baseline'], /no such file. Make it with --write-baseline/],
  ])('%j exits 2 and says why', (words, message) => {
    expect(allocs(...words)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

describe('a check', () => {
  test('exits 1 unless every verdict is none', () => {
    expect(allocs(BEFORE, '--from', 'add', '--check').status).toBe(0);
    expect(allocs(BEFORE, '--from', 'add', '--from', 'print', '--check').status).toBe(1);
    expect(allocs(AFTER, '--from', 'add', '--check', '--json')).toMatchObject({
      status: 1,
      json: { methods: [{ verdict: 'unknown' }], check: { passed: false, failures: [{ rule: 'BL1002' }] } },
    });
  });

  test('allows growth only when asked', () => {
    const words = [PATTERNS, '--from', 'growingStack', '--check'];
    expect([allocs(...words).status, allocs(...words, '--allow-growth').status]).toEqual([1, 0]);
  });

  test('without --from judges the marked methods', () => {
    const { status, json } = allocs(BEFORE, '--check', '--json');
    expect([status, json.methods.map(({ name }) => name)]).toEqual([1, ['add', 'ring']]);
  });

  test('does not pass when an input is damaged', () => {
    const { status, stdout } = allocs(
      BEFORE,
      folderWith({ 'Cut.class': cartClass.subarray(0, 99) }),
      '--from',
      'add',
      '--check',
    );
    expect(status).toBe(2);
    expect(stdout).not.toContain('passed');
  });

  test('puts all that a library allocates down to each call of it', () => {
    const words = [
      `${PATTERNS}!/patterns/Services.class`,
      '--ref',
      PATTERNS,
      '--from',
      'noisyTemplate',
      '--check',
      '--json',
    ];
    expect(allocs(...words).json.check.failures.map(({ key }) => key)).toEqual([
      'patterns.Services::noisyTemplate() | allocating call | patterns.Services$Handler::handle()',
    ]);
  });
});

describe('a baseline', () => {
  test('outlives moved lines and renumbered lambdas and classes', () => {
    const path = baselineOf(BEFORE);
    expect(allocs(SHIFTED, '--baseline', path, '--json')).toMatchObject({ status: 0, json: { check: { stale: [] } } });
    expect(readFileSync(baselineOf(SHIFTED), 'utf8')).toBe(readFileSync(path, 'utf8'));
  });

  test('fails a second identical site and a new unknown call, as errors with file and line', () => {
    const path = baselineOf(BEFORE);
    const written = readFileSync(path, 'utf8');
    const { status, stdout } = allocs(AFTER, '--baseline', path, '--msbuild');
    const file = resolve(AFTER, 'shop', 'Till.java');
    expect(status).toBe(1);
    expect(stdout.match(/^.*?: error \w+/gm)).toEqual([`${file}(14): error BL1002`, `${file}(20): error BL1001`]);
    expect(readFileSync(path, 'utf8')).toBe(written);
  });

  test('is not written from damaged input, nor over another kind of file', () => {
    const folder = folderWith({ 'Cut.class': cartClass.subarray(0, 99), 'notes.txt': 'mine' });
    expect(allocs(BEFORE, folder, '--write-baseline', join(folder, 'new')).status).toBe(2);
    for (const flag of ['--write-baseline', '--sarif'])
      expect(allocs(BEFORE, flag, join(folder, 'notes.txt')).status).toBe(2);
    expect(readdirSync(folder).sort()).toEqual(['Cut.class', 'notes.txt']);
    expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('mine');
  });
});

describe('SARIF', () => {
  function resultsOf(...words) {
    const path = join(folderWith(), 'out.sarif');
    allocs(...words, '--sarif', path);
    const log = JSON.parse(readFileSync(path, 'utf8'));
    expect(log.version).toBe('2.1.0');
    return log.runs[0].results;
  }
  const place = ({ physicalLocation: { artifactLocation, region } }) => `${artifactLocation.uri}:${region.startLine}`;

  test('has paths from the root of the sources, and chains as code flows', () => {
    const result = resultsOf(BEFORE, '--check', '--source-root', `${FIXTURE}/gate`).find(({ message }) =>
      message.text.includes('print'),
    );
    expect(result).toMatchObject({ ruleId: 'BL1001', level: 'error' });
    expect(place(result.locations[0])).toBe('before/shop/Till.java:25');
    expect(result.codeFlows[0].threadFlows[0].locations.map(({ location }) => place(location))).toEqual([
      'before/shop/Till.java:21',
      'before/shop/Till.java:25',
    ]);
  });

  test('finds the source of an assembly', () => {
    const [{ locations }] = resultsOf(SHOP_DLL, '--method', 'Sum');
    expect(existsSync(locations[0].physicalLocation.artifactLocation.uri)).toBe(true);
  });

  test('has fingerprints that differ between results and outlive a rebuild', () => {
    const prints = (...words) =>
      resultsOf(...words)
        .map(({ partialFingerprints }) => JSON.stringify(partialFingerprints))
        .sort();
    const before = prints(BEFORE, '--check');
    expect(prints(SHIFTED, '--check')).toEqual(before);
    expect(new Set([...before, ...prints(AFTER, '--baseline', baselineOf(BEFORE))]).size).toBe(before.length + 2);
  });
});

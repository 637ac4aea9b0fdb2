import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { type AllocsRequest, allocs, type JudgedMethod } from '../../../src/commands/allocs.ts';
import { openBytes } from '../../../src/index.ts';
import { readFixture } from '../../files.ts';
import { score } from './dotnet-score.ts';

const read = (name: string) => readFixture(`dotnet/allocations/${name}`);

/** The first file is the input. No runtime is at hand. */
function workspace(input: string, others: Record<string, Uint8Array> = {}) {
  return openBytes({ [input]: read(input), ...others }, { inputs: [input] });
}

function judge(from: string, others = {}, request: AllocsRequest = {}) {
  return [...allocs(workspace('Game.dll', others), { from: [from], ...request }).methods][0] as JudgedMethod;
}

function listed(selector: string) {
  return [...allocs(workspace('Game.dll'), { methods: [selector] }).methods].flatMap(({ sites }) => sites);
}

describe.each([
  ['Plain', 'coreclr'],
  ['PlainDebug', 'coreclr'],
  ['PlainMono', 'mono'],
] as const)('%s against its measurements on %s', (name, runtime) => {
  const result = () => score(workspace(`${name}.dll`), read(`${name}.bytes.txt`).toString(), runtime);

  test('misses nothing, clears what allocates nothing, and states exact sizes', () => {
    const { patterns, missed, cleared, falseAlarms, sized, wrongSizes } = result();
    expect(patterns).toBeGreaterThan(100);
    expect(missed).toEqual([]);
    expect(cleared, `${falseAlarms}`).toBeGreaterThanOrEqual(0.95);
    expect(sized).toBeGreaterThan(25);
    expect(wrongSizes).toEqual([]);
  });
});

test('methods that the runtime makes async agree with their measurements', () => {
  const result = score(workspace('RuntimeAsync.dll'), read('RuntimeAsync.bytes.txt').toString(), 'coreclr');
  // With no runtime at hand, `ConfigureAwait` is not known to leave its task as it was.
  const falseAlarms = ['Awaits::FinishedConfigured'];
  expect(result).toMatchObject({ patterns: 12, missed: [], falseAlarms, wrongSizes: [] });
  const [{ sites }] = allocs(workspace('RuntimeAsync.dll'), { from: ['PastFailure'] }).methods;
  expect(sites).toContainEqual(expect.objectContaining({ kind: 'array', when: 'always' }));
});

test.each([
  ['Objects::NoFields', 'always'],
  ['Objects::InFinally', 'always'],
  ['Objects::OnOnePath', 'sometimes'],
  ['Growth::OwnList', 'growth'],
  ['Growth::OwnPool', 'growth'],
  ['Lambdas::Cached', 'once'],
  ['Rare::TypeInitialiser', 'once'],
  ['Rare::Guard', 'throw'],
])('%s has a site whose `when` is %s', (from, when) => {
  const [{ sites }] = allocs(workspace('Plain.dll'), { from: [from] }).methods;
  const own = sites.filter(({ method }) => !method.includes('.cctor') || method.includes('Tables'));
  expect(own[0].when).toBe(when);
});

describe('a list of sites', () => {
  test('puts a lambda under the overload that has it', () => {
    expect(listed('Spawn(long)')).toMatchObject([
      { kind: 'closure', bytes: 24, method: 'Game::Spawn(long)', source: { file: '/src/Game.cs', line: 18 } },
      { kind: 'delegate', bytes: 64 },
      { kind: 'box', allocated: 'long', method: 'Game::Spawn(long)' },
    ]);
  });

  test.each([
    ['Local', ['array']],
    ['Waves', ['iterator', 'box', 'object', 'iterator']],
    ['Load', ['async state machine', 'object']],
    ['Log', ['params array', 'box']],
    ['Sum', ['boxed enumerator']],
    ['Tick', []],
  ])('names the kinds in %s', (method, kinds) => {
    expect(listed(method).map(({ kind }) => kind)).toEqual(kinds);
  });

  test('marks loops, and what the optimiser may remove', () => {
    expect(listed('Log')[0]).toMatchObject({ inLoop: true, mayBeRemoved: expect.any(Boolean), bytes: 40 });
    expect(listed('Scratch')).toMatchObject([{ inLoop: false, mayBeRemoved: true }]);
    expect(listed('Local')).toMatchObject([{ mayBeRemoved: false }]);
  });

  test('keeps its keys when code is added before them', () => {
    const keys = (file: string) =>
      [...allocs(workspace(file)).methods].flatMap(({ method, sites }) =>
        /Earlier|<>/.test(method) ? [] : sites.map(({ key }) => key),
      );
    expect(keys('GameEdited.dll')).toEqual(keys('Game.dll'));
  });
});

describe('a verdict', () => {
  test('does not take an endless loop for the way to a throw', () => {
    expect(judge('Forever')).toMatchObject({ verdict: 'allocates', sites: [{ inLoop: true }] });
  });

  test('follows calls into another assembly, and says what to pass when it is missing', () => {
    expect(judge('Twice', { 'Library.dll': read('Library.dll') }).verdict).toBe('none');
    expect(judge('Twice')).toMatchObject({
      verdict: 'unknown',
      unknownCalls: [{ callee: 'Library::Twice(int)', reason: expect.stringContaining('--ref') }],
    });
  });

  test('takes nothing from a reference assembly', () => {
    const { verdict, unknownCalls } = judge('Twice', { 'Library.dll': read('LibraryReference.dll') });
    expect(verdict).toBe('unknown');
    expect(unknownCalls[0].reason).toContain('reference assembly');
  });

  test("takes nothing from the engine's class library", () => {
    const corlib = readFileSync(new URL('../../../corlib/corlib.dll', import.meta.url));
    const inputs = openBytes({ 'corlib.dll': corlib });
    const [method] = allocs(inputs, { from: ['List<int>::get_Count'] }).methods as Iterable<JudgedMethod>;
    expect(method.verdict).toBe('unknown');
    expect(method.unknownCalls[0].reason).toContain('own class library');
  });

  test.each([
    ['Call', 'unknown'],
    ['Count', 'unknown'],
    ['Native', 'none'],
    ['Grow', 'unknown'],
    ['Fork', 'unknown'],
    ['Cache<int>::Get', 'allocates'],
    ['Cache<string>::Get', 'none'],
    ['Cache<Game>::Get', 'none'],
    ['Cache<Physics?>::Get', 'allocates'],
    ['Cache<T>::Get', 'allocates'],
    ['Cache::Hash', 'unknown'],
  ])('for %s is %s', (from, verdict) => {
    expect(judge(from).verdict).toBe(verdict);
  });

  test('is refused for a type argument that names nothing', () => {
    expect(() => judge('Cache<Nowhere>::Get')).toThrow('Nowhere names no type');
  });

  test('is given to marked methods, properties and types', () => {
    const methods = [...allocs(workspace('Game.dll'), { marked: true }).methods];
    expect(methods.map(({ name, verdict }) => `${name} ${verdict}`)).toEqual([
      'Tick none',
      'get_Boxed allocates',
      'Step none',
      'Mass none',
    ]);
  });
});

test("a Unity assembly gets Mono's sizes unless told otherwise", () => {
  const bytes = (request: AllocsRequest) => [...allocs(workspace('Player.dll'), request).methods][0].sites[0].bytes;
  expect([bytes({}), bytes({ runtime: 'coreclr' })]).toEqual([40, 32]);
});

test('a Debug build is said to be one', () => {
  const notes = (file: string) => {
    const result = allocs(workspace(file));
    return [...result.methods].length > 0 && [...result.notes].join();
  };
  expect(notes('PlainDebug.dll')).toContain('Debug build');
  expect(notes('Plain.dll')).toBe('');
});

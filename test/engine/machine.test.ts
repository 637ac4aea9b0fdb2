import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { INTS, longOf, returnLong } from '../../src/engine/runtime/values.ts';
import { fixture, load, tracerWith } from './machines.ts';

const MIB = 2 ** 20;

function limits(options = {}) {
  const { machine, output } = load(fixture('engine-limits/Limits.dll'), options);
  const method = (name) => machine.method(machine.module.findType('Limits').methodsNamed(name)[0]);
  return { machine, output, method, call: (name, ...slots) => machine.run(() => method(name).code(...slots)) };
}

const namesOf = ({ chain }) => chain.map(({ method }) => method.definition.name);

describe('no handler, filter or finally sees', () => {
  test.each([
    ['Spin', { steps: 100_000 }, { kind: 'budget', budget: 'steps' }],
    ['Spin', { steps: 20_000_000 }, { kind: 'budget', budget: 'steps' }],
    ['Spin', { milliseconds: 20 }, { kind: 'budget', budget: 'time' }],
    ['OnlyThrow', { milliseconds: 20 }, { kind: 'budget', budget: 'time' }],
    ['Mistake', {}, { kind: 'missing', what: 'using a value as a type that it does not have' }],
    ['Hoard', { memory: 32 * MIB }, { kind: 'budget', budget: 'memory' }],
    ['Recurse', {}, { kind: 'stackOverflow' }],
  ])('the end of %s under %o', async (name, budgets, outcome) => {
    const { call, output } = limits({ budgets });
    expect(call(name)).toMatchObject(outcome);
    expect(output()).toBe('');
    // This call has the same budget, and a busy machine can use up a short time.
    await expect.poll(() => call('Descend', 10).value, { timeout: 10_000 }).toBe(10);
  });
});

test.each(
  ['a copy of bytes', 'a copy of objects', 'a clearing', 'a comparison', 'a search'].map((what, i) => [what, i]),
)('the clock is looked at before each step that is %s of millions of elements', (_, kind) => {
  const { call, output } = limits({ budgets: { milliseconds: 3 } });
  // Time passes only with those steps.
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => output().length);
  onTestFinished(() => clock.mockRestore());
  expect(call('Bulk', kind)).toMatchObject({ kind: 'budget', budget: 'time' });
  expect(output()).toBe('....');
});

test('exact code is stopped by the clock between its blocks, however long a step takes', () => {
  const { call, output } = limits({ budgets: { milliseconds: 3, steps: 10_000_000 } });
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => output().length);
  onTestFinished(() => clock.mockRestore());
  expect(call('Bulk', 0)).toMatchObject({ kind: 'budget', budget: 'time' });
  expect(output()).toBe('....');
});

test('a method that the runtime makes async stops the run, however small it is', () => {
  const { machine } = load(fixture('allocations/RuntimeAsync.dll'));
  const [caller] = machine.module.findType('Patterns.Awaits').methodsNamed('CachedResult');
  expect(machine.run(() => machine.method(caller).code())).toMatchObject({
    kind: 'missing',
    what: expect.stringContaining('Awaits::Small(): it is async with no state machine'),
  });
});

test('garbage does not count against the memory budget', () => {
  expect(limits({ budgets: { memory: 32 * MIB } }).call('Litter').kind).toBe('returned');
});

test('a weak reference that .NET may or may not have cleared stops the run', () => {
  const { machine } = load(fixture('engine-garbage/Release.dll'));
  expect(machine.runMain(machine.module.entryPoint, ['doubt'])).toMatchObject({
    kind: 'missing',
    what: expect.stringContaining('whether GC.Collect freed a System.Byte[]'),
  });
});

test('threads that all wait for ever stop the run', () => {
  const { machine } = load(fixture('engine-threads/Release.dll'));
  expect(machine.runMain(machine.module.entryPoint, ['deadlock'])).toMatchObject({
    kind: 'missing',
    what: expect.stringContaining('all of them wait'),
  });
});

describe('a shortcut changes no limit', () => {
  const outcomeOf = (word, options = {}) => {
    const { machine, output } = load(fixture('engine-shortcuts/Shortcuts.dll'), options);
    return {
      ...machine.runMain(machine.module.entryPoint, [word]),
      output: output(),
      steps: machine.runtime.meter.steps,
    };
  };

  test('arrays that are kept do not hold the memory of those that were made with them', () => {
    expect(outcomeOf('sparse', { budgets: { memory: 48 * MIB } })).toMatchObject({
      kind: 'returned',
      output: '3750\n',
    });
  });

  test('steps that are paid in batches add up to the exact count', () => {
    const [exact, batched] = [1e6, 1e9].map((steps) => outcomeOf('slices', { budgets: { steps } }).steps);
    expect(exact).toBeGreaterThan(1000);
    expect(batched).toBe(exact);
  });

  test('an exit from one finally block skips the next', () => {
    expect(outcomeOf('exit')).toMatchObject({ kind: 'exited', status: 3, output: '' });
  });
});

test('a step is one IL instruction, and the budget is exact', () => {
  // Descend(0) is ldarg, brfalse, ldc, ret.
  expect(limits({ budgets: { steps: 4 } }).call('Descend', 0).kind).toBe('returned');
  expect(limits({ budgets: { steps: 3 } }).call('Descend', 0).kind).toBe('budget');
});

test('an exception that nothing catches ends the run after its finally blocks', () => {
  const { call, output } = limits();
  expect(call('Unhandled')).toMatchObject({ kind: 'unhandled' });
  expect(output()).toBe('finally\n');
  expect(call('Descend', 10).value).toBe(10);
});

test('the host can be the catcher', () => {
  const { machine, method, output } = limits();
  const { value } = machine.run(() => machine.kernel.attempt(() => method('Unhandled').code()));
  expect(output()).toBe('finally\n');
  expect(machine.describe(value)).toMatch(
    /^System.FormatException: nobody catches this\n {3}at Limits.Unhandled\(\) in .*Limits.cs:line 27$/,
  );
});

test('code that confuses types still cannot make a JavaScript string', () => {
  expect(limits().call('Confused').value).toBeTypeOf('number');
});

test("the host's own TypeError is not taken for the guest's", () => {
  const error = new TypeError('from the host');
  const write = () => {
    throw error;
  };
  const { machine, method } = limits({ host: { write } });
  expect(() => machine.run(() => machine.kernel.attempt(() => method('Unhandled').code()))).toThrow(error);
});

describe('what is missing', () => {
  test('matters only when it is reached', () => {
    const { call } = limits();
    expect(call('Caller', 0)).toEqual({ kind: 'returned', value: 1 });
    const outcome = call('Caller', 1);
    expect(outcome.what).toMatch(/^Gone.Value \(assembly Gone/);
    expect(namesOf(outcome)).toEqual(['Absent', 'Caller']);
  });

  test('is named', () => {
    expect(limits().call('Member').what).toMatch(/^Gone::Reach\(\)/);
    expect(limits().call('CallNative').what).toMatch(/^Limits::Native\(long\)/);
    expect(limits().call('Expand').what).toMatch(/generic instances/);
  });

  test('can be supplied by the host', () => {
    const bodies = { Native: (low, high) => returnLong(longOf(low, high) * 2n), Reach: () => 7 };
    const { call } = limits({ bodyOf: ({ closed }) => bodies[closed.name] });
    expect(longOf(call('CallNative').value, INTS[1])).toBe(2n ** 41n + 1n);
    expect(call('Member').value).toBe(7);
  });
});

test("allocations are charged to the program's own lines", () => {
  const { machine, call } = limits({ profile: true });
  call('Allocate');
  const rows = machine.allocations.map(({ site, type, count, bytes }) => {
    return [machine.runtime.sites.sourceOf(site).line, `${type}`, count, bytes];
  });
  expect(rows).toEqual([
    [47, 'System.Int32', 3, 72],
    [48, 'System.String', 1, 32],
  ]);
  expect(machine.allocatedBytes).toBe(104);
});

test('a tracer sees each instruction with its stack, and each store', () => {
  const events = [];
  const show =
    (mark) =>
    (_, { step, types }, slots) =>
      events.push(
        `${mark}${step.opcode.mnemonic} [${types.map(({ closed }) => closed)}] ${slots.filter(Number.isInteger)}`.trim(),
      );
  const tracer = tracerWith({
    traces: ({ closed }) => closed.name === 'Traced',
    enter: ({ cells }) => events.push(`enter ${cells[0][0]}`),
    leave: () => events.push('leave'),
    call: show('before '),
    step: show(''),
    write: ({ cells }, _type, base, _key, field) =>
      events.push(`write ${field?.definition.name ?? cells.indexOf(base)}`),
  });
  limits({ tracer }).call('Traced', -5);
  // biome-ignore format: one line of source a row
  expect(events).toEqual([
    'enter -5',
    'before newobj []', 'newobj [Node]',
    'dup [Node,Node]', 'write Next', 'stfld []',
    'ldarg.0 [int] -5', 'conv.i8 [long] -5,-1', 'write 1', 'stloc.0 []',
    'ldc.i4.0 [int] 0', 'before call []', 'call [int] 0', 'conv.i8 [long] 0,0', 'ldloc.0 [long,long] 0,0,-5,-1', 'add [long] -5,-1',
    'ret []', 'leave',
  ]);
});

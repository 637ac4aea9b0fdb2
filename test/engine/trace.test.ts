import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { record } from '../../src/engine/index.ts';
import { open } from '../../src/node/index.ts';
import { fixture } from './machines.ts';

const host = open(fixture('host/Host.dll'));
const odd = readFileSync(fixture('host/Odd.dll'));

function stepsOf(method, ...args) {
  return [...record(host, { method, args })];
}

function line({ depth, instruction, stack }) {
  return `${'  '.repeat(depth)}${instruction.opcode} [${stack.map(({ type, value }) => `${type} ${value}`).join(', ')}]`;
}

describe('steps', () => {
  test('a call that is stepped into comes before its callee, with its arguments popped', () => {
    expect(stepsOf('Outer').map(line)).toEqual([
      'ldc.i4.1 [int32 1]',
      'ldc.i4.2 [int32 1, int32 2]',
      'ldc.i4.3 [int32 1, int32 2, int32 3]',
      'call [int32 1]',
      '  ldarg.0 [int32 2]',
      '  ldarg.1 [int32 2, int32 3]',
      '  add [int32 5]',
      '  ret []',
      'add [int32 6]',
      'ret []',
    ]);
  });

  test('newobj has the bytes of its object, and a call that is stepped over has its result and all inside', () => {
    expect(stepsOf('Create').map(({ allocatedBytes }) => allocatedBytes)).toEqual([24, 0, 0, 0, 0]);
    expect(stepsOf('Steps::Join', 'abcd')[2]).toMatchObject({
      stack: [{ type: 'string', value: '"abcd!"' }],
      allocations: [{ type: 'string', count: 1, bytes: 32, isEstimate: false }],
    });
  });

  test('code that the class library calls back comes before the step of that call', () => {
    const [text, , print] = stepsOf('Print').slice(4);
    expect(text).toMatchObject({ depth: 1, instruction: { method: 'Steps::ToString' }, within: print.instruction });
    expect(print).toMatchObject({
      depth: 0,
      instruction: { operand: 'Console::WriteLine(object)' },
      output: 'steps\n',
    });
  });

  test('every store is named, also through a pointer and inside the class library', () => {
    const changes = (steps) => steps.flatMap((step) => step.changes.map(({ name, value }) => `${name} = ${value}`));
    const stores = ['#1.Field = 5', '#2[1] = 6', 'Steps.total = 7', '#1.Field = 8', 'local = 0', 'Stores:local = 9'];
    expect(changes(stepsOf('Stores', [0, 0]))).toEqual(stores);
    expect(changes(stepsOf('Parse'))).toEqual(['number = 12']);
  });

  test('a failing instruction has a step, and a filter runs before the finally inside', () => {
    const steps = stepsOf('Catch');
    const failed = steps.filter(({ exception }) => exception === 'System.DivideByZeroException');
    expect(failed.map(line)).toEqual(['  div []']);
    const opcodes = steps.map(({ depth, instruction }) => `${depth} ${instruction.opcode}`);
    expect(opcodes.filter((each) => /add|end/.test(each))).toEqual(['1 add', '0 endfilter', '1 endfinally']);
    expect(steps.at(-1).returned).toEqual({ type: 'int32', value: '-1' });
  });

  test('a tail call has one step, with what it wrote, and adds no depth', () => {
    const steps = [...record(odd, { method: 'Tail' })];
    expect(steps.map(({ depth, instruction, output }) => `${depth} ${instruction.opcode}${output}`)).toEqual(
      ['ldstr', 'tail.', 'call', 'ldarg.0', 'tail.', 'calllast'].map((text) => `0 ${text}`),
    );
  });

  test('it can be narrowed to some methods, or widened to the class library', () => {
    const methods = (options) => new Set([...record(host, options)].map(({ instruction }) => instruction.method));
    expect(methods({ method: 'Outer', only: ['Add'] })).toEqual(new Set(['Steps::Add']));
    expect(methods({ method: 'Parse', library: true })).toContain('int::TryParse');
  });
});

describe('a recording', () => {
  test('moves both ways', () => {
    const trace = record(host, { method: 'Outer' });
    const moves = [
      () => trace.stepBack(),
      () => trace.seek(3),
      () => trace.stepOver(),
      () => trace.stepBack(),
      () => trace.stepOut(-1),
      () => trace.stepInto(),
      () => trace.runTo(({ opcode }) => opcode === 'add'),
      () => trace.stepOut(),
      () => trace.runToAllocation(),
      () => trace.current,
    ];
    expect(moves.map((move) => move()?.index)).toEqual([undefined, 3, 8, 7, 3, 4, 6, 8, undefined, 8]);
    expect([trace.result, trace.length]).toEqual([6, 10]);
  });

  test('gives the same step however it is reached, with the totals so far', () => {
    const trace = record(host, { method: 'Boxes', args: [300] });
    const all = [...trace];
    for (const index of [all.length - 1, 2000, 7]) expect(trace.at(index)).toEqual(all[index]);
    trace.seek(-1);
    expect(trace.runToAllocation(-1).stack.at(-1)).toEqual({ type: 'boxed int', value: '#301 (299)' });
    expect(trace.allocatedBytes()).toBe(24 + 300 * 8 + 300 * 24);
  });

  test('shows the frames and the heap, with unbox pointing into the box', () => {
    const trace = record(open('examples/engine/Lessons.dll'), { method: 'Boxing', args: [6] });
    trace.runTo(({ opcode }) => opcode === 'unbox');
    const { frames, heap } = trace.state();
    expect(frames[0].stack).toEqual([{ type: 'ref Point', value: '&#1', object: 0, inside: '' }]);
    expect(frames[0].variables.find(({ name }) => name === 'point').value).toBe('{X: 0, Y: 0}');
    expect(heap).toMatchObject([{ type: 'boxed Point', number: 1, fields: [{ value: '{X: 6, Y: 0}' }] }]);
  });

  test('replays input, the clock, seeds and bodies, and repeats no side effect', () => {
    const effects = [];
    const noting =
      (name, action) =>
      (...args) => {
        effects.push(name);
        return action(...args);
      };
    const trace = record(host, {
      method: 'Everything',
      stdin: noting('stdin', () => 'typed\n'),
      stdout: noting('stdout', () => {}),
      now: noting('now', () => Date.UTC(1999, 5)),
      bodies: {
        poke: noting('poke', (dog) => dog.set('Tricks', 3)),
        read: noting('read', (buffer) => buffer.fill(9).length),
      },
    });
    const recorded = [...effects];
    const output = trace.output(trace.length - 1);
    expect(output).toMatch(/^typed\n2:99@0\n3\n\d+\n1999\n$/);
    expect([...trace].map((step) => step.output).join('')).toBe(output);
    expect(effects).toEqual(recorded);
  });

  test.each([
    [{ args: ['spin'], budgets: { steps: 5000 } }, 'budget'],
    [{ args: ['flood'], budgets: { milliseconds: 200 } }, 'budget'],
    [{ args: ['recurse'] }, 'stackOverflow'],
    [{ args: ['shell'] }, 'missing'],
  ])('of a run that was stopped (%o) can be followed to its end', (options, kind) => {
    const trace = record(host, options);
    expect(trace.error.reason.kind).toBe(kind);
    expect(trace.seek(-1).index).toBe(trace.length - 1);
    expect(trace.state().frames.length).toBe(trace.current.depth + 1);
  });
});

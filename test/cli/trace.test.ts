import { join } from 'node:path';
import { expect, test } from 'vitest';
import { record } from '../../src/engine/index.ts';
import { open } from '../../src/node/index.ts';
import { bytelens } from './cli.ts';

const LESSONS = join('examples', 'engine', 'Lessons.dll');
const [HOST, ODD] = ['Host', 'Odd'].map((name) => join('test', 'fixtures', 'dotnet', 'host', `${name}.dll`));

function traced(...words) {
  const { stdout, status, stderr } = bytelens(['trace', '--json', ...words]);
  return { status, stderr, lines: stdout.match(/.+/g).map((line) => JSON.parse(line)) };
}

test("each line is one of the library's steps, and has the fixed fields", () => {
  const name = '"caf\u00e9"\\\n';
  const { lines, status } = traced(LESSONS, '--', name);
  const steps = [...record(open(LESSONS), { args: [name] })];
  expect(status).toBe(0);
  expect(lines).toMatchObject(
    steps.map(({ instruction: { method, offset, opcode }, depth, stack, allocatedBytes }) => ({
      method,
      offset,
      opcode,
      depth,
      stack,
      allocatedBytes,
    })),
  );
  for (const field of ['changes', 'allocations', 'returned']) {
    expect(lines.flatMap((line) => line[field] ?? [])).toEqual(steps.flatMap((step) => step[field] ?? []));
  }
  expect(lines.map(({ output = '' }) => output).join('')).toBe(`Hello, ${name}!\nsum: 6\n`);
});

test('text has the source, the stack, changes and allocations, with calls indented', () => {
  const { stdout } = bytelens(['trace', LESSONS]);
  expect(stdout).toMatch(/\n {10}Lessons.Program::Boxing\(int\)\n {12}\/\/ Lessons.cs:\d+ {2}var point = new Point/);
  expect(stdout).toMatch(/box +Point +\[boxed Point #3 \(\{X: 6, Y: 0\}\)\] {2}allocates Point \(24 bytes\)\n/);
  expect(stdout).toMatch(/stfld +Point::X .*\] {2}point.X = 0\n/);
  expect(stdout).toMatch(/Counter::ToString\(\), called from inside call Console::WriteLine\(object\)\n/);
  expect(stdout).toMatch(/\[\] {2}prints "sum: 6\\n"\n/);
});

test('text escapes names', () => {
  const { stdout } = bytelens(['trace', ODD, '--method', 'Loud*']);
  expect(stdout).toMatch(/Odd::Loud\\u001b\[2J\(\)\n.*Result: 1\n$/s);
});

test('a range of steps ends even an endless program, and --only narrows to a method', () => {
  const { lines, status } = traced(HOST, '--steps', '1000-1004', 'spin');
  expect([status, lines.length]).toEqual([0, 5]);
  const methods = traced(LESSONS, '--only', 'Gcd').lines.map(({ method }) => method);
  expect(new Set(methods)).toEqual(new Set(['Lessons.Program::Gcd']));
});

test('it ends with the statuses of run, after whole lines', () => {
  const thrown = traced(HOST, 'throw');
  expect([thrown.status, thrown.lines.at(-1)]).toMatchObject([
    134,
    { opcode: 'throw', exception: 'System.InvalidOperationException' },
  ]);
  const deep = traced(HOST, '--method', 'Depth', '--steps', '100000-', '--', '-1');
  expect([deep.status, deep.stderr]).toEqual([134, expect.stringMatching(/^Stack overflow/)]);
  expect(deep.lines.at(-1).depth).toBeGreaterThan(10_000);
});

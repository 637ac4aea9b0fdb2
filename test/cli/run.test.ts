import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { buildBundle } from '../archive/bundle-builder.ts';
import { BYTELENS, bytelens, CART_CLASS, folderWith, SHOP_JAR } from './cli.ts';

const [HOST, ODD, REFERENCE] = ['Host', 'Odd', 'Reference'].map((name) =>
  join('test', 'fixtures', 'dotnet', 'host', `${name}.dll`),
);
const run = (...words) => bytelens(['run', HOST, ...words]);

function start(...words) {
  const child = spawn(process.execPath, [BYTELENS, 'run', HOST, ...words]);
  onTestFinished(() => void child.kill());
  return child;
}

describe('a program', () => {
  test('has its arguments, both streams and its own status', () => {
    expect(run('--', 'echo', '--json', '')).toMatchObject({
      status: 3,
      stdout: 'echo|--json|\n',
      stderr: 'to stderr\n',
    });
  });

  test('writes its own text untouched, even half a character at a time', () => {
    expect(run('halves').stdout).toBe('\u001b[1m\u{1F600}');
  });

  test('answers each line of input before the next is typed', async () => {
    const child = start('copy');
    child.stdin.write('caf\u00e9\n');
    expect(`${await once(child.stdout, 'data')}`).toBe('> caf\u00e9\n');
    child.stdin.end();
    expect(await once(child, 'exit')).toEqual([0, null]);
  });

  test('ends quietly when its reader goes', async () => {
    const child = start('flood');
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expect(await Promise.all([once(child, 'exit'), child.stderr.toArray()])).toEqual([[0, null], []]);
  });

  test('shows its output while it is busy, and ends on Ctrl-C', async () => {
    const child = start('spin');
    expect(`${await once(child.stdout, 'data')}`).toBe('spinning\n');
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  });

  test('that throws is reported as .NET does, with its text escaped', () => {
    const { status, stdout, stderr } = run('throw');
    expect([status, stdout]).toEqual([134, 'before\n']);
    expect(stderr).toMatch(
      /^Unhandled exception. System.InvalidOperationException: bad \\u001b\[2J thing\n {3}at Runaways.Main/,
    );
  });

  test('is found in a bundle, and in a folder by its runtimeconfig', () => {
    const files = {
      'Host.dll': readFileSync(HOST),
      'Host.runtimeconfig.json': '{}',
      'Tool.dll': readFileSync('examples/engine/Lessons.dll'),
    };
    const bundle = join(folderWith({ app: buildBundle(files) }), 'app');
    for (const input of [bundle, folderWith(files)]) expect(bytelens(['run', input, 'echo']).stdout).toBe('echo\n');
  });
});

describe('--method', () => {
  test.each([
    [['Values::Add', '--', '-5', '0x10'], '11\n'],
    [['Same<ulong>', '18446744073709551615'], '18446744073709551615\n'],
    [['Same<Access>', 'Read,Write'], 'Read, Write\n'],
    [['Same<double[]>', '[1.5, 2]'], '[1.5, 2]\n'],
    [['Halve', '8'], 'True\nhalf = 4\n'],
    [['Squares', '3'], '[1, 4, 9]\n'],
    [['Dog::Sound'], 'woof\n'],
    [['Depth', '100000'], '100000\n'],
  ])('%j prints %j', (words, stdout) => {
    expect(run('--method', ...words)).toMatchObject({ status: 0, stdout, stderr: '' });
  });

  test('--allocs has the objects and bytes by site, with source lines', () => {
    const { stdout } = run('--method', 'Boxes', '--allocs', '2');
    expect(stdout).toMatch(/^\[0, 1\]\nAllocated 88 bytes in 3 objects/);
    expect(stdout).toMatch(/48 +2 +int +Api.Values::Boxes\(int\) IL_\w+ +Api.cs:\d+\n +40 +1 +object\[\]/);
  });
});

describe('--json', () => {
  test.each([
    [['--method', 'Values::Add', '1', '2'], 0, { outcome: 'returned', result: 3, output: '' }],
    [['echo'], 1, { outcome: 'returned', result: 1, output: 'echo\n', errorOutput: 'to stderr\n' }],
    [['exit'], 124, { outcome: 'exited', output: '' }],
    [['spin', '--max-steps', '1e5'], 124, { outcome: 'budget', budget: 'steps', output: 'spinning\n' }],
    [['throw'], 134, { outcome: 'exception', exception: { type: 'System.InvalidOperationException' } }],
  ])('%j tells its outcome by name', (words, status, json) => {
    expect(run('--json', ...words)).toMatchObject({ status, stderr: '', json: { status, ...json } });
  });
});

describe('no handler survives', () => {
  test.each([
    [['recurse'], 134, '', /^Stack overflow.\n {3}at Runaways::Depth\(int\).*\n.*again/],
    // Time also passes while the program is compiled, so on a busy machine it may not get to print.
    [['spin', '--timeout', '0.3'], 124, expect.stringMatching(/^(spinning\n)?$/), /0.3 seconds/],
    [['hoard', '--max-memory', '16'], 124, '', /16 MB of memory/],
    [['hoard-arrays', '--max-memory', '16'], 124, '', /16 MB of memory/],
    [
      ['shell'],
      125,
      'before\n',
      /lacks: Runaways::system\(string\).*\n {3}at Runaways::Shell.*\n {3}at Runaways::Stubborn.*\n {3}at Runaways::Main/,
    ],
  ])('%j', (words, status, stdout, message) => {
    expect(run(...words)).toMatchObject({ status, stdout, stderr: expect.stringMatching(message) });
  });

  test('a wait for input is under the time limit', async () => {
    expect(await once(start('copy', '--timeout', '0.2'), 'exit')).toEqual([124, null]);
  });

  test('garbage is not under the memory budget', () => {
    expect(run('churn', '--max-memory', '16')).toMatchObject({ status: 0, stderr: '' });
  });
});

test.each([
  [[ODD], /library, with no entry point.*--method/],
  [[REFERENCE], /reference assembly/],
  [[CART_CLASS], /Cart.class is JVM code/],
  [[SHOP_JAR, '--json'], /shop.jar is JVM code/],
  [[HOST, '--method', 'Values::Add', '1', '3000000000'], /argument b: expected int/],
  [[HOST, '--timeout', '5s'], /number above 0/],
])('%j cannot be run', (words, message) => {
  expect(bytelens(['run', ...words])).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

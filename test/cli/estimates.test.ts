import { join } from 'node:path';
import { expect, test } from 'vitest';
import { load } from '../../src/engine/index.ts';
import { open } from '../../src/node/index.ts';
import { bytelens } from './cli.ts';

const HOST = join('test', 'fixtures', 'dotnet', 'host', 'Host.dll');

function allocated(method) {
  const program = load(open(HOST), { profile: true });
  program.call(method);
  return program.allocations.map(({ type, isEstimate }) => `${isEstimate ? '~' : ''}${type.replace(/^[\w.]+\./, '')}`);
}

test('a list is exact, also through an interface, and a queue is an estimate', () => {
  expect(allocated('Listed').sort()).toEqual(['List<long>', 'long[]']);
  expect(allocated('Queued').sort()).toEqual(['~Queue<long>', '~long[]']);
});

test("LINQ is an estimate inside an exact method, and the program's own code is exact inside LINQ", () => {
  expect(allocated('Queried')).toEqual(expect.arrayContaining(['string', '~int[]', 'byte[]']));
});

test('run --allocs and trace mark estimates, in text and in JSON', () => {
  const output = (...words) => bytelens([...words, HOST, '--method', 'Queued']).stdout;
  expect(output('run', '--allocs')).toMatch(/Of those, 96 bytes are an estimate.*long\[\] \(estimate\)/s);
  expect(JSON.parse(output('run', '--allocs', '--json')).allocations[0]).toMatchObject({ bytes: 56, isEstimate: true });
  expect(output('trace')).toContain('allocates long[] (56 bytes, estimate)');
  expect(output('trace', '--json')).toContain('"bytes":56,"isEstimate":true}');
});

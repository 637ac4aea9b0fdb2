import { expect, test } from 'vitest';
import { tile } from '../../src/binary/spans.ts';
import { classFileRegions } from '../../src/jvm/classfile/explain.ts';
import { ClassBuilder, u2 } from './class-builder.ts';
import { allClasses, sample } from './fixtures.ts';

function explain(bytes) {
  const faults = [];
  return { spans: [...tile(bytes, classFileRegions(bytes), 0, (fault) => faults.push(fault))], faults };
}

test('every byte of every fixture is in exactly one named and explained span', () => {
  for (const bytes of allClasses()) {
    const spans = [...classFileRegions(bytes)[0].spans(0)];
    expect([0, ...spans.map(({ offset, size }) => offset + size)]).toEqual([
      ...spans.map(({ offset }) => offset),
      bytes.length,
    ]);
    expect(spans.filter(({ size, value, meaning }) => size === 0 || value === '' || meaning === '')).toEqual([]);
    expect(new Set(spans.map(({ path }) => path)).size).toBe(spans.length);
  }
});

test('spans show what indexes point at, and each instruction is one', () => {
  const { spans } = explain(new ClassBuilder().code([0xbb, ...u2(2), 0xb1]).build());
  expect(Object.fromEntries(spans.map(({ path, value }) => [path, value]))).toMatchObject({
    major_version: '61 (Java 17)',
    'constant_pool[1].bytes': '"Sample"',
    'constant_pool[2].tag': '7 (Class)',
    'constant_pool[2].name_index': '#1 Sample',
    access_flags: '0x0021 ACC_PUBLIC ACC_SUPER',
    'methods[0].attributes[0].max_stack': '4',
    'methods[0].attributes[0].code[0]': 'new #2 Sample',
    'methods[0].attributes[0].code[3]': 'return',
  });
});

test('a cut-off file keeps every span that lies before the cut', () => {
  const { bytes } = sample('Shapes$Circle');
  const whole = explain(bytes).spans;
  for (let size = 1; size < bytes.length; size += 13) {
    const { spans, faults } = explain(bytes.subarray(0, size));
    const kept = whole.filter((span) => span.offset + span.size <= size).map(({ path }) => path);
    expect(spans.map(({ path }) => path).filter((path) => path !== 'unread')).toEqual(kept);
    expect(faults).toHaveLength(1);
  }
});

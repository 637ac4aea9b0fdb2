/** Shapes that no compiler makes. Work that grew with the square of these would time out. */
import { expect, test } from 'vitest';
import { diff, FormatError, openBytes } from '../../../src/index.ts';
import { ClassBuilder } from '../../jvm/class-builder.ts';

function classOf(name, base, methods = []) {
  const builder = new ClassBuilder();
  builder.thisClass = builder.class(name);
  builder.superClass = builder.class(base);
  for (const method of methods) builder.methods.push(builder.member(1, method, '()V'));
  return builder.build();
}

test('every one of very many members may change', () => {
  const [old, next] = ['a', 'b'].map((letter) => {
    const names = Array.from({ length: 10_000 }, (_, at) => letter + at);
    return openBytes({ 'A.class': classOf('A', 'java/lang/Object', names) });
  });
  expect(diff(old, next).changes.filter(({ breaking }) => breaking)).toHaveLength(10_000);
});

test('a class that derives from itself is a located error', () => {
  const cycle = openBytes({ 'A.class': classOf('A', 'B'), 'B.class': classOf('B', 'A') });
  expect(() => diff(cycle, cycle)).toThrow(FormatError);
  expect(() => diff(cycle, cycle)).toThrow(/\.class: offset 0x\w+, super_class: expected a hierarchy without a cycle/);
});

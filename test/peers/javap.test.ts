import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ClassBuilder, u2, u4 } from '../jvm/class-builder.ts';
import { compareWithJavap } from './javap.ts';
import { GUAVA, JDK17, JDK25, KOTLIN_LIB, scratch } from './tools.ts';

test.each([
  ['every module of JDK 17', [join(JDK17, 'lib/modules')], 25_000],
  ['every module of JDK 25', [join(JDK25, 'lib/modules')], 25_000],
  ["Guava and Kotlin's standard library", [GUAVA, join(KOTLIN_LIB, 'kotlin-stdlib.jar')], 2800],
])('disassembly equals javap on %s', async (_, paths, atLeast) => {
  const { compared, differences, unjudged } = await compareWithJavap(paths);
  expect(differences).toEqual([]);
  expect(unjudged).toEqual([]);
  expect(compared).toBeGreaterThan(atLeast);
});

/** Names, numbers, flags and attributes that `javac` does not write by default. */
function oddClass(): Uint8Array {
  const builder = Object.assign(new ClassBuilder(), { flags: 0x0927 });
  let state = 1;
  function random(): number {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return state;
  }
  for (let exponent = 0; exponent < 256; exponent++) {
    for (const step of [-1, 0, 1]) builder.entry(4, u4((exponent << 23) + step));
  }
  for (let i = 0; i < 30_000; i++) builder.entry(4, u4(random()));
  for (let i = 0; i < 5000; i++) builder.entry(6, u4(random()), u4(random()));
  const names = [
    '',
    'a b ',
    ' ',
    '1a',
    'a/',
    'a//b',
    'a/1',
    '/a',
    'é',
    '€x',
    '1é',
    'a"b',
    "a'b",
    'a\\b',
    'a\u200bb',
    '名前',
  ];
  const indexes = [...names, [0xed, 0xa0, 0x80], [0xed, 0xa0, 0xb5, 0xed, 0xb0, 0x80]].map((name) =>
    builder.utf8(name),
  );
  const classes = indexes.map((index) => builder.entry(7, u2(index)));
  const strings = indexes.map((index) => builder.entry(8, u2(index)));
  const variables = indexes.flatMap((index) => [0, 1, index, index, 2].flatMap(u2));
  builder.code(
    [
      ...classes.flatMap((index) => [0xbb, ...u2(index)]),
      ...strings.flatMap((index) => [0x13, ...u2(index)]),
      ...Array(10_000).fill(0),
      0xbb,
      0,
      2,
    ],
    builder.attribute('LocalVariableTable', u2(indexes.length), variables),
    builder.attribute('CharacterRangeTable', u2(1), u2(0), u2(3), u4(5000), u4(70_000), u2(0x1ff)),
    builder.attribute('StackMap', u2(1), u2(3), u2(2), [1, 8, 0, 0], u2(0)),
    builder.attribute('Deprecated'),
  );
  const parameters = builder.attribute(
    'MethodParameters',
    [indexes.length],
    indexes.flatMap((index) => [...u2(index), 0x90, 0x10]),
  );
  builder.methods.push(builder.member(0xffff, 'all', '([I[[J)V', parameters, builder.attribute('Exceptions', u2(0))));
  builder.fields.push(builder.member(0xffff, 'a b', 'I', builder.attribute('Odd', Array(32).fill(0xab))));
  builder.attributes.push(
    builder.attribute('SourceID', u2(1)),
    builder.attribute('ModuleResolution', u2(15)),
    builder.attribute('SourceDebugExtension', [...Buffer.from('\na\tb \r\n\r\n é\n')]),
    builder.attribute('Empty'),
    builder.attribute('CompilationID', u2(1)),
  );
  return builder.build();
}

test('disassembly equals javap on what compilers seldom write', async () => {
  const path = join(scratch('javap-odd'), 'Odd.class');
  writeFileSync(path, oddClass());
  expect(await compareWithJavap([path])).toEqual({ compared: 1, differences: [], unjudged: [] });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ClassFile, ClassFlow, ClassPath, verifyClass } from '../../src/jvm/index.ts';
import { FIXTURES } from '../jvm/fixtures.ts';
import { classesIn } from './javap.ts';
import { jdkImage, searchIn } from './jvm-search.ts';
import { caseVerdicts } from './jvm-verdicts.ts';
import { GUAVA, JDK17, JDK25, KOTLIN_LIB } from './tools.ts';

const KOTLIN = join(KOTLIN_LIB, 'kotlin-stdlib.jar');

test.each([
  ['JDK 17', [jdkImage(JDK17)]],
  ['JDK 25', [jdkImage(JDK25)]],
  ['Guava', [GUAVA, jdkImage(JDK17)]],
  ['kotlin-stdlib', [KOTLIN, jdkImage(JDK17)]],
])('%s has no errors', (_, paths) => {
  const classPath = new ClassPath(searchIn(...paths));
  const messages: string[] = [];
  let count = 0;
  for (const { name, bytes } of classesIn(paths[0])) {
    for (const { message } of verifyClass(new ClassFile(bytes), classPath).errors) messages.push(`${name}: ${message}`);
    count++;
  }
  expect(messages).toEqual([]);
  expect(count).toBeGreaterThan(900);
});

test("inference gives Guava's methods the max_stack that javac gave them", () => {
  const classPath = new ClassPath(searchIn(GUAVA, jdkImage(JDK17)));
  const differences: string[] = [];
  for (const { name, bytes } of classesIn(GUAVA)) {
    const classFile = new ClassFile(bytes);
    const flow = new ClassFlow(classFile, classPath);
    for (const method of classFile.methods.filter(({ code }) => code !== undefined)) {
      const types = flow.types(method, { ignoreFrames: true });
      const heights = [...method.code.instructions()].flatMap(({ offset }) => [
        types.before(offset),
        types.after(offset),
      ]);
      const deepest = Math.max(...heights.map((state) => state?.stackHeight));
      if (types.fault || deepest !== method.code.maxStack) differences.push(`${name} ${method.name} ${types.fault}`);
    }
  }
  expect(differences).toEqual([]);
});

test('the recorded verdicts are those of the JVM', () => {
  expect(caseVerdicts()).toBe(readFileSync(join(FIXTURES, 'verdicts/verdicts.txt'), 'utf8'));
});

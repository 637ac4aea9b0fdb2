import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ClassFile, ClassPath, javaName, resolveMember, Unresolved } from '../../src/jvm/index.ts';
import { classesIn } from './javap.ts';
import { jdkImage, searchIn } from './jvm-search.ts';
import { driverSource, GUAVA, JDK17, run, scratch } from './tools.ts';

/** A method handle for one of these is an adapter, which does not tell where the method was found. */
const ADAPTED = /^\[|^java\/lang\/invoke\/(Method|Var)Handle$/;
/** The JVM adds methods to these classes as it loads them. */
const REWRITTEN = 'jdk/internal/event/';

test('members and interfaces of Guava and java.base resolve as the JVM resolves them', () => {
  const image = jdkImage(JDK17);
  const classPath = new ClassPath(searchIn(GUAVA, image));
  const base = [...classesIn(image)].filter(({ name }) => name.includes('!/java.base/java/'));
  const answers = new Map<string, string>();
  for (const { bytes } of [...classesIn(GUAVA), ...base]) {
    const classFile = new ClassFile(bytes);
    const { found, missing } = classPath.interfaces(classPath.find(classFile.name));
    if (missing.length > 0) continue;
    answers.set(
      `interfaces ${classFile.name}`,
      found
        .map(({ name }) => javaName(name))
        .sort()
        .join(' '),
    );
    for (const { mnemonic, poolIndex } of classFile.methods.flatMap(({ code }) => [...(code?.instructions() ?? [])])) {
      if (!/^(get|put|invoke(?!dynamic))/.test(mnemonic)) continue;
      const reference = classFile.pool.member(poolIndex);
      const { owner, name, descriptor } = reference;
      const resolved = resolveMember(classPath, reference);
      if (resolved instanceof Unresolved) throw new Error(resolved.message);
      if (name === '<init>' || ADAPTED.test(owner) || owner.startsWith(REWRITTEN)) continue;
      answers.set(`${mnemonic} ${owner} ${name} ${descriptor}`, javaName(resolved.owner.name));
    }
  }
  const questions = join(scratch('jvm-resolution'), 'questions.txt');
  writeFileSync(questions, [...answers.keys()].join('\n'));
  const options = ['--add-opens', 'java.base/java.lang.invoke=ALL-UNNAMED', '-XX:TieredStopAtLevel=1', '-cp', GUAVA];
  const driver = driverSource('JvmResolution.java');
  const theirs = run(join(JDK17, 'bin/java'), [...options, driver, questions]).split('\n');
  const differences = [...answers].flatMap(([question, ours], index) =>
    theirs[index].split('|').includes(ours) ? [] : `${question}: we find ${ours}, the JVM ${theirs[index]}`,
  );
  expect(differences).toEqual([]);
  expect(answers.size).toBeGreaterThan(30_000);
});

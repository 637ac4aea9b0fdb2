/* The class file writer and `edit`, judged by the JVM, ASM and unzip. */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type EditRequest, edit } from '../../src/index.ts';
import { ClassBuilder, type ClassFile, javaName } from '../../src/jvm/index.ts';
import { open, writeEdited } from '../../src/node/index.ts';
import { classWith, SAMPLES } from '../jvm/writer-samples.ts';
import { jdkImage } from './jvm-search.ts';
import { ASM, GUAVA, JDK17, JDK25, KOTLIN_LIB, run, scratch } from './tools.ts';

rmSync(scratch('jvm-writer'), { recursive: true });
const WORK = scratch('jvm-writer');
const FIXTURE = resolve('test/fixtures/jvm/editing');
const DEPOT = join(FIXTURE, 'depot.jar');

const tool = (name: string, ...args: string[]): string => run(join(JDK25, 'bin', name), args, WORK);
const java = (...args: string[]): string => tool('java', '-Xverify:all', '-XX:TieredStopAtLevel=1', ...args);
const ASM_JARS = [ASM, ASM.replace('asm', 'asm-commons'), ASM.replace('asm', 'asm-tree')].join(':');
const drivers = [
  'test/peers/drivers/LinkAll.java',
  'bench/drivers/AsmRewrite.java',
  join(FIXTURE, 'outside/Outside.java'),
];
tool('javac', '-cp', `${ASM_JARS}:${DEPOT}`, '-d', 'drivers', ...drivers.map((path) => resolve(path)));

function* classesIn(workspace): Generator<ClassFile> {
  for (const module of workspace.modules()) yield module.classFile;
}

function put(path: string, content: Uint8Array | string): void {
  mkdirSync(dirname(join(WORK, path)), { recursive: true });
  writeFileSync(join(WORK, path), content);
}

function expectLinked(input: string, ...options: string[]): void {
  const names = Array.from(classesIn(open(join(WORK, input))), ({ name }) => javaName(name)).filter(
    (name) => name !== 'module-info',
  );
  put('names', names.join('\n'));
  expect(java(...options, '-cp', `drivers:${input}`, 'LinkAll', 'names')).toBe(`${names.length} linked\n`);
}

/** Writes the classes into a folder, with frames and limits that owe nothing to the old ones. */
function recomputeFrames(input: string, folder: string): void {
  const workspace = open(input, { refs: [jdkImage(JDK25)] });
  for (const classFile of classesIn(workspace)) {
    const builder = new ClassBuilder(classFile);
    for (const { code } of builder.methods) code?.attributes.remove('StackMapTable');
    put(
      `${folder}/${classFile.name}.class`,
      builder.toBytes({ classPath: workspace.references.classPath, recomputeFrames: true }),
    );
  }
}

function editTo(input: string, output: string, request: EditRequest): string {
  writeEdited(edit(open(input), request).files, [input], join(WORK, output));
  return output;
}

test.each([jdkImage(JDK25), GUAVA, join(KOTLIN_LIB, 'kotlin-stdlib.jar')])(
  '%s is the same after a full decode and encode',
  (path) => {
    const differing: string[] = [];
    let count = 0;
    for (const classFile of classesIn(open(path))) {
      if (Buffer.compare(new ClassBuilder(classFile).toBytes({ decodeAll: true }), classFile.bytes) !== 0)
        differing.push(classFile.name);
      count++;
    }
    expect(differing).toEqual([]);
    expect(count).toBeGreaterThan(900);
  },
);

test('the JVM accepts Guava with recomputed frames', () => {
  recomputeFrames(GUAVA, 'guava');
  expectLinked('guava');
});

test('javac with recomputed frames is accepted, and compiles to the same bytes', () => {
  recomputeFrames(`${jdkImage(JDK25)}!/jdk.compiler`, 'compiler');
  rmSync(join(WORK, 'compiler/module-info.class'));
  const patch = ['--patch-module', 'jdk.compiler=compiler'];
  expectLinked('compiler', ...patch);
  const source = resolve('test/peers/drivers/LinkAll.java');
  const log = java(...patch, '-verbose:class', '-m', 'jdk.compiler/com.sun.tools.javac.Main', '-d', 'again', source);
  expect(log).toMatch(/jvm\.Gen source: .*jvm-writer\/compiler/);
  expect(readFileSync(join(WORK, 'again/LinkAll.class'))).toEqual(readFileSync(join(WORK, 'drivers/LinkAll.class')));
});

test('classes that are built from nothing compute what they should', () => {
  const samples = Object.entries(SAMPLES);
  for (const [name, [, write, options]] of samples)
    put(`built/${name}.class`, classWith(write, options, name).toBytes());
  put('names', Object.keys(SAMPLES).join('\n'));
  const expected = samples.map(([name, [result]]) => `${name} ${result}\n`).join('');
  expect(java('-cp', 'drivers:built', 'LinkAll', 'names', 'run')).toBe(`${expected}${samples.length} linked\n`);
});

describe('edit', () => {
  const expected = java('-jar', DEPOT, 'version');
  const withoutVersion = expected.replace(/.*\n$/, '');

  test("renames Guava as ASM's ClassRemapper does", () => {
    const ours = editTo(GUAVA, 'ours.jar', { rename: ['com.google.common=shop.guava'] });
    // A pass through ASM with a rule that matches nothing lays both pools out alike.
    const throughAsm = (input: string, ...rule: string[]): ClassFile[] => {
      java('-cp', `drivers:${ASM_JARS}`, 'AsmRewrite', input, 'asm.jar', ...rule);
      return [...classesIn(open(join(WORK, 'asm.jar')))];
    };
    const [a, b] = [throughAsm(ours, 'none/', 'none/'), throughAsm(GUAVA, 'com/google/common/', 'shop/guava/')];
    expect(a).toHaveLength(b.length);
    expect(a.filter(({ bytes }, i) => Buffer.compare(bytes, b[i].bytes) !== 0).map(({ name }) => name)).toEqual([]);
  });

  test('leaves Guava whole for unzip and the JVM, with every change at once', () => {
    const jar = editTo(GUAVA, 'all.jar', { stripDebug: true, publicize: true, rename: ['com.google=g'] });
    expect(run('unzip', ['-tq', jar], WORK)).toContain('No errors');
    expectLinked(jar);
  });

  test('--publicize keeps behaviour, the serial version, and the behaviour of a subclass that it never saw', () => {
    const jar = editTo(DEPOT, 'public.jar', { publicize: true, stripDebug: true });
    expect(java('-jar', jar, 'version')).toBe(expected);
    expect(java('-cp', `drivers:${jar}`, 'Outside')).toBe(java('-cp', `drivers:${DEPOT}`, 'Outside'));
  });

  test.each([
    ['depot=org.store'],
    ['depot.core.Main=depot.core.Start', 'depot.core.Main.Inner=depot.core.Start.Within', 'depot.core.Tax=tax.Rate'],
    ['depot.core.Base$Near=near.Near', 'depot.core.Main$Colour=paint.Colour', 'depot.far.Greeter=near.Greeter'],
    ['depot.core=depot.far', 'depot.far=depot.core'],
    ['depot.far.Flat=flat.Flat', 'depot.far=other'],
  ])('--rename %s leaves a program that runs from the class path and as a module', (...rename) => {
    const jar = editTo(DEPOT, 'renamed.jar', { rename });
    expect([java('-jar', jar), java('-p', jar, '-m', 'depot')]).toEqual([withoutVersion, withoutVersion]);
  });

  test('a signed jar behind a launch script still runs', () => {
    put('signed.jar', readFileSync(DEPOT));
    const store = ['-keystore', 'test.p12', '-storepass', 'for-this-test'];
    tool('keytool', '-genkeypair', '-keyalg', 'EC', '-alias', 'test', '-dname', 'CN=test', ...store);
    tool('jarsigner', ...store, 'signed.jar', 'test');
    const script = `#!/bin/sh\nexec ${JDK25}/bin/java -jar "$0"\n`;
    writeFileSync(join(WORK, 'app'), Buffer.concat([Buffer.from(script), readFileSync(join(WORK, 'signed.jar'))]), {
      mode: 0o755,
    });
    expect(run(join(WORK, editTo(join(WORK, 'app'), 'app2', { rename: ['depot=store'] })), [])).toBe(withoutVersion);
  });

  test('a jmod is still one for the JDK', () => {
    const jmod = editTo(join(JDK17, 'jmods/java.sql.jmod'), 'java.sql.jmod', { stripDebug: true });
    expect(tool('jmod', 'describe', jmod)).toBe(tool('jmod', 'describe', join(JDK17, 'jmods/java.sql.jmod')));
  });
});

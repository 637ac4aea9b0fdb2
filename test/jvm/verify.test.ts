import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ClassFile, ClassFlow, FormatError, stackColumn, verifyClass } from '../../src/jvm/index.ts';
import { faultOf } from '../fault.ts';
import { type ClassBuilder, u2 } from './class-builder.ts';
import { allClasses, FIXTURES } from './fixtures.ts';
import { assemble, classPathOf, PLATFORM } from './flow-assembler.ts';
import { mutate } from './mutations.ts';
import { CASES } from './verify-cases.ts';

const classPath = classPathOf(PLATFORM);
const verify = (bytes: Uint8Array) => verifyClass(new ClassFile(bytes), classPath);

describe('agrees with java -Xverify:all', () => {
  const lines = readFileSync(join(FIXTURES, 'verdicts/verdicts.txt'), 'utf8').trimEnd().split('\n');
  const verdicts = new Map(lines.map((line) => line.split('\t') as [string, string]));
  test('every case has a verdict', () => expect([...verdicts.keys()]).toEqual(Object.keys(CASES)));
  test.each([...verdicts])('%s: %s', (name, verdict) => {
    const messages = verify(CASES[name]()).errors.map(({ message }) => message);
    expect(messages.length === 0, messages.join('\n')).toBe(verdict === 'ok');
  });
});

test('an error gives the method, both offsets and both stacks', () => {
  const bytes = assemble('iconst_0, ldc_w "a, iadd, return');
  const offset = new ClassFile(bytes).methods[0].code.start + 4;
  expect(verify(bytes).errors).toMatchObject([
    {
      method: 'Sample.run:()V',
      offset,
      bytecodeOffset: 4,
      expectedStack: ['int', 'int'],
      foundStack: ['int', 'java.lang.String'],
      message: `offset 0x${offset.toString(16)}, Sample.run:()V, bytecode offset 4: expected [int, int] on top of the stack, found [int, java.lang.String]`,
    },
  ]);
});

test('a missing class is reported apart from errors', () => {
  const { errors, missing } = verify(assemble('aload_0, athrow', { descriptor: '(La/Unknown;)V' }));
  expect(errors).toEqual([]);
  expect(missing.map(({ missingClass }) => missingClass)).toEqual(['a/Unknown']);
});

test('what javac made has no errors, with no class path at all', () => {
  for (const bytes of allClasses()) expect(verifyClass(new ClassFile(bytes)).errors).toEqual([]);
});

test('thousands of locals and branches stay within the limit', () => {
  const steps = Array.from(
    { length: 5000 },
    (_, slot) => `iconst_0, wide 54 ${slot >> 8} ${slot & 255}, iload_0, ifeq 0 3`,
  );
  expect(verify(assemble(`${steps.join(',')}, return`, { major: 49, maxLocals: 5000 })).errors).toEqual([]);
});

test('handlers times stores past the limit are refused, not judged', () => {
  const code = `${'iconst_0, istore_0, fconst_0, fstore_0,'.repeat(15000)} h:, aconst_null, athrow`;
  const bytes = assemble(code.replace('h:', 'end:, return, h:'), {
    major: 49,
    handlers: new Array(5000).fill('0 end h'),
  });
  expect(faultOf(() => verify(bytes)).expected).toContain('steps of type flow');
});

test('damaged classes give a result or a FormatError', () => {
  const originals = [...allClasses(), ...Object.values(CASES).map((build) => build())];
  let rejected = 0;
  for (let seed = 0; seed < 4000; seed++) {
    try {
      const classFile = new ClassFile(mutate(originals[seed % 2 ? seed % originals.length : seed % 29], seed));
      rejected += verifyClass(classFile, classPath).errors.length;
      const flow = new ClassFlow(classFile);
      for (const method of classFile.methods) stackColumn(flow, method)?.(0);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
    }
  }
  expect(rejected).toBeGreaterThan(1000);
});

describe.each([3, 100])('a table of %i variables', (count) => {
  const slots = Array.from({ length: count }, (_, slot) => slot);
  const expectedOf = (variables: number[], generics: number[]) => {
    const attributes = (b: ClassBuilder) => {
      const name = b.utf8('x');
      const table = (kind: string, rows: number[], type: number) =>
        b.attribute(kind, [rows.length, ...rows.flatMap((slot) => [0, 1, name, type, slot])].flatMap(u2));
      return [
        table('LocalVariableTypeTable', generics, b.utf8('TT;')),
        table('LocalVariableTable', variables, b.utf8('I')),
      ];
    };
    return verify(assemble('return', { maxLocals: count + 1, attributes })).errors.map(({ expected }) => expected);
  };
  test('may give each a generic type', () => expect(expectedOf(slots, slots)).toEqual([]));
  test('has none twice', () => expect(expectedOf([...slots, 1], [])).toEqual(['each variable once']));
  test.each([[[count]], [[1, 1]]])('has no generic types for the slots %j', (generics) => {
    expect(expectedOf(slots, generics)).toEqual(['one row for a variable of the LocalVariableTable']);
  });
});

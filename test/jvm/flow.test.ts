import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ClassFile, ClassFlow, ControlFlow, disassemble, stackColumn } from '../../src/jvm/index.ts';
import { FIXTURES } from './fixtures.ts';
import { assemble, classPathOf, PLATFORM } from './flow-assembler.ts';

function withStacks(classFile: ClassFile): string[] {
  const flow = new ClassFlow(classFile);
  const text = disassemble(classFile, { annotate: (method) => stackColumn(flow, method) });
  return text.split('\n').filter((line) => /^ +\d+: /.test(line));
}

const notes = (lines: string[]) => lines.map((line) => line.slice(line.lastIndexOf('// ') + 3));

test('the stack after each instruction stands in one column', () => {
  const code = 'new @a/B, dup, lconst_0, invokespecial a/B.<init>:(J)V, return, nop';
  const lines = withStacks(new ClassFile(assemble(code)));
  expect(notes(lines)).toEqual([
    '[uninitialized B]',
    '[uninitialized B, uninitialized B]',
    '[uninitialized B, uninitialized B, long]',
    '[B]',
    '[B]',
    'unreachable',
  ]);
  expect(new Set(lines.map((line) => line.lastIndexOf('// '))).size).toBe(1);
});

test('the instruction that cannot be typed shows why', () => {
  expect(notes(withStacks(new ClassFile(assemble('fconst_0, ineg, return'))))[1]).toBe(
    'invalid: expected [int] on top of the stack, found [float]',
  );
});

test('classes meet at their superclass, or in a union when it is unknown', () => {
  const code = 'iload_0, ifeq >b, aload_1, goto >c, b:, aload_2, c:, astore_0, return';
  const classFile = new ClassFile(assemble(code, { major: 49, descriptor: '(ILjava/lang/Long;Ljava/lang/Integer;)V' }));
  const merged = (flow: ClassFlow) => `${flow.types(classFile.methods[0]).after(9).locals[0]}`;
  expect(merged(new ClassFlow(classFile, classPathOf(PLATFORM)))).toBe('java.lang.Number');
  expect(merged(new ClassFlow(classFile))).toBe('java.lang.Integer|java.lang.Long');
});

test('loops and the way to a throw are told from the rest, and synchronized is no loop', () => {
  const leaf = new ClassFile(readFileSync(join(FIXTURES, 'hierarchy/classes/two/Leaf.class')));
  const { code } = leaf.method('sum');
  const flow = new ControlFlow(code);
  const instructions = [...code.instructions()];
  const named = (holds) =>
    instructions.filter(({ offset }) => holds(flow.blockAt(offset))).map(({ mnemonic }) => mnemonic);
  const inLoop = named((block) => flow.isInLoop(block));
  const throwing = named((block) => flow.leadsOnlyToThrow(block));
  expect(inLoop.filter((name) => /^(invoke|new|monitor)/.test(name))).toEqual(['invokestatic']);
  expect(throwing.filter((name) => /^(new|monitor|.return)/.test(name))).toEqual(['new', 'new', 'monitorexit']);
});

test('a throw that the method catches is no way out, and a retry is a loop', () => {
  const { code } = new ClassFile(assemble('aconst_null, athrow, h:, pop, goto >0', { handlers: ['0 h h'] })).methods[0];
  const flow = new ControlFlow(code);
  expect([flow.leadsOnlyToThrow(flow.blocks[0]), flow.isInLoop(flow.blocks[0])]).toEqual([false, true]);
});

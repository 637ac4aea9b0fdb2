import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { disasm, instructions, openBytes } from '../../src/index.ts';
import { ClassBuilder } from '../jvm/class-builder.ts';
import { assemble } from '../jvm/flow-assembler.ts';
import { bytelens, cartClass, folderWith, SHOP_DLL, SHOP_JAR, shopDll, shopJar } from './cli.ts';

const BROKEN = 'test/fixtures/dotnet/broken/Broken.dll';
const badClass = assemble('iconst_0, ldc_w "a, iadd, return');

describe('verify', () => {
  test('sound files pass', () => {
    const { status, json } = bytelens(['verify', SHOP_DLL, SHOP_JAR, '--json']);
    expect([status, json.files, json.errors]).toEqual([0, 3, []]);
  });

  test('an error shows its place and both stacks, and exits 1', () => {
    const { status, stdout } = bytelens(['verify', BROKEN, '--type', 'AddOne']);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^error: \S*Broken.dll: offset 0x[\da-f]+, Invalid.AddOne::Run\(\), IL_0001: expected /);
    expect(stdout).toContain('expected stack  [a number or a pointer, int32]\n    found stack     [int32]\n');
    expect(stdout).toContain('1 file checked: 1 error');
  });

  test('both platforms give one shape', () => {
    const { status, json } = bytelens(['verify', '-', '--json'], { input: badClass });
    expect(status).toBe(1);
    expect(json.errors).toMatchObject([
      { platform: 'jvm', method: 'Sample.run:()V', codeOffset: 4, foundStack: ['int', 'java.lang.String'] },
    ]);
    const [other] = bytelens(['verify', BROKEN, '--method', 'AddOne::Run', '--json']).json.errors;
    expect(Object.keys(other)).toEqual(Object.keys(json.errors[0]));
  });

  test('unverifiable IL fails only on request', () => {
    const words = ['verify', BROKEN, '--type', 'Unverifiable.Stackalloc'];
    expect(bytelens(words).status).toBe(0);
    const { status, json } = bytelens([...words, '--unverifiable', '--json']);
    expect([status, json.errors, json.unverifiable[0].found]).toEqual([1, [], 'localloc']);
  });

  test('a missing reference is said, and is no failure', () => {
    // A superclass is needed first, whether or not a JDK is installed.
    const builder = new ClassBuilder();
    builder.superClass = builder.class('a/Unknown');
    const input = builder.build();
    const { status, json } = bytelens(['verify', '-', '--json'], { input });
    expect([status, json.errors]).toEqual([0, []]);
    expect(json.missing).toContainEqual(expect.objectContaining({ name: 'a.Unknown', neededBy: '-' }));
  });

  test('a file that cannot be opened exits 2, and threads give what one thread gives', () => {
    const copies = Array.from({ length: 300 }, (_, i) => [`C${i}.class`, i % 100 ? cartClass : badClass]);
    const folder = folderWith({ ...Object.fromEntries(copies), 'Cut.dll': shopDll.subarray(0, -1) });
    const [single, threaded] = ['1', '2'].map((threads) =>
      bytelens(['verify', folder, '--json', '--threads', threads]),
    );
    expect([single.status, single.json.errors.length]).toEqual([2, 3]);
    expect([threaded.status, threaded.stdout, threaded.stderr]).toEqual([2, single.stdout, single.stderr]);
  });
});

// `openBytes` sees no installed runtime.
describe('disasm --stack', () => {
  const textOf = (bytes, request) => [...disasm(openBytes({ file: bytes }), { stack: true, ...request })].join('');
  const notesOf = (text) => Array.from(text.matchAll(/ \/\/ (\[.*|invalid.*|unreachable)$/gm), ([, note]) => note);
  const broken = readFileSync(BROKEN);

  test('shows the stack after each instruction, and marks a box with its size', () => {
    expect(notesOf(textOf(shopDll, { methods: ['Cart::Sum'] }))).toEqual([
      '[Cart]',
      '[int32]',
      '[boxed int]  allocates box: int, 24 bytes',
      '[]',
    ]);
  });

  test.each([
    ['an assembly', shopDll],
    ['a jar', shopJar],
  ])('adds only comments to the text of %s', (_, bytes) => {
    for (const verbose of [false, true]) {
      const bare = textOf(bytes, { verbose }).replace(/ +\/\/ \[.*$/gm, '');
      expect(bare).toBe(textOf(bytes, { verbose, stack: false }));
    }
  });

  test('shows where the flow stops, and what it never reaches', () => {
    expect(notesOf(textOf(broken, { types: ['AddOne'] }))).toEqual(['[int32]', expect.stringMatching(/^invalid: /)]);
    expect(notesOf(textOf(broken, { types: ['UnreachedNonsense'] }))).toEqual(['[]', ...Array(3).fill('unreachable')]);
    expect(notesOf(textOf(badClass))).toEqual(['[int]', '[int, String]', expect.stringMatching(/^invalid: /)]);
    expect(bytelens(['disasm', '--stack', BROKEN, '--type', 'AddOne']).status).toBe(0);
  });

  test('is in the data too', () => {
    const [{ code }] = instructions(openBytes({ 'shop.jar': shopJar }), { stack: true, methods: ['Cart::<init>'] });
    expect(code.instructions[3]).toMatchObject({
      opcode: 'new',
      stack: ['Cart', 'uninitialized ArrayList'],
      allocations: [{ kind: 'object', allocated: 'java.util.ArrayList', when: 'always' }],
    });
  });
});

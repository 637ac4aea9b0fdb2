/** Small files that share one large thing many times, and many files at once. Work that grew with the product would time out. */
import { expect, onTestFinished, test, vi } from 'vitest';
import { DOTNET_SHAPES } from '../bench/shapes/dotnet.ts';
import { JVM_SHAPES } from '../bench/shapes/jvm.ts';
import { LIMITS } from '../src/binary/limits.ts';
import { allocs, info, list, openBytes, refs, stats } from '../src/index.ts';
import { open } from '../src/node/index.ts';
import { bytelens, folderWith } from './cli/cli.ts';
import { concat, ModuleBuilder, u16, u32 } from './dotnet/module-builder.ts';

test('a body that many methods share counts for each, and is walked once', () => {
  const [methods, size] = [10_000, 1_000_000];
  const module = new ModuleBuilder();
  const RVA = module.data(concat(u16(0x3003, 8), u32(size, 0), new Uint8Array(size)));
  for (let i = 0; i < methods; i++) module.add('MethodDef', { RVA });
  const { instructions, opcodes } = stats(openBytes({ 'a.dll': module.pe() }));
  expect({ instructions, nop: opcodes.nop }).toEqual({ instructions: methods * size, nop: methods * size });
});

test('names that are all tails of one huge name meet a limit', () => {
  const module = new ModuleBuilder();
  const name = module.string('x'.repeat(1_000_000));
  for (let i = 0; i < 10_000; i++) module.add('TypeDef', { TypeName: name + i });
  expect(() => [...list(openBytes({ 'a.dll': module.pe() }), { types: ['Other'] })]).toThrow(
    /offset 0x\w+, #Strings: expected at most the limit of 64 MiB of names/,
  );
});

test('a file that many rows of a manifest name is read and hashed once', () => {
  const module = new ModuleBuilder();
  module.add('Assembly', { Name: 'A' });
  for (let i = 0; i < 10_000; i++) module.add('File', { Name: 'data', Flags: 1, HashValue: [0] });
  const [{ files }] = info(openBytes({ 'a.dll': module.pe(), data: new Uint8Array(20e6) }, { inputs: ['a.dll'] }));
  expect(files.filter(({ status }) => status === 'differs')).toHaveLength(10_000);
});

test.skipIf(process.platform === 'win32')('a stream with no end meets the limit of the largest input', () => {
  const limit = vi.spyOn(LIMITS.containerSize, 'most', 'get').mockReturnValue(1 << 20);
  onTestFinished(() => limit.mockRestore());
  expect(() => stats(open('/dev/zero'))).toThrow(/^\/dev\/zero: offset 0x0: expected at most the limit of 2 GiB/);
});

test.each(['stats', 'info', 'list', 'disasm'])('%s lets go of each assembly of a folder', (command) => {
  const module = new ModuleBuilder();
  module.add('MethodDef', { Name: 'Run', RVA: module.body([0x2a]), Signature: [0, 0, 1] });
  const bytes = module.pe();
  const folder = folderWith(Object.fromEntries(Array.from({ length: 800 }, (_, i) => [`${i}.dll`, bytes])));
  const { status, stderr } = bytelens([command, folder], { env: { NODE_OPTIONS: '--max-old-space-size=24' } });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

test('a long initialiser is run once for all the fields that it fills', () => {
  const [run] = allocs(openBytes(JVM_SHAPES.constants.files(4000)), { from: ['Subject::Run'] }).methods;
  expect(run).toMatchObject({ verdict: 'none', unknownCalls: [] });
});

test('the assemblies of one application share what is learnt of their calls', () => {
  const methods = [...allocs(openBytes(DOTNET_SHAPES.assemblies.files(300)), { from: ['M'] }).methods];
  expect(methods.map(({ verdict }) => verdict)).toEqual(Array(300).fill('allocates'));
});

test('each of thousands of interfaces of one class leads to its implementation', () => {
  const subjects = [...refs(openBytes(DOTNET_SHAPES.interfaces.files(5000)), { methods: ['I*::Get'] })];
  const overriders = subjects.flatMap(({ references }) => [...references].filter(({ kind }) => kind === 'overrides'));
  expect(overriders.map(({ from }) => from.text)).toEqual(Array(5000).fill('T0::Get()'));
});

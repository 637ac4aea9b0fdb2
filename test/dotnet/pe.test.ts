import { describe, expect, test } from 'vitest';
import { decodeUtf8 } from '../../src/binary/text.ts';
import { methodBody } from '../../src/dotnet/cil/method-body.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { readDebugDirectory } from '../../src/dotnet/pe/debug-directory.ts';
import { machineOf } from '../../src/dotnet/pe/machine.ts';
import { nativeCodeRange, readReadyToRun } from '../../src/dotnet/pe/ready-to-run.ts';
import { versionInfoOf } from '../../src/dotnet/pe/version-resource.ts';
import { exportsBySlot, vtableFixups } from '../../src/dotnet/pe/vtable-fixups.ts';
import { ResourceType, readWin32Resources } from '../../src/dotnet/pe/win32-resources.ts';
import { faultOf } from '../fault.ts';
import { fixture, patched } from './fixture-files.ts';
import { concat, ModuleBuilder, u16, u32, utf8, wrapInWasm } from './module-builder.ts';

function oneMethod() {
  const builder = new ModuleBuilder();
  const method = builder.add('MethodDef', { Name: 'Run', RVA: builder.body([0x17, 0x2a]) });
  return { builder, method };
}

function mnemonics(module, method) {
  return [...methodBody(module, method).instructions()].map(({ opcode }) => opcode.mnemonic);
}

const ENVELOPES = [
  ['PE32', 'PE32', (builder) => builder.pe()],
  ['PE32+', 'PE32+', (builder) => builder.pe({ pe32Plus: true })],
  ['bare Webcil 0', 'Webcil', (builder) => builder.webcil(0)],
  ['bare Webcil 1', 'Webcil', (builder) => builder.webcil(1)],
  ['Webcil 0 in wasm', 'Webcil', (builder) => wrapInWasm(builder.webcil(0))],
  ['Webcil 1 in wasm', 'Webcil', (builder) => wrapInWasm(builder.webcil(1))],
];

test.each(ENVELOPES)('%s leads to the metadata and the code', (_, format, build) => {
  const { builder, method } = oneMethod();
  const module = new DotnetModule(build(builder));
  expect([module.image.format, module.name]).toEqual([format, 'Built.dll']);
  expect(mnemonics(module, method)).toEqual(['ldc.i4.1', 'ret']);
});

test('a Webcil version that is not known is refused', () => {
  const bytes = patched(oneMethod().builder.webcil(1), 4, [2]);
  expect(faultOf(() => new DotnetModule(bytes))).toMatchObject({ offset: 4, expected: '0 or 1', found: '2' });
});

test('a native DLL is refused at its empty CLI directory', () => {
  const bytes = oneMethod().builder.pe();
  const offset = 64 + 24 + 96 + 14 * 8;
  const fault = faultOf(() => new DotnetModule(patched(bytes, offset, u32(0, 0))));
  expect(fault).toMatchObject({ offset, expected: 'a CLI header' });
});

test('a false count of data directories does not hide the CLI header', () => {
  const bytes = patched(oneMethod().builder.pe(), 64 + 24 + 92, u32(11));
  expect(new DotnetModule(bytes).image.pe.optional.NumberOfRvaAndSizes).toBe(11);
});

test('a mixed-mode image has native bodies and a native entry point', () => {
  const { builder, method } = oneMethod();
  const address = builder.data([0x55, 0x8b, 0xec, 0xc3]);
  const native = builder.add('MethodDef', { Name: 'main', RVA: address, ImplFlags: 0x0085 });
  const module = new DotnetModule(builder.pe({ runtimeFlags: 0x10, entryPoint: address }));
  expect([module.entryPoint, methodBody(module, native)]).toEqual([0, undefined]);
  expect(mnemonics(module, method)).toEqual(['ldc.i4.1', 'ret']);
});

describe('a cut at any length is a located error', () => {
  const wrapped = wrapInWasm(oneMethod().builder.webcil(0));
  test.each([
    ['a compiled assembly', fixture('envelope/Envelope.dll')],
    ['bare Webcil', oneMethod().builder.webcil(1)],
    // A wasm module may end after any section, so one that lacks only its last is whole.
    ['Webcil in wasm', wrapped, wrapped.length - 7],
  ])('in %s', (_, bytes, whole = undefined) => {
    for (let length = 0; length < bytes.length; length++) {
      if (length === whole) continue;
      const fault = faultOf(() => new DotnetModule(bytes.subarray(0, length)));
      if (!(fault.offset >= 0 && fault.offset <= bytes.length) || fault.structure === '') expect.fail(fault.message);
    }
  });
});

describe('ReadyToRun', () => {
  test.each([
    [0x8664, 'x64', undefined],
    [0xfd1d, 'x64', 'Linux'],
    [0xd11d, 'ARM64', 'Linux'],
    [0xc020, 'x64', 'Apple'],
    [0xec20, 'ARM64', 'Apple'],
    [0x2ba0, 'x64', 'FreeBSD'],
  ])('machine %d is %s on %s', (machine, processor, system) => {
    const module = new DotnetModule(oneMethod().builder.pe({ machine, pe32Plus: true }));
    expect(machineOf(module.image.pe.coff.Machine)).toEqual({ processor, system });
  });

  test('the header gives its version, flags and sections, and the range of the code', () => {
    const { builder } = oneMethod();
    const code = builder.data(new Uint8Array(32).fill(0x90));
    const functions = builder.data(u32(code, code + 10, 0, code + 16, code + 30, 0));
    const header = concat(utf8('RTR\0'), u16(16, 1), u32(0x09, 2, 102, functions, 24, 130, 0, 0));
    const managedNativeHeader = [builder.data(header), header.length];
    const module = new DotnetModule(builder.pe({ machine: 0xfd1d, pe32Plus: true, managedNativeHeader }));
    const found = readReadyToRun(module);
    expect(found).toMatchObject({ majorVersion: 16, minorVersion: 1, flags: 0x09 });
    expect(found.sections.map(({ name }) => name)).toEqual(['RuntimeFunctions', 'Section130']);
    const start = code - 0x2000 + 0x200;
    expect(nativeCodeRange(module.image, found)).toEqual({ start, end: start + 30 });
  });

  test('plain IL has no header', () => {
    expect(readReadyToRun(new DotnetModule(fixture('envelope/Envelope.dll')))).toBeUndefined();
  });
});

describe('Win32 resources', () => {
  test('the version resource has what the attributes in the source say', () => {
    const info = versionInfoOf(new DotnetModule(fixture('source-lines/Lines.dll')).image);
    expect([info.fileVersion, info.productVersion]).toEqual(['5.6.7.8', '9.10.11.0']);
    expect(Object.fromEntries(info.strings)).toMatchObject({
      CompanyName: 'Bytelens',
      ProductVersion: '9.10.11-béta',
      'Assembly Version': '1.2.3.4',
    });
  });

  test('a program has a version and a manifest', () => {
    const resources = readWin32Resources(new DotnetModule(fixture('envelope/Envelope.dll')).image);
    expect(resources.map(({ ids }) => ids[0])).toEqual([ResourceType.VERSION, ResourceType.MANIFEST]);
  });

  test('a tree that holds itself is refused', () => {
    const builder = new ModuleBuilder();
    const root = builder.data([...u32(0, 0, 0), ...u16(0, 2), ...u32(1, 0x8000_0000, 2, 0x8000_0000)]);
    const { image } = new DotnetModule(builder.pe({ directories: { 2: [root, 32] } }));
    expect(faultOf(() => readWin32Resources(image)).found).toContain('cycle');
  });
});

test('the debug directory tells a deterministic build and an embedded PDB', () => {
  const read = (path) => readDebugDirectory(new DotnetModule(fixture(path)).image);
  expect(read('source-lines/Lines.dll')).toMatchObject({ isDeterministic: true, embeddedPdb: undefined });
  expect(read('source-lines/Embedded.dll').embeddedPdb.inflatedSize).toBeGreaterThan(0);
});

test('an embedded resource is the file that the compiler was given', () => {
  const module = new DotnetModule(fixture('envelope/Envelope.dll'));
  expect(decodeUtf8(module.resourceAt(0))).toBe(decodeUtf8(fixture('envelope/greeting.txt')));
});

test('a vtable fixup and its export are what their directives say', () => {
  const module = new DotnetModule(fixture('envelope/Exports.dll'));
  const [fixup] = vtableFixups(module);
  expect(fixup).toMatchObject({ flags: 0x05, methods: [0x06000001] });
  expect(exportsBySlot(module.image).get(fixup.rva)).toMatchObject({ ordinal: 1, name: 'answer' });
});

import { describe, expect, test } from 'vitest';
import { decodeUtf8 } from '../../src/binary/text.ts';
import { TextSink } from '../../src/binary/text-sink.ts';
import { printModule } from '../../src/dotnet/ilasm/print-module.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { PortablePdb } from '../../src/dotnet/pdb/portable-pdb.ts';
import { faultOf } from '../fault.ts';
import { fixture } from './fixture-files.ts';
import { compressed, concat, ModuleBuilder, u16, u32 } from './module-builder.ts';

function disassemble(bytes, options = {}) {
  const out = new TextSink(16);
  for (const _ of printModule(out, new DotnetModule(bytes), options));
  return out.toString();
}

const squeeze = (text) => text.replace(/\s+/g, ' ').trim();
const STATIC_METHOD = { Flags: 0x16, Name: 'M', Signature: [0, 0, 1] };

/** A module with one global method. */
function withBody(makeBody) {
  const builder = new ModuleBuilder();
  builder.add('MethodDef', { ...STATIC_METHOD, RVA: makeBody(builder) });
  return builder.pe();
}

test('every instruction reads as in ildasm, except that integers are decimal', () => {
  const instructionsIn = (text) =>
    squeeze(text.slice(text.indexOf('IL_0000:', text.indexOf('Opcode(')), text.lastIndexOf('ret')))
      .replace(/\( /g, '(')
      .split(/ (?=IL_\w{4}:)/);
  const expected = decodeUtf8(fixture('opcodes/Opcodes.ildasm.txt'))
    .replace(/\/\*.*?\*\//g, '')
    .replace(/ldc\.i([48]) +(0x\w+)/g, (_, size, hex) => `ldc.i${size} ${BigInt.asIntN(8 * size, BigInt(hex))}`);
  expect(instructionsIn(expected).length).toBeGreaterThan(200);
  expect(instructionsIn(disassemble(fixture('opcodes/Opcodes.dll')))).toEqual(instructionsIn(expected));
});

describe('declarations read as their source wrote them', () => {
  const text = squeeze(disassemble(fixture('rare-declarations/Declarations.dll')));
  const source = squeeze(decodeUtf8(fixture('rare-declarations/Declarations.il')));

  test.each([
    '.class extern forwarder Moved.Outer { .assembly extern Twice }',
    '.class extern Inner { .class extern Moved.Outer }',
    '.class extern public Elsewhere { .file Other.netmodule .class 0x02000002 }',
    '.mresource private Far { .assembly extern Twice }',
    '.vtfixup [1] int32 fromunmanaged at',
    '.vtentry 1 : 1 .export [1] as Entry',
    '.pack 2 .size 12 .field [0] public int32 Whole .field [2] public marshal(fixed sysstring [4]) string Half',
    'MinusZero = float64(-0.0)',
    'Most = uint64(0xFFFFFFFFFFFFFFFF)',
    'Nothing = nullref',
    'Controls = "a\\tb\\033\\"é"',
    'ldc.r4 (23 01 C0 7F)',
    'ldc.r8 -0.0 ',
    'ldstr "😀\\n"',
    "'class'.'it\\'s' extends",
    "int32 'ldc.i4'",
    "'ldc'.i4 extends",
    "int32 '1st' .field public int32 'a..b'",
    "'method'(int32 'value', int32 'a.b', int32 V_0)",
    'int32[0...,0...] Grid .field public int32[5,-1...3,2...] Bounded .field public int32[...] RankOne',
    'IsVolatile) modopt(int32[])* Modified',
    'method unmanaged stdcall int32 *(native int) Callback',
    'class [.module Other.netmodule]Elsewhere',
    'pinvokeimpl("native" as "real_name" unicode lasterr cdecl bestfit:off) bool marshal(uint8) Import(',
    'int32[] marshal(int32[4+1]) items, [opt] int32 count, string marshal({ 30 }',
    'marshal(custom("Marshaler", "cookie")) other, object marshal(safearray bstr) list)',
    'call vararg void Log(string, ..., int32, float64)',
    'call void [.module Other.netmodule]::Global()',
    'ldtoken method void Generic`1::Pick<[1]>(!0, !!0)',
    'br.s -1',
    'Generic`1<class .ctor (class Source`1<!0>) T> extends Base implements class Source`1<!T>, class Source`1<string>',
    '.interfaceimpl type class Source`1<!T> .custom',
    '.param constraint T, class Source`1<',
    '.override method instance !0 class Source`1<string>::Get() with method instance string Base::Text()',
    'Pick<valuetype byreflike U>(!T first, !!U second)',
    '.property instance !T Item() = nullref { .get instance !T Generic`1::Get() }',
    '.custom ([System.Runtime]System.Action) instance void',
  ])('%s', (piece) => {
    expect(source).toContain(piece);
    expect(text).toContain(piece);
  });

  test.each([
    ['a NaN keeps its payload', /Payload = float32\(0x7fc00123\)/],
    ['a lone surrogate makes a string bytes', /Lone = bytearray \( 41 00 00 D8 \) \/\/ "A\\ud800"/],
    ['so does a NUL', /ldstr bytearray \( 41 00 00 00 42 00 \)/],
    ['a second assembly of one name gets an alias', /Twice as ('.+?') .* class \[\1\]Same.Name/],
    ["an enum's data has the size of its integer", /OfEnum at (\w+) .* \.data \1 = bytearray \( 01 02 \)/],
    [
      "a struct's data includes its padding",
      /OfStruct at (\w+) .* \.data \1 = bytearray \( 01 00 00 00 05 06 07 08 \)/,
    ],
    ['handlers nest', /\.try \{ \.try \{[^{]+ catch \S+ \{[^{]+ filter \{[^{]+ \{[^{]+\.try finally \{/],
    ['a handler before its try takes labels', /IL_0007: \.try IL_0003 to IL_0007 fault handler IL_0002 to IL_0003/],
    ['an argument that a local would shadow goes by number', /ldarg\.s 'a\.b' IL_0004: ldarg\.s 3/],
  ])('%s', (_, pattern) => {
    expect(text).toMatch(pattern);
  });
});

test('a comment gives the arguments of an attribute, as far as its enums are known', () => {
  const blobs = fixture('attribute-blobs/Blobs.dll');
  expect(disassemble(blobs)).toContain('// (-3, 9223372036854775809, 7)');
  expect(disassemble(blobs)).toContain('// (true, ...the rest needs enum System.AttributeTargets)');
  expect(disassemble(blobs, { resolveEnum: () => 'int32' })).toContain('// (true, 64, 9)');
});

describe('what no compiler writes', () => {
  test('controls and bytes that are not UTF-8 are escaped', () => {
    const builder = new ModuleBuilder('a\u001b[2J\n\u009b\u202e');
    builder.add('Field', { Flags: 0x16, Name: [0x61, 0xff, 0x07], Signature: [0x06, 0x08] });
    const text = disassemble(builder.pe({ version: 'v4\r\u001b' }));
    expect(text).toContain(String.raw`.module 'a\033[2J\n\302\233\342\200\256'`);
    expect(text).toContain(String.raw`int32 'a\377\a'`);
    expect(text).toMatch(/^[\n -~]+$/);
  });

  test('`no.`, which ilasm lacks, goes as bytes', () => {
    expect(disassemble(withBody((builder) => builder.body([0xfe, 0x19, 1])))).toContain(
      'IL_0000:  .emitbyte 0xfe .emitbyte 0x19 .emitbyte 0x01 // no. 1',
    );
  });

  test('clauses in an order that blocks would change keep the label form', () => {
    const finallyClause = (start) => [...u16(2, start), 1, ...u16(start + 1), 1, ...u32(0)];
    const body = concat(
      u16(0x300b, 8),
      u32(4, 0),
      [0, 0xdc, 0, 0xdc],
      [1, 28, 0, 0],
      finallyClause(2),
      finallyClause(0),
    );
    expect(squeeze(disassemble(withBody((builder) => builder.data(body))))).toContain(
      '.try IL_0002 to IL_0003 finally handler IL_0003 to IL_0004 .try IL_0000 to IL_0001 finally handler',
    );
  });

  test('a long method is written in pieces, with labels past 0xffff', () => {
    const size = 300_000;
    const bytes = withBody((builder) => builder.data(concat(u16(0x3003, 8), u32(size, 0), new Uint8Array(size))));
    const out = new TextSink();
    const pieces = Array.from(printModule(out, new DotnetModule(bytes)), () => decodeUtf8(out.take()));
    expect(Math.max(...pieces.map((piece) => piece.length))).toBeLessThan(2.5 * 2 ** 20);
    const text = pieces.join('') + out.toString();
    expect(text.match(/nop/g)).toHaveLength(size);
    expect(text).toContain('IL_ffff:  nop\n  IL_10000:  nop');
  });

  test('even a short selection ends with a pause, so that many of them never add up', () => {
    const out = new TextSink();
    for (const _ of printModule(out, new DotnetModule(fixture('by-hand/ByHand.dll')), { types: () => true }))
      out.take();
    expect(out.length).toBe(0);
  });

  test('a token of the wrong table is located', () => {
    const fault = faultOf(() => disassemble(withBody((builder) => builder.body([0x28, ...u32(0x02000001)]))));
    expect(fault).toMatchObject({ structure: 'MethodDef[1].body.IL_0000', found: '0x02000001' });
  });

  test('a small file that repeats a long name without end is refused', () => {
    const builder = new ModuleBuilder();
    builder.add('TypeRef', { TypeName: 'n'.repeat(8000) });
    const parameters = new Array(100_000).fill([0x12, 0x05]).flat();
    builder.add('MethodDef', { ...STATIC_METHOD, Signature: concat([0], compressed(100_000), [1], parameters) });
    expect(faultOf(() => disassemble(builder.pe())).expected).toContain('256 MiB of text');
  });

  test('types that enclose each other are refused, not left out', () => {
    const builder = new ModuleBuilder();
    const type = builder.add('TypeDef', { TypeName: 'A' });
    builder.add('NestedClass', { NestedClass: type, EnclosingClass: type });
    expect(faultOf(() => disassemble(builder.pe())).found).toBe('a cycle');
  });
});

describe('filters and source lines', () => {
  const bytes = fixture('source-lines/Lines.dll');
  const { MethodDef, TypeDef } = new DotnetModule(bytes).tables;
  const debugInfo = new PortablePdb(fixture('source-lines/Lines.pdb'));
  const named = (name) => (method) => MethodDef.Name(method) === name;
  const directives = (text) => text.match(/^ *\.(assembly|class|field|method)/gm);

  test('a method is shown inside the headers of its classes, and nothing else is', () => {
    const types = (type) => TypeDef.TypeName(type).includes('Later');
    const text = disassemble(bytes, { types, methods: named('MoveNext') });
    expect(directives(text)).toEqual(['.class', '  .class', '    .method']);
  });

  test('a type is shown with the types inside it', () => {
    const text = disassemble(bytes, { types: (type) => TypeDef.TypeName(type) === 'Lines' });
    expect(directives(text)).toEqual(directives(disassemble(bytes)).filter((line) => line !== '.assembly'));
  });

  test('lines and the names of locals come from the PDB', () => {
    const text = squeeze(disassemble(bytes, { debugInfo, methods: named('Sum') }));
    expect(text).toContain(".line 14,14 : 5,6 '/src/Lines.cs' IL_0000: nop .line 16,16 : 9,27 IL_0001:");
    expect(text).toContain('.locals init ([0] int32 total,');
    expect(text).toMatch(/\.line 19,20 : 13,27 .* stloc\.s doubled/);
  });

  test('a state machine and its method name each other', () => {
    const text = disassemble(bytes, { debugInfo });
    expect(text).toMatch(/\/\/ The state machine of .* Lines::Later\(\)/);
    expect(text).toMatch(/\/\/ Starts the state machine that runs in .*<Later>.*::MoveNext\(\)/);
  });
});

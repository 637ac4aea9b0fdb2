import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { assemble, DotnetModule, findPdb, ilTokens, ModuleEditor, readModule } from '../../../src/dotnet/index.ts';
import { methodSignature } from '../../../src/dotnet/signatures/signatures.ts';
import { assembled, comparable, listingOf, resourcesOf } from './listing.ts';

const FIXTURES = 'test/fixtures/dotnet';
const inMethod = (code) => `.assembly A {}\n.class C {\n.method static void M(int32 count) {\n${code}\nret\n}\n}`;
const codeOf = (code) => {
  const { bytes, codeOffset, codeSize } = readModule(assembled(inMethod(code)).bytes).entity(
    'MethodDef',
    0x06000001,
  ).body;
  return Buffer.from(bytes.subarray(codeOffset, codeOffset + codeSize - 1)).toString('hex');
};

describe('gives what ilasm made of', () => {
  // ilasm leaves the hash algorithm zero, says 8 for any stack, and marks a small stack with the flag for zeroed locals.
  const lines = (bytes) =>
    comparable(listingOf(bytes)).filter((line) => !/\.hash algorithm|\.zeroinit|\.maxstack/.test(line));
  test.each([
    'by-hand/ByHand',
    'pseudo-attributes/Pseudo',
    'opcodes/Opcodes',
    'engine-opcodes/Opcodes',
    'engine-opcodes/Desktop',
    'envelope/Exports',
    'manifest/Facade',
    'host/Odd',
  ])('%s.il', (name) => {
    const path = join(FIXTURES, name);
    const readFile = (file) =>
      existsSync(join(dirname(path), file)) ? readFileSync(join(dirname(path), file)) : undefined;
    const { bytes } = assembled(readFileSync(`${path}.il`), { fileName: `${basename(name)}.dll`, readFile });
    expect(lines(bytes)).toEqual(lines(readFileSync(`${path}.dll`)));
  });
});

test.each([
  `${FIXTURES}/rare-declarations/Declarations.dll`,
  `${FIXTURES}/attribute-blobs/Blobs.dll`,
  `${FIXTURES}/engine-opcodes/Desktop.dll`,
  `${FIXTURES}/manifest/Stock.netmodule`,
  `${FIXTURES}/envelope/Exports.dll`,
  'test/engine/programs/visual-basic/Release.dll',
  'test/engine/programs/csharp/Release.dll',
])('the listing of %s assembles to a module with the same listing', (path) => {
  const original = readFileSync(path);
  const listing = listingOf(original);
  expect(comparable(listingOf(assembled(listing, { readFile: resourcesOf(original) }).bytes))).toEqual(
    comparable(listing),
  );
});

describe('what ILAsm has no words for', () => {
  function roundTrip(change) {
    const editor = new ModuleEditor(assembled(inMethod('ldarg.s count pop')).bytes);
    change(editor.builder.tables, editor.findType('C').token);
    const listing = listingOf(editor.write().bytes);
    const { bytes } = assembled(listing);
    expect(comparable(listingOf(bytes))).toEqual(comparable(listing));
    return new DotnetModule(bytes).tables;
  }

  test('a parameter with no name stays so', () => {
    expect(roundTrip(({ Param }) => Param.remove([...Param][0])).Param.count).toBe(0);
  });

  test('an instruction may use the stand-in for that name', () => {
    const text = '.assembly A {} .class C { .method void M(int32 /* no name */ A_1) { ldarg.s A_1 pop ret } }';
    expect(listingOf(assembled(text).bytes)).toMatch(/ldarg\.s +1\n/);
  });

  test('a class with no base stays so', () => {
    expect(roundTrip(({ TypeDef }, type) => TypeDef.set(type, 'Extends', 0)).TypeDef.Extends(0x02000002)).toBe(0);
  });

  test('nested types with one name stay two', () => {
    const { TypeDef } = roundTrip(({ TypeDef, NestedClass }, EnclosingClass) => {
      for (const Flags of [2, 3])
        NestedClass.add({ NestedClass: TypeDef.add({ Flags, TypeName: '<G>' }), EnclosingClass });
    });
    expect([...TypeDef].map(TypeDef.TypeName)).toEqual(['<Module>', 'C', '<G>', '<G>']);
  });

  test("an unused reference to the module's own type is not listed", () => {
    expect(roundTrip(({ TypeRef }) => TypeRef.add({ ResolutionScope: 1, TypeName: 'C' })).TypeRef.count).toBe(1);
  });
});

// The bytes are those of ECMA-335 Partition III.
test.each([
  ['ldc.i4 010', '2008000000'],
  ['ldc.i4 0xFFFFFFFF', '20ffffffff'],
  ['ldc.i8 -9223372036854775808', '210000000000000080'],
  ['ldc.i8 0xFFFFFFFF', '21ffffffff00000000'],
  ['ldc.r4 float32(0x7fa00001)', '220100a07f'],
  ['ldc.r8 (00 00 80 3F)', '23000000000000f03f'],
  ['ldc.r8 -inf', '23000000000000f0ff'],
  ['ldc.r4 -.5e1', '220000a0c0'],
  ['ldarg count', 'fe090000'],
  ['a: br.s a', '2bfe'],
  ['br -1', '38ffffffff'],
  ['a: switch (a, b, 3) b:', '4503000000efffffff0000000003000000'],
  ['unaligned. 1 volatile. ldind.u8', 'fe1201fe134c'],
  ['.locals (int32 value, int32 add) ldloc.s add', '1101'],
])('%s', (code, bytes) => {
  expect(codeOf(code)).toBe(bytes);
});

test('a reference that is repeated means what it does in each class', () => {
  const method = '.method void M() {\n ldtoken !B\n ldtoken .this\n pop pop ret }';
  const listing = listingOf(
    assembled(`.assembly A {}\n.class X<A, B> { ${method} }\n.class Y<B, A> { ${method} }`).bytes,
  );
  expect(listing.match(/(?<=ldtoken +)\S+/g)).toEqual(['!B', 'X', '!B', 'Y']);
});

test('data that a field is at is aligned, unless the field before reaches into it', () => {
  const { tables } = new DotnetModule(
    assembled(`.assembly A {} .data a = int8(1) .data b = int32(2) .data c = int32(3)
      .field static int8 A at a .field static int64 B at b .field static int32 C at c`).bytes,
  );
  const [a, b, c] = [...tables.FieldRVA].map(tables.FieldRVA.RVA);
  expect([b - a, b % 8, c - b]).toEqual([8, 0, 4]);
});

test('what localloc gives is zeroed where ilasm would, since ildasm cannot say so', () => {
  expect(listingOf(assembled(inMethod('.maxstack 1 ldc.i4.8 localloc pop')).bytes)).toContain('.zeroinit');
});

test('an import may be declared as the specification does', () => {
  const text = '.assembly A {} .method public static pinvokeimpl("libc" cdecl) int32 abs(int32) native unmanaged {}';
  expect(listingOf(assembled(text).bytes)).toContain('abs(int32 A_0) cil managed preservesig');
});

test('all the attributes after .interfaceimpl are its own, as ildasm means them', () => {
  const text =
    '.assembly A {} .class C implements [a]I { .interfaceimpl type [a]I .custom void [a]X::.ctor() .custom void [a]Y::.ctor() }';
  const { CustomAttribute } = new DotnetModule(assembled(text).bytes).tables;
  expect([...CustomAttribute].map(CustomAttribute.Parent)).toEqual([0x09000001, 0x09000001]);
});

test('with no .maxstack the stack is as deep as the code needs', () => {
  expect(listingOf(assembled(inMethod(`${'ldc.i4.1 '.repeat(20)}${'pop '.repeat(20)}`)).bytes)).toContain(
    '.maxstack 20',
  );
});

describe('the same text gives the same file with', () => {
  const text =
    "// é\n.assembly A {}\n.method static void Main() {\n\t.entrypoint // start\n\tldstr \"é!\" pop\n\tbr 'the end'\n'the end': ret\n}\n";
  test.each([
    ['CR LF', text.replaceAll('\n', '\r\n')],
    ['CR', text.replaceAll('\n', '\r')],
    ['a byte order mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['non-breaking and zero-width spaces', text.replaceAll('\t', '\u00a0\u200b').replace('static ', 'static\u00a0')],
    ['curly quotes', text.replace('"é!"', '“é!”').replaceAll("'the end'", '‘the end’')],
    ['a comment in Windows-1252', Buffer.concat([Buffer.from('// \xe9\n', 'latin1'), Buffer.from(text)])],
  ])('%s', (_, variant) => {
    expect(assembled(variant).bytes).toEqual(assembled(text).bytes);
  });
});

describe('a text that is less than a program', () => {
  test.each([
    ['ldc.i4.1\nldc.i4.2\nadd\nret', 'int32'],
    ['ldc.i8 1', 'int64'],
    ['ldstr "a"', 'string'],
    ['ldc.i4.1 box int32', 'object'],
    ['nop', 'void'],
    ['.locals init (char c) ldloc c', 'char'],
    ['.locals init (bool b) ldloc b brtrue seven ldloc b ret seven: ldc.i4.7 ret', 'int32'],
    ['ldc.i4.2 newarr string', 'vector'],
    ['.locals init (valuetype [mscorlib]System.Nullable`1<int32> n) ldloc n', 'generic'],
  ])('%j returns %s', (text, type) => {
    const { bytes, start } = assembled(text);
    const { returnType } = methodSignature(new DotnetModule(bytes).metadata, start.token);
    expect(returnType.name ?? returnType.kind).toBe(type);
  });

  test('starts at its Main, or else at a method with no parameters, or else at its first', () => {
    const [add, two] = [
      '.method static int32 Add(int32 a) { ldarg a ret }',
      '.method static int32 Two() { ldc.i4.2 ret }',
    ];
    expect([add + two, add].map((text) => assembled(text).start.name)).toEqual(['Two', 'Add']);
    const withMain = assembled(`${two} .class P { .method static void Main(string[] args) { ret } }`);
    expect([withMain.start, readModule(withMain.bytes).entryPoint.name]).toEqual([undefined, 'Main']);
  });

  test('is left alone when it says that it is an assembly', () => {
    expect(assembled('.assembly A {} .method static void Main() { ret }').runtimeConfig).toBeUndefined();
  });
});

describe('source positions', () => {
  const text =
    ".assembly A {}\n.method static void M() {\n  .locals (int32 total)\n  .line 40,41 : 3,9 'A.cs'\n  ldc.i4 7\n  end: stloc total\n  .line 16707566\n  ret\n}";
  const pdbOf = (pdb) => {
    const module = assembled(text, { sourceName: 'src/A.il', pdb });
    return findPdb(new DotnetModule(module.bytes), (name) => (name === 'A.pdb' ? module.pdb : undefined), 'A.dll').pdb;
  };

  test('the map leads from any offset of an instruction to its text', () => {
    const { sourceMap } = assembled(text);
    const [{ token, name, range }] = sourceMap.methods();
    const slice = (found) => found && text.slice(found.from, found.to);
    expect([name, range.line, range.column]).toEqual(['M', 2, 21]);
    expect([0, 4, 5, 9, 10].map((offset) => slice(sourceMap.rangeAt(token, offset)))).toEqual([
      'ldc.i4 7',
      'ldc.i4 7',
      'stloc total',
      'ret',
      undefined,
    ]);
  });

  test('a PDB points into the text, and names the locals', () => {
    const pdb = pdbOf('text');
    expect(
      pdb.sequencePoints(0x06000001).map(({ offset, startLine, startColumn }) => [offset, startLine, startColumn]),
    ).toEqual([
      [0, 5, 3],
      [5, 6, 8],
      [9, 8, 3],
    ]);
    expect([pdb.documents[0].name, pdb.localNames(0x06000001).get(0)]).toEqual(['src/A.il', 'total']);
  });

  test.each(['lines', undefined])('or where .line says, with the option %s', (kind) => {
    const pdb = pdbOf(kind);
    expect(pdb.sequencePoints(0x06000001)).toMatchObject([
      { offset: 0, startLine: 40, endLine: 41, startColumn: 3, endColumn: 9 },
      { offset: 9, isHidden: true },
    ]);
    expect(pdb.documents[0].name).toBe('A.cs');
  });
});

test('tokens for highlighting', () => {
  const text = '.custom void A::add() = (0A FF) // c\nend: br.s end ldc.r8 1.5 ldstr "s" "open';
  expect(
    Array.from(ilTokens(text), ({ kind, from, to }) => `${kind} ${text.slice(from, to)}`).filter(
      (token) => !token.startsWith('mark'),
    ),
  ).toEqual([
    'directive .custom',
    'keyword void',
    'name A',
    'name add',
    'number 0A',
    'number FF',
    'comment // c',
    'label end',
    'instruction br.s',
    'label end',
    'instruction ldc.r8',
    'number 1.5',
    'instruction ldstr',
    'string "s"',
    'invalid "open',
  ]);
});

describe('diagnostics', () => {
  /** Each as its severity, the text in its range, and its message. */
  const found = (text, options = {}) =>
    assemble(text, options).diagnostics.map(
      ({ severity, from, to, message }) => `${severity} <${text.slice(from, to)}> ${message}`,
    );

  test.each([
    ['lddstr "a"', /^error <lddstr> .*Nearest: ldstr\.$/],
    ['ldc.i4.10', /^error <ldc.i4.10> .*Write ldc.i4 10/],
    ['loop: br lop', /^error <lop> .*Nearest: loop\.$/],
    ['a: nop a: nop', /^error <a> .*already has a label/],
    [`br.s far ${'nop '.repeat(128)} far:`, /^error <far> .*128 bytes away.*write br\.$/],
    ['ldloc count', /^error <count> .*It is an argument/],
    ['ldloc.s 256', /^error <256> .*drop the \.s/],
    ['.locals (int i)', /^error <int> .*that is int32/],
    ['ldc.i4 –1', /^error <–> .*not a minus sign/],
    ['ldstr "a”', /^error <"a”> .*curly quote/],
    ['ldc.i4 09', /^error <09> .*octal/],
    ['ldc.r4 1.5f', /^error <1.5f> .*no suffix/],
    ['add 2', /^error <2> add takes no operand/],
    ['call void [mscorlib]System.Console.Clear()', /^error <\(> Expected '::'/],
    ['newobj void D::.ctor()', /^error <D> No .class defines 'D'.*Nearest: C\.$/],
    ['call void N()', /^error <void N\(\)> There is no global method/],
    ['ldtoken !T', /^error <!T> This class has no generic parameter/],
    ['ldc.i4.s 200 pop', /^warning <200> .*pushes -56/],
    ['ldnull ldc.i4.1 call instance void C::M(int32)', /^warning .*remove 'instance'/],
    ['call void System.Console::Clear()', /^warning <System.Console> .*netstandard/],
    ['.maxstack 1 ldnull ldnull pop pop', /^warning <M> This method needs .maxstack 2/],
    ['nop pop', /^warning <pop> The runtime will refuse/],
    [`ldtoken int32${'[]'.repeat(300)}`, /limit of 256 levels/],
  ])('%s', (code, expected) => {
    expect(found(inMethod(code))).toEqual([expect.stringMatching(expected)]);
  });

  test('a privatescope member may be named without its token, as the runtime finds it so', () => {
    const withField = (name) =>
      `${inMethod(`ldsfld int32 D::${name} pop`)} .class D { .field privatescope static int32 'x$PST04000001' }`;
    expect(found(withField('x'))).toEqual([]);
    expect(found(withField('y'))).toEqual([expect.stringMatching(/^warning .*has no field 'y'/)]);
  });

  test.each([
    ['', /There is no IL here/],
    ['.class C {', /^error <\{> .*never closed/],
    ['.class C { .field int32 a .field int32 a }', /already a field/],
    ['.assembly A {} .field static int32 a at b', /^error <b> No .data/],
    ['.assembly A {} .mresource R {}', /no file 'R' beside the source/],
    [".assembly A {} .mresource '../secret' {}", /outside the source's folder/],
    ['.assembly A {} .method static void M() native unmanaged {}', /machine code/],
    ['.assembly A {} nop', /outside any method/],
    ['.assembly A {}\n#include "gone.il"', /no file 'gone.il'/],
    ['.assembly A {}\n#define X "X"\nX', /limit of 256 levels/],
    ['.assembly A {}\n#ifdef X', /no #endif/],
    ['ldc.i4.1\nldstr "a"\nadd', /^error <add> This cannot run/],
  ])('%j', (text, expected) => {
    expect(found(text)).toEqual([expect.stringMatching(expected)]);
  });

  test('bytes that are not UTF-8 in a string are named as the cause', () => {
    expect(assemble(Buffer.from('ldstr "\xe9"', 'latin1')).diagnostics[0].message).toMatch(/not UTF-8/);
  });

  test('one run reports each of several errors, those after a bad header too', () => {
    const text = '.class C {\r\n  .field int x\r\n  .method void M(int32 a cil managed {\r\n    rett\r\n  }\r\n}';
    expect(assemble(text).diagnostics.map(({ line, column, sourceLine }) => [line, column, sourceLine.trim()])).toEqual(
      [
        [2, 10, '.field int x'],
        [3, 26, '.method void M(int32 a cil managed {'],
        [4, 5, 'rett'],
      ],
    );
  });

  test('an error in an included file is placed there', () => {
    const { diagnostics } = assemble('#include "inc\\a.il"', {
      sourceName: 'src/main.il',
      readFile: (path) => (path === 'inc/a.il' ? '\n oops' : undefined),
    });
    expect(diagnostics).toMatchObject([{ file: 'src/inc/a.il', line: 2, column: 2 }]);
  });

  test('a text that is not IL stops at 100 errors, and names that double in size meet a limit', () => {
    expect(assemble('what is this\n'.repeat(5000)).diagnostics).toHaveLength(100);
    const doubling = Array.from({ length: 60 }, (_, i) => `.typedef class [a]P<T${i}, T${i}> as T${i + 1}`);
    expect(found(`.typedef int32 as T0\n${doubling.join('\n')}`)[0]).toMatch(/limit of 16 KiB/);
  });
});

test('flags that a listing can give only in a comment are kept', () => {
  const headers = ['.assembly /* flags 0x8000 */ A', '.class extern public /* flags 0x100001 */ B'];
  const listing = listingOf(
    assembled(`${headers[0]} {}\n.file b.netmodule\n${headers[1]} { .file b.netmodule }`).bytes,
  );
  for (const header of headers) expect(listing).toContain(header);
});

test('a pseudo-attribute whose bytes are cut short is an error', () => {
  const custom =
    '.custom instance void [mscorlib]System.Runtime.InteropServices.DllImportAttribute::.ctor(string) = (01 00 09)';
  expect(assemble(inMethod(custom)).diagnostics).toMatchObject([{ severity: 'error', line: 4 }]);
});

test.each([
  ['ldc.i4.1', 'ret needs 0 on the stack, which has 1'],
  ['ldarg.1 pop', 'There is no argument 1. They count from 0, and the last is 0.'],
  ['ldloc.s 0 pop', 'There is no local 0. Declare it'],
  ['.entrypoint', 'The runtime will not start here'],
  ['nop ; nothing', 'A comment starts with //'],
  [`.maxstack 1 ldnull ldnull pop pop // ${'long'.repeat(1 << 19)}`, 'needs .maxstack 2'],
])('a mistake that only the runtime would find is pointed out (%#)', (code, message) => {
  expect(assemble(inMethod(code)).diagnostics.map((each) => each.message)).toEqual([expect.stringContaining(message)]);
});

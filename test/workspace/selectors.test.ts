import { expect, test } from 'vitest';
import { assemble } from '../../src/dotnet/index.ts';
import { rowOf } from '../../src/dotnet/metadata/token.ts';
import { list, openBytes } from '../../src/index.ts';
import { open } from '../../src/node/index.ts';
import { ModuleBuilder } from '../dotnet/module-builder.ts';
import { readFixture } from '../files.ts';

const dotnet = openBytes({ 'Names.dll': readFixture('selectors/Names.dll') });
const jvm = open('test/fixtures/selectors/classes');

const typesOf = (workspace, pattern) => Array.from(list(workspace, { types: [pattern] }), ({ name }) => name);
const methodsOf = (workspace, pattern) =>
  [...list(workspace, { methods: [pattern] })].flatMap(({ members }) =>
    members.map(({ declaration }) => declaration.replace(/^(public|static|private) /, '')),
  );

test.each([
  ['Cache', ['Acme.Store.Cache', 'Acme.Store.Cache`1']],
  ['Acme.Store.Cache`1', ['Acme.Store.Cache`1']],
  ['Acme/Store/Cache<T>', ['Acme.Store.Cache`1']],
  ['Cache<>', ['Acme.Store.Cache`1']],
  ['Cache<Dictionary<int, string>>', ['Acme.Store.Cache`1']],
  ['[Names]Acme.Store.Cache`1/Entry', ['Acme.Store.Cache`1+Entry']],
  ...['.', '$', '/', '+'].map((separator) => [`Cache<T>${separator}Entry`, ['Acme.Store.Cache`1+Entry']]),
  ['Cache.Entry', ['Acme.Store.Cache`1+Entry']],
  ['Acme.*.Ca?he', ['Acme.Store.Cache', 'Acme.Store.Cache`1']],
  ['<Module>', ['<Module>']],
  ['global::Acme.Store.Cache<T>', ['Acme.Store.Cache`1']],
  ['Cache`1[T]', ['Acme.Store.Cache`1']],
  ['Cache`1[[System.Int32, System.Runtime]]', ['Acme.Store.Cache`1']],
  ["Cache/'<>c'", ['Acme.Store.Cache+<>c']],
  ['Cache.<>c', ['Acme.Store.Cache+<>c']],
])('--type %s in an assembly', (pattern, names) => {
  expect(typesOf(dotnet, pattern)).toEqual(names);
});

test.each([
  ...[
    'Cache',
    'acme.store.Cache',
    'acme/store/Cache',
    'Cache<T>',
    'Cache`1',
    'acme/store/Cache.class',
    'Lacme/store/Cache;',
  ].map((pattern) => [pattern, ['acme.store.Cache']]),
  ...['.', '$', '/', '+'].map((separator) => [`Cache${separator}Entry`, ['acme.store.Cache$Entry']]),
  ['acme.*', ['acme.store.Cache$Entry', 'acme.store.Cache']],
])('--type %s among classes', (pattern, names) => {
  expect(typesOf(jvm, pattern)).toEqual(names);
});

test.each([
  ['Cache<int>::Get(string)', ['T Get(string key)']],
  ['Cache`1::Get(System.String)', ['T Get(string key)']],
  ['Cache.Get(String key)', ['T Get(string key)']],
  ['Get(int32, bool)', ['T Get(int index, bool strict)']],
  ['Get', ['T Get(string key)', 'T Get(int index, bool strict)']],
  ['Get(*)', ['T Get(string key)']],
  ['Cache<long>::Put(long[])', ['void Put(params T[] values)']],
  ['Put(T[])', ['void Put(params T[] values)']],
  ['Put(List<int?>)', ['void Put(List<int?> values)']],
  ['Put(List<Nullable<Int32>>)', ['void Put(List<int?> values)']],
  ['Put(List<string>)', ['void Put(List<string> values)']],
  ['Put(List)', ['void Put(List<int?> values)', 'void Put(List<string> values)']],
  ['Put(out int)', ['void Put(out int count)']],
  ['Put(int&)', ['void Put(out int count)']],
  ['Put(int[,])', ['void Put(int[,] grid)']],
  ['Put((int, string))', ['void Put((int, string) pair)']],
  ['Put(ValueTuple<int, string>)', ['void Put((int, string) pair)']],
  ['Put((int count, string name) pair)', ['void Put((int, string) pair)']],
  ['Get(string? key)', ['T Get(string key)']],
  ['Put(List<string?>?)', ['void Put(List<string> values)']],
  ['Put(params T?[]? values)', ['void Put(params T[] values)']],
  ['instance !0 class Acme.Store.Cache`1<int32>::Get(string)', ['T Get(string key)']],
  ['public T Get(string key)', ['T Get(string key)']],
  ['Put(class [System.Collections]System.Collections.Generic.List`1<string>)', ['void Put(List<string> values)']],
  ['Put(!0[])', ['void Put(params T[] values)']],
  ["Put('T[])", ['void Put(params T[] values)']],
  ['Map(!!U)', ['U Map<U>(U value)']],
  ['Map``1', ['U Map<U>(U value)']],
  ['Entry::Entry()', ['Entry()']],
  ['Map<int>(int)', ['U Map<U>(U value)']],
  ['Entry::.ctor', ['Entry()']],
  ['Entry..ctor()', ['Entry()']],
  ['Entry::<init>', ['Entry()']],
  ['Dispose', ['void System.IDisposable.Dispose()']],
  ['System.IDisposable.Dispose', ['void System.IDisposable.Dispose()']],
  ['<Lambda>b__*', ['internal int <Lambda>b__0_0()']],
])('--method %s in an assembly', (pattern, declarations) => {
  expect(methodsOf(dotnet, pattern)).toEqual(declarations);
});

test.each([
  ['Cache::get(String)', ['T get(java.lang.String)']],
  ['acme.store.Cache#get(java.lang.String)', ['T get(java.lang.String)']],
  ['Cache.get:(Ljava/lang/String;)Ljava/lang/Object;', ['T get(java.lang.String)']],
  ['get(double)', ['T get(double)']],
  ['get(Double)', ['T get(java.lang.Double)']],
  ['put(T...)', ['void put(T...)']],
  ['put(Object[])', ['void put(T...)']],
  ['put(List<? extends Number>)', ['void put(java.util.List<? extends java.lang.Number>)']],
  ['put(Map.Entry)', ['void put(java.util.Map$Entry<T, T>)']],
  ['Entry::.ctor', ['acme.store.Cache$Entry()']],
  ['Entry::new', ['acme.store.Cache$Entry()']],
  ['acme/store/Cache$Entry."<init>":()V', ['acme.store.Cache$Entry()']],
])('--method %s among classes', (pattern, declarations) => {
  expect(methodsOf(jvm, pattern)).toEqual(declarations);
});

test.each([
  [{ types: ['ache'] }, /--type ache matches no type. Nearest: Acme.Store.Cache/],
  [{ types: ['Cache<K, V>'] }, /matches no type/],
  [{ types: ['Cache', 'Nothing'] }, /--type Nothing matches no type/],
  [{ methods: ['Get(double)'] }, /Nearest: Acme.Store.Cache`1::Get\(string\), Acme.Store.Cache`1::Get\(int, bool\)/],
  [{ types: ['Entry'], methods: ['Get'] }, /--method Get matches no method/],
  [{ methods: ['Put((int, string, int))'] }, /matches no method/],
  [{ methods: ['Get(int?, bool)'] }, /matches no method/],
  [{ methods: ['Get(string'] }, /no closing parenthesis/],
])('%j is an error', (selectors, message) => {
  expect(() => [...list(dotnet, selectors)]).toThrow(message);
});

test.each([
  ['int::Parse', 'Parse'],
  ["next'", "next'"],
  ['Int32::adds two numbers()', 'adds two numbers'],
])('--method %s finds a keyword type, and the names that F# allows', (pattern, name) => {
  const module = new ModuleBuilder();
  module.add('TypeDef', { TypeNamespace: 'System', TypeName: 'Int32' });
  for (const Name of ['Parse', 'next', "next'", 'numbers', 'adds two numbers'])
    module.add('MethodDef', { Name, Signature: [0, 0, 1] });
  const [type] = list(openBytes({ 'a.dll': module.pe() }), { methods: [pattern] });
  expect(type.members.map((member) => member.name)).toEqual([name]);
});

test('a type without type arguments picks its own overload before a generic one', () => {
  const module = new ModuleBuilder();
  const [plain, generic] = ['Task', 'Task`1'].map((TypeName) => (rowOf(module.add('TypeRef', { TypeName })) << 2) | 1);
  module.add('MethodDef', { Name: 'Wait', Flags: 0x16, Signature: [0, 1, 1, 0x12, plain] });
  module.add('MethodDef', { Name: 'Wait', Flags: 0x16, Signature: [0, 1, 1, 0x15, 0x12, generic, 1, 8] });
  const workspace = openBytes({ 'a.dll': module.pe() });
  expect(methodsOf(workspace, 'Wait(Task)')).toEqual(['static void Wait(Task)']);
  expect(methodsOf(workspace, 'Wait(Task<>)')).toEqual(['static void Wait(Task<int>)']);
});

// The names are those of ECMA-335 I.10.3, FParsec, Scala's List, and kotlinx.coroutines.
const COMPILED_NAMES =
  `op_Equality op_Subtraction op_UnaryNegation op_GreaterGreaterEquals op_LessBarGreater $plus$plus $colon$colon
  $colon$plus <Main>$ delay delay-VtjQ1oo delay$default toString-impl close$kotlinx_coroutines_core`.split(/\s+/);
const compiled = openBytes({
  'A.dll': assemble(
    `.assembly A {} .class C { ${COMPILED_NAMES.map((name) => `.method static void '${name}'() { ret }`).join('\n')} }`,
  ).module.bytes,
});

test.each([
  ['C::==', 'op_Equality'],
  ['C::operator ==', 'op_Equality'],
  ['C::-', 'op_Subtraction op_UnaryNegation'],
  ['>>=', 'op_GreaterGreaterEquals'],
  ['C::<|>', 'op_LessBarGreater'],
  ['C::++', '$plus$plus'],
  ['C::::', '$colon$colon'],
  ['C:::+', '$colon$plus'],
  ['Main', '<Main>$'],
  ['C::delay', 'delay delay-VtjQ1oo'],
  ['toString', 'toString-impl'],
  ['C.close()', 'close$kotlinx_coroutines_core'],
])('--method %s, as the source has it, picks %s', (pattern, names) => {
  const [{ members }] = list(compiled, { methods: [pattern] });
  expect(members.map(({ name }) => name).join(' ')).toBe(names);
});

test('a namespace that is given as a type, or a type as a method, is offered with its wildcard', () => {
  expect(() => methodsOf(jvm, 'store.Cache')).toThrow(/Nearest: acme\.store\.Cache::\*/);
  expect(() => typesOf(jvm, 'acme/store')).toThrow(/Nearest: acme\.store\.\*$/);
});

test.each([
  'at A.C.delay(C.kt:12)',
  '\tat app//A.C.delay(Unknown Source)',
  'at java.base/A.C.delay(C.java:1) ~[app.jar:1.0]',
  '   at A.C.delay() in /src/C.cs:line 3',
])('--method takes the frame %j', (frame) => {
  const workspace = openBytes({
    'A.dll': assemble('.assembly A {} .class A.C { .method static void delay() { ret } }').module.bytes,
  });
  expect(methodsOf(workspace, frame)).toEqual([expect.stringContaining('delay()')]);
});

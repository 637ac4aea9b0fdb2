import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readModule, verifyModule } from '../../src/dotnet/index.ts';
import { openBytes, verify } from '../../src/index.ts';
import { assembled } from './assembler/listing.ts';
import { compressed, ModuleBuilder, u32 } from './module-builder.ts';

const FOLDER = 'test/fixtures/dotnet';
const broken = readFileSync(`${FOLDER}/broken/Broken.dll`);
const verdicts = readFileSync(`${FOLDER}/broken/Broken.verdicts.txt`, 'utf8')
  .trimEnd()
  .split('\n')
  .map((line) => line.split(' '));
const whole = verifyModule(readModule(broken), { unverifiable: true });
const about = (findings, name) =>
  findings.filter(({ message }) => [',', '::'].some((end) => message.includes(`, ${name}${end}`)));

/** Only the framework's own definitions show what is wrong with these. test/peers has them. */
const NEED_THE_FRAMEWORK = [
  'Invalid.FrameworkNotImplemented',
  'Invalid.MissingOwnMethod',
  'Unverifiable.DelegateOfOtherShape',
];

describe('agrees with .NET, with no reference at hand', () => {
  test.each(verdicts.filter(([name]) => !NEED_THE_FRAMEWORK.includes(name)))('%s: %s', (name, verdict) => {
    const [group] = name.split('.');
    expect(verdict !== 'accepted').toBe(group === 'Invalid');
    expect(about(whole.errors, name).length > 0).toBe(verdict !== 'accepted' || group === 'Unnoticed');
    if (group !== 'Invalid') expect(about(whole.unverifiable, name).length > 0).toBe(group === 'Unverifiable');
  });

  test('a type by itself has the errors that it has in the whole', () => {
    const module = readModule(broken);
    for (const type of module.types) {
      const { errors } = verifyModule(module, { only: [type] });
      expect(errors.length > 0, type.fullName).toBe(about(whole.errors, type.fullName).length > 0);
    }
  });
});

test('a method that the runtime makes async returns the result of its task', () => {
  const module = readModule(readFileSync(`${FOLDER}/allocations/RuntimeAsync.dll`));
  expect(verifyModule(module, { unverifiable: true })).toMatchObject({ errors: [], unverifiable: [] });
});

test('an error gives the method, both offsets and both stacks', () => {
  const [run] = readModule(broken).findType('Invalid.StringForInt').methods;
  expect(about(whole.errors, 'Invalid.StringForInt')).toMatchObject([
    {
      method: 'Invalid.StringForInt::Run()',
      offset: run.body.codeOffset + 5,
      ilOffset: 5,
      expectedStack: ['int'],
      foundStack: ['string'],
    },
  ]);
});

test('unverifiable IL is reported only on request, and a missing assembly apart', () => {
  const { unverifiable, missing } = verifyModule(readModule(broken));
  expect(unverifiable).toEqual([]);
  expect(missing).toMatchObject([{ reason: 'assemblyNotFound', subject: 'System.Runtime' }]);
});

test.each([
  'examples/dotnet/Shop.dll',
  `${FOLDER}/type-system/Cases.dll`,
  `${FOLDER}/manifest/Shop.dll`,
  'corlib/corlib.dll',
])('what csc made has no errors: %s', (path) =>
  expect([...verify(openBytes({ 'a.dll': readFileSync(path) }))][0].errors).toEqual([]),
);

test('a type behind a missing facade may be the one of its name that a base class uses', () => {
  const lib = `.assembly Lib {}
    .class public interface abstract Stream {}
    .class public abstract Base {
      .method public abstract virtual class Stream ByName() {}
      .method public abstract virtual void Explicit(class Stream) {}
    }`;
  const app = (name) => `.assembly App {}
    .class public Derived extends [Lib]Base {
      .method public virtual class [Facade]${name} ByName() { ldnull ret }
      .method private virtual final void M(class [Facade]${name}) {
        .override method instance void [Lib]Base::Explicit(class [Lib]Stream)
        ret
      }
    }`;
  const errorsWith = (name) => {
    const files = { 'App.dll': assembled(app(name)).bytes, 'Lib.dll': assembled(lib).bytes };
    return [...verify(openBytes(files))].flatMap(({ errors }) => errors);
  };
  expect(errorsWith('Stream')).toEqual([]);
  expect(errorsWith('Other')).toMatchObject([
    { message: expect.stringContaining('expected a body with the signature') },
  ]);
});

test('a base that is sealed only in a lower version than the one asked for is no error', () => {
  const App = assembled('.assembly extern Lib { .ver 2:0:0:0 } .assembly App {} .class D extends [Lib]B {}').bytes;
  const against = (version) => {
    const Lib = assembled(`.assembly Lib { .ver ${version}:0:0:0 } .class public sealed B {}`).bytes;
    return [...verify(openBytes({ 'App.dll': App, 'Lib.dll': Lib }))][0];
  };
  expect(against(2).errors).toMatchObject([{ expected: 'a base that is not sealed' }]);
  expect(against(1).errors).toEqual([]);
  expect(against(1).missing.map(({ message }) => message)).toContainEqual(expect.stringContaining('is only 1.0.0.0'));
});

describe('table rules, ECMA-335 II.22', () => {
  const [STATIC, VOID_METHOD, INT_FIELD, RET] = [0x16, [0, 0, 1], [6, 8], 0x2a];
  const field = (b, row = {}) => b.add('Field', { Flags: STATIC, Name: 'F', Signature: INT_FIELD, ...row });
  const method = (b, row = {}) =>
    b.add('MethodDef', { RVA: b.body([RET]), Flags: STATIC, Name: 'M', Signature: VOID_METHOD, ...row });
  const type = (b, row = {}) => b.add('TypeDef', { Flags: 0xa0, TypeName: 'I', ...row });
  const nested = (b, EnclosingClass) => b.add('NestedClass', { NestedClass: type(b, { Flags: 0xa2 }), EnclosingClass });
  const constant = (b, Parent, row = {}) => b.add('Constant', { Type: 8, Parent, Value: u32(1), ...row });
  const messagesOf = (build) => {
    const builder = new ModuleBuilder();
    const options = build(builder);
    return verifyModule(readModule(builder.pe(options?.entryPoint && options))).errors.map(({ message }) => message);
  };

  test('rows that share one long signature past the limit are refused, not judged', () => {
    const build = (b) => {
      const Signature = b.blob([0, ...compressed(10_000), 1, ...Array(10_000).fill(8)]);
      for (let i = 0; i < 1000; i++) method(b, { Name: `M${i}`, Signature });
    };
    expect(() => messagesOf(build)).toThrow(/at most the limit of 16 steps/);
  });

  test('the rows that the cases start from are sound', () => {
    expect(messagesOf((b) => [constant(b, field(b)), method(b), type(b)])).toEqual([]);
  });

  // biome-ignore format: one line a case
  test.each([
    ['the address of __ImageBase in C++/CLI', (b) => b.add('FieldRVA', { RVA: 0, Field: field(b, { Flags: STATIC | 0x100 }) })],
    ['the type of a pinned local as a field signature', (b) => b.add('StandAloneSig', { Signature: [6, 0x45, 0x10, 5] })],
    ['nested types with one name', (b) => [nested(b, type(b)), nested(b, 0x02000002)]],
  ])('compilers emit %s', (_, build) => expect(messagesOf(build)).toEqual([]));

  // biome-ignore format: one line a case
  test.each([
    [/Field\[1\].Name: expected a name/, (b) => field(b, { Name: '' })],
    [/Field\[1\].Name: expected an offset into #Strings/, (b) => field(b, { Name: 0x7777 })],
    [/Field\[1\].Signature: expected an element type/, (b) => field(b, { Signature: [6, 0x77] })],
    [/Field\[1\].Signature: expected a signature of kind field/, (b) => field(b, { Signature: VOID_METHOD })],
    [/Field\[2\].Signature: expected no two rows/, (b) => [field(b), field(b)]],
    [/expected Static on a global field/, (b) => field(b, { Flags: 6 })],
    [/expected a Constant row to go with HasDefault/, (b) => field(b, { Flags: STATIC | 0x8000 })],
    [/FieldRVA\[1\].RVA: expected an address/, (b) => b.add('FieldRVA', { RVA: 0x777777, Field: field(b) })],
    [/MethodDef\[2\].Signature: expected no two rows/, (b) => [method(b), method(b)]],
    [/expected a body for a method/, (b) => method(b, { RVA: 0 })],
    [/expected no body for a method/, (b) => method(b, { ImplFlags: 0x1000 })],
    [/expected no OPTIL/, (b) => method(b, { ImplFlags: 2 })],
    [/expected Native on an unmanaged method/, (b) => method(b, { ImplFlags: 4 })],
    [/expected LOCAL_SIG with no flags/, (b) => b.add('StandAloneSig', { Signature: [0x27, 1, 8] })],
    [/expected a tiny or fat header/, (b) => method(b, { RVA: b.data([0]) })],
    [/expected no Static on a method whose signature has this/, (b) => method(b, { Signature: [0x20, 0, 1] })],
    [/expected no RTSpecialName/, (b) => method(b, { Flags: STATIC | 0x1800 })],
    [/expected 1 GenericParam rows/, (b) => method(b, { Signature: [0x10, 1, 0, 1] })],
    [/expected a method.*for call/, (b) => method(b, { RVA: b.body([0x28, ...u32(b.add('MemberRef', { Class: b.add('TypeRef', { TypeName: 'T' }), Name: 'F', Signature: INT_FIELD })), RET]) })],
    [/expected a row of MethodDef/, (b) => method(b, { RVA: b.body([RET, 0x28, ...u32(0x06000077)]) })],
    [/Param\[1\].Sequence: expected at most 0/, (b) => [method(b), b.add('Param', { Sequence: 1 })]],
    [/Param\[1\].Flags: expected a row that some MethodDef lists/, (b) => b.add('Param')],
    [/expected an entry point/, (b) => ({ entryPoint: method(b, { Signature: [0, 1, 1, 8] }) })],
    [/TypeDef\[3\].TypeName: expected no two rows/, (b) => [type(b), type(b)]],
    [/expected Abstract on an interface/, (b) => type(b, { Flags: 0x20 })],
    [/expected a base type/, (b) => type(b, { Flags: 0 })],
    [/expected one of NotPublic, Public/, (b) => type(b, { Flags: 0xa2 })],
    [/Constant\[2\].Parent: expected rows in the order/, (b) => [field(b), field(b, { Name: 'G' })].reverse().map((f) => constant(b, f))],
    [/Constant\[1\].Value: expected 4 bytes/, (b) => constant(b, field(b), { Value: [1] })],
    [/Constant\[1\].Parent: expected a row, found none/, (b) => constant(b, 0)],
    [/PackingSize: expected 0 or a power of two/, (b) => b.add('ClassLayout', { PackingSize: 3, Parent: type(b) })],
    [/expected a constructor, found M/, (b) => b.add('CustomAttribute', { Parent: field(b), Type: method(b) })],
    [/expected the number 0, found 1/, (b) => b.add('GenericParam', { Number: 1, Owner: type(b), Name: 'T' })],
    [/expected a generic method/, (b) => b.add('MethodSpec', { Method: method(b), Instantiation: [10, 1, 8] })],
    [/expected an add method/, (b) => [b.add('EventMap', { Parent: type(b) }), b.add('Event', { Name: 'E' })]],
    [/expected a file name with no folder/, (b) => b.add('File', { Name: '../a.dll', HashValue: [1] })],
    [/expected an area for embedded resources/, (b) => b.add('ManifestResource', { Flags: 1, Name: 'r' })],
    [/Module\[2\].Name: expected one row/, (b) => b.add('Module', { Name: 'b', Mvid: 1 })],
  ])('%s', (message, build) => expect(messagesOf(build)).toEqual([expect.stringMatching(message)]));
});

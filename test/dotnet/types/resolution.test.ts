import { describe, expect, test } from 'vitest';
import { declarationText, readModule } from '../../../src/dotnet/index.ts';
import { rowOf } from '../../../src/dotnet/metadata/token.ts';
import { chooseAssembly, parseAssemblyName } from '../../../src/dotnet/types/binding.ts';
import { faultOf } from '../../fault.ts';
import { fixture } from '../fixture-files.ts';
import { compressed, ModuleBuilder } from '../module-builder.ts';
import { openFirst } from './searches.ts';

describe('choosing an assembly', () => {
  const KEY = 'PublicKeyToken=0123456789abcdef';
  const choose = (wanted, ...found) =>
    chooseAssembly(
      parseAssemblyName(wanted),
      found.map((name, i) => ({ name: parseAssemblyName(name), module: { path: `#${i}` } })),
    );

  test.each([
    ['letter case does not matter', 'LIB', ['Other', 'lib'], '#1'],
    ['exact before higher', 'L, Version=2.0', ['L, Version=3.0', 'L, Version=2.0'], '#1'],
    ['the first higher before lower', 'L, Version=2.0', ['L, Version=1.0', 'L, Version=4.0', 'L, Version=3.0'], '#1'],
    ['the culture must match', 'L, Culture=de', ['L', 'L, Culture=DE'], '#1'],
    ['the key must match', `L, ${KEY}`, ['L', `L, ${KEY}`], '#1'],
    ['a reference with no key takes any', 'L', [`L, ${KEY}`], '#0'],
    ['retargetable takes any key and version', `L, Version=9.0, ${KEY}, Retargetable=Yes`, ['L, Version=1.0'], '#0'],
    [
      'the framework is unified across versions and keys',
      'System.Core, Version=2.0.5.0, PublicKeyToken=7cec85d7bea7798e',
      [
        'System.Core, Version=4.0, PublicKeyToken=b77a5c561934e089',
        'System.Core, Version=2.0.5.0, PublicKeyToken=7cec85d7bea7798e',
      ],
      '#0',
    ],
  ])('%s', (_, wanted, found, path) => {
    const { definition, caveat } = choose(wanted, ...found);
    expect([definition.module.path, caveat]).toEqual([path, undefined]);
  });

  test('a lower version is taken with a caveat', () => {
    const { caveat } = choose('L, Version=3.0', 'L, Version=1.0', 'L, Version=2.0');
    expect(caveat).toBe('L 3.0.0.0 is asked for, but #1 is only 2.0.0.0');
  });

  test("another publisher's assembly is refused and named", () => {
    expect(choose(`L, ${KEY}`, 'L').failure).toMatchObject({
      reason: 'assemblyMismatch',
      message: expect.stringContaining('#0 is L,'),
    });
  });
});

describe('member references', () => {
  const module = readModule(fixture('declarations/References.dll'));
  const usedBy = (name) => {
    const [{ operand }] = module.findType('Uses').methodsNamed(name)[0].body.instructions();
    return module.lookup(operand);
  };

  test.each(['parameter', 'number', 'optional', 'required', 'generic', 'result', 'static', 'varargs', 'global'])(
    'the overload whose parameter is named %s',
    (name) => expect(usedBy(name).resolve().parameters[0].name).toBe(name),
  );

  test("inherited members are matched with the base type's arguments put in", () => {
    expect(usedBy('inherited').resolve()).toBe(usedBy('parameter').resolve());
    expect(declarationText(usedBy('inheritedField').resolve())).toBe('public T shared');
  });

  test("an array's methods have no definition in any file", () => {
    expect(usedBy('element').resolve()).toEqual({ kind: 'arrayMethod', name: 'Get' });
  });

  test('modifiers count, and constructors are not inherited', () => {
    expect(usedBy('noModifier').resolution.failure.message).toBe(
      'module has no method Base`1::Put with that signature',
    );
    expect(usedBy('noConstructor').resolution.failure).toMatchObject({
      reason: 'memberNotFound',
      subject: 'Middle`1::.ctor',
    });
  });
});

function assemblyNamed(Name, MajorVersion = 0) {
  const builder = new ModuleBuilder(`${Name}.dll`);
  builder.add('Assembly', { Name, MajorVersion });
  return builder;
}

/** The signature of a static void method that takes one class, named by a TypeDef or a TypeRef. */
const taking = (type) => [0, 1, 0x01, 0x12, ...compressed((rowOf(type) << 2) | (type >>> 24 === 1 ? 1 : 0))];

test('a type reference resolves through each scope, and carries a caveat along', () => {
  const library = assemblyNamed('Library', 1);
  library.add('TypeDef', { TypeName: 'Far' });
  const app = assemblyNamed('App');
  const reference = app.add('AssemblyRef', { Name: 'Library', MajorVersion: 2 });
  const outer = app.add('TypeDef', { TypeName: 'Near' });
  app.add('NestedClass', { NestedClass: app.add('TypeDef', { TypeName: 'Inner' }), EnclosingClass: outer });
  app.add('ExportedType', { TypeName: 'Far', Implementation: reference });
  app.add('TypeRef', { TypeName: 'Far', ResolutionScope: reference });
  app.add('TypeRef', { TypeName: 'Far' });
  app.add('TypeRef', {
    TypeName: 'Inner',
    ResolutionScope: app.add('TypeRef', { TypeName: 'Near', ResolutionScope: 1 }),
  });
  app.add('TypeRef', { TypeName: 'Near', ResolutionScope: app.add('ModuleRef', { Name: 'app.DLL' }) });
  app.add('TypeRef', { TypeName: 'Inner', ResolutionScope: 1 });
  const { typeReferences } = openFirst({ 'App.dll': app.pe(), 'Library.dll': library.pe() });
  expect(typeReferences.map((type) => type.resolve()?.fullName)).toEqual([
    'Far',
    'Far',
    'Near',
    'Near+Inner',
    'Near',
    undefined,
  ]);
  expect(typeReferences[1].resolution.caveat).toMatch(/only 1\.0\.0\.0/);
});

test('overloads on two types with one name are told apart', () => {
  const library = assemblyNamed('Library');
  const theirs = library.add('TypeRef', {
    TypeName: 'Twin',
    ResolutionScope: library.add('AssemblyRef', { Name: 'App' }),
  });
  const own = library.add('TypeDef', { TypeName: 'Twin' });
  library.add('MethodDef', { Name: 'M', Signature: taking(own) });
  const wanted = library.add('MethodDef', { Name: 'M', Signature: taking(theirs) });
  const app = assemblyNamed('App');
  const Class = app.add('TypeRef', { TypeName: 'Twin', ResolutionScope: app.add('AssemblyRef', { Name: 'Library' }) });
  app.add('MemberRef', { Class, Name: 'M', Signature: taking(app.add('TypeDef', { TypeName: 'Twin' })) });
  expect(openFirst({ 'App.dll': app.pe(), 'Library.dll': library.pe() }).memberReferences[0].resolve().token).toBe(
    wanted,
  );
});

test('30,000 overloads of one name are each found', () => {
  const builder = new ModuleBuilder();
  const types = Array.from({ length: 30_000 }, (_, i) => builder.add('TypeRef', { TypeName: `T${i}` }));
  const Class = builder.add('TypeDef', { TypeName: 'Wide' });
  const Name = builder.string('M');
  for (const type of types) {
    const Signature = builder.blob(taking(type));
    builder.add('MethodDef', { Name, Signature });
    builder.add('MemberRef', { Class, Name, Signature });
  }
  const { memberReferences } = readModule(builder.pe());
  expect(memberReferences.every((member) => rowOf(member.resolve().token) === rowOf(member.token))).toBe(true);
});

describe('illegal shapes', () => {
  const chain = (length, link) => {
    const builder = new ModuleBuilder();
    for (let i = 0; i < length; i++) link(builder, 0x0200_0002 + i, i);
    return readModule(builder.pe());
  };
  const nestedIn = (outer) => (builder, NestedClass, i) => {
    builder.add('TypeDef', { TypeName: `T${i}` });
    builder.add('NestedClass', { NestedClass, EnclosingClass: outer(NestedClass, i) });
  };

  test('a cycle of nested types', () => {
    expect(
      faultOf(
        () =>
          chain(
            2,
            nestedIn((type, i) => type + (i ? -1 : 1)),
          ).types,
      ).found,
    ).toBe('a type inside itself');
  });

  test('nesting past the limit', () => {
    expect(
      chain(
        255,
        nestedIn((type) => type - 1),
      ).types[255].fullName,
    ).toMatch(/^<Module>\+T0.*T254$/);
    expect(
      faultOf(
        () =>
          chain(
            300,
            nestedIn((type) => type - 1),
          ).types,
      ).expected,
    ).toMatch(/256 levels/);
  });

  test('a cycle of type references, though one that is its own scope is only not found', () => {
    const scoped = (...rows) =>
      chain(rows.length, (builder, _, i) =>
        builder.add('TypeRef', { TypeName: 'T', ResolutionScope: 0x0100_0000 + rows[i] }),
      );
    expect(faultOf(() => scoped(2, 1).typeReferences).structure).toBe('#~/TypeRef[1].ResolutionScope');
    expect(scoped(1).typeReferences[0].resolution.failure.reason).toBe('typeNotFound');
  });

  test('a cycle of base types', () => {
    const module = chain(2, (builder, type, i) =>
      builder.add('TypeDef', { TypeName: `T${i}`, Extends: type + (i ? -1 : 1) }),
    );
    expect(faultOf(() => module.findType('T0').allInterfaces).found).toBe('a type that derives from itself');
  });
});

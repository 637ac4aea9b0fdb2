import { describe, expect, test } from 'vitest';
import { decodeUtf8 } from '../../../src/binary/text.ts';
import {
  canCast,
  canUnbox,
  commonSupertype,
  constrainedCall,
  dispatch,
  dotnetFile,
  ExpansionError,
  isAssignable,
  Layouts,
  Resolver,
  readModule,
  slotOf,
  TypeSystem,
} from '../../../src/dotnet/index.ts';
import { faultOf } from '../../fault.ts';
import { fixture } from '../fixture-files.ts';
import { ModuleBuilder } from '../module-builder.ts';
import { checkTypeFacts } from './type-facts.ts';

const CASES = fixture('type-system/Cases.dll');
const FACTS = decodeUtf8(fixture('type-system/Cases.facts.txt'));
const classLibrary = dotnetFile('Core.dll', fixture('type-system/Core.dll'));
const withCore = new Resolver(undefined, { classLibrary }).open(dotnetFile('Cases.dll', CASES));

function explore(module) {
  const system = new TypeSystem(module);
  const probes = Object.fromEntries(
    system.defined(module.findType('Probe')).fields.map(({ name, type }) => [name, type]),
  );
  const code = (name) => system.method(module.findType('Code').methodsNamed(name)[0]);
  const called = (method) =>
    [...method.definition.body.instructions()]
      .filter(({ opcode }) => opcode.mnemonic.startsWith('call'))
      .map(({ operand }) => method.scope.method(operand));
  return { system, ...probes, code, called };
}

test('layouts, casts and calls are those that .NET gave', () => {
  const { counts, differences } = checkTypeFacts(withCore, FACTS);
  expect(differences).toEqual([]);
  expect(Math.min(counts.offsets, counts.casts, counts.call)).toBeGreaterThan(20);
});

describe('with a class library', () => {
  const { system, code, called, ...types } = explore(withCore);
  const int = system.primitive('int32');

  test('a type is made once, however it is spelled', () => {
    expect(system.core('System.Int32')).toBe(int);
    expect(int.definition.module.path).toBe('Core.dll');
    expect(system.array(types.dog)).toBe(types.dogArray);
    expect(system.array(types.dog, 1)).not.toBe(types.dogArray);
    expect(types.kennel.baseType).toBe(types.box);
    expect(code('Maybe').instantiate([int]).signature.returnType).toBe(system.core('System.Nullable`1', [int]));
  });

  test("tokens resolve in their method's generic context", () => {
    const methods = called(code('Use').instantiate([system.string]));
    expect(methods.slice(0, 4).map((method) => method.toString('short'))).toEqual([
      'Box<Animal>::Put(Animal)',
      'Pair<string, int>[,]::Address(int, int)',
      'Animal::Eat<string[]>(string[])',
      'List<string>::Add(string)',
    ]);
    expect(`${methods[1].signature.returnType}`).toBe('ref Pair<string, int>');
    expect(methods[3].failure.reason).toBe('assemblyNotFound');
    expect(dispatch(types.puppy, methods[2]).method.toString()).toBe('Puppy::Eat<string[]>(string[])');
    expect(slotOf(types.kennel.methods[0])).toBe(methods[0]);
  });

  test('a generic method that keeps growing meets the limit', () => {
    const grow = () => {
      for (let method = code('Grow'); ; [method] = called(method)) expect(`${method}`.length).toBeLessThan(3000);
    };
    expect(grow).toThrow(ExpansionError);
  });

  test('a type parameter is what its constraints say', () => {
    const [sink, dog] = code('Feed').methodArguments;
    expect([sink.isValueType, dog.isValueType, code('Maybe').methodArguments[0].isValueType]).toEqual([
      undefined,
      false,
      true,
    ]);
    expect([canCast(dog, types.animals), canCast(dog, types.puppy), isAssignable(sink, system.object)]).toEqual([
      true,
      false,
      false,
    ]);
    expect(new Layouts().storageOf(sink)).toBeUndefined();
  });

  test('assigning never boxes, and unboxing lets an enum pass for its primitive', () => {
    const short = system.primitive('int16');
    const maybeShort = system.core('System.Nullable`1', [short]);
    expect([canCast(types.dot, types.shape), isAssignable(types.dot, types.shape)]).toEqual([true, false]);
    expect(isAssignable(system.byref(types.dog), system.byref(types.animal))).toBe(false);
    expect([short, system.primitive('uint16'), maybeShort].map((type) => canUnbox(types.level, type))).toEqual([
      true,
      false,
      false,
    ]);
    expect([canUnbox(short, maybeShort), canCast(short, maybeShort)]).toEqual([true, true]);
  });

  test('common supertypes', () => {
    expect(commonSupertype(types.puppy, types.cat)).toBe(types.animal);
    expect(commonSupertype(types.dogArray, system.array(types.cat))).toBe(types.animalArray);
    expect(commonSupertype(types.blob, types.round)).toBe(types.shape);
    expect(commonSupertype(types.dog, types.kennel)).toBe(system.object);
  });

  test("a vector's generic interfaces run the core library's helper", () => {
    expect(`${dispatch(types.dogArray, types.animalList.methods[0]).method}`).toBe(
      'System.SZArrayHelper::Insert<Animal>(int, Animal)',
    );
  });

  test('a default interface method boxes a struct, and its own method does not', () => {
    const [draw, make] = types.shape.methods;
    const actions = [types.dot, types.ring, types.blob].map((type) => constrainedCall(type, draw).action);
    expect(actions).toEqual(['call', 'box', 'dereference']);
    expect(constrainedCall(types.ring, make)).toEqual({ action: 'call', target: { outcome: 'found', method: make } });
  });

  test('sizes of strings, and the places where Mono differs', () => {
    const [coreclr, mono] = [new Layouts(), new Layouts('mono')];
    expect([0, 1, 2, 5, 6, 100].map((length) => coreclr.stringSize(length))).toEqual([0, 24, 32, 32, 40, 224]);
    expect([system.object, types.withReference, types.sorted].map((type) => mono.objectSize(type))).toEqual([
      16, 40, 40,
    ]);
    expect(mono.arraySize(types.objects, 2)).toBe(48);
  });
});

describe('with no other file', () => {
  const module = readModule(CASES);
  const { system, code, called, ...types } = explore(module);

  test('layouts and calls are still those of .NET, and a cast is right or unknown', () => {
    expect(checkTypeFacts(module, FACTS.replace(/^(casts|targets).*/gm, '')).differences).toEqual([]);
    const targets = system.defined(module.findType('Probe')).fields.map(({ type }) => type);
    const recorded = [...FACTS.matchAll(/^casts \d+ = (\d+)/gm)].flatMap(([, row]) =>
      [...row].map((bit) => bit === '1'),
    );
    const answers = targets.flatMap((from) => targets.map((to) => canCast(from, to)));
    expect(answers.map((answer, i) => answer ?? recorded[i])).toEqual(recorded);
    expect(answers.filter((answer) => answer === undefined).length).toBeLessThan(answers.length / 10);
  });

  test('an unresolved type keeps its name and what signatures say of it', () => {
    const [id, address] = code('Use').signature.parameters.slice(3);
    expect([id.kind, `${id}`, id.isValueType, address.isValueType]).toEqual(['unresolved', 'System.Guid', true, false]);
    expect([new Layouts().storageOf(id), new Layouts().storageOf(address).size]).toEqual([undefined, 8]);
    expect([canCast(address, types.animal), canCast(id, types.animal), canCast(types.dog, address)]).toEqual([
      undefined,
      false,
      false,
    ]);
    expect(commonSupertype(address, types.dog)).toBeUndefined();
  });

  test("a struct's overrides of missing methods are known by name and signature", () => {
    const calls = called(code('Use')).slice(-3);
    expect(calls.map((method) => [method.name, constrainedCall(types.dot, method).action])).toEqual([
      ['GetHashCode', 'call'],
      ['ToString', 'box'],
      ['Dispose', 'call'],
    ]);
  });
});

describe('illegal types', () => {
  const SELF = 0x0200_0002;
  const built = (build) => {
    const builder = new ModuleBuilder();
    build(builder);
    const module = readModule(builder.pe());
    return new TypeSystem(module).defined(module.lookup(SELF));
  };

  test('a struct that contains itself', () => {
    const type = built((builder) => {
      builder.add('TypeDef', { Extends: builder.add('TypeRef', { TypeNamespace: 'System', TypeName: 'ValueType' }) });
      builder.add('Field', { Signature: [0x06, 0x11, 2 << 2] });
    });
    expect(faultOf(() => new Layouts().layoutOf(type)).found).toBe('one that contains itself');
  });

  test('an interface that extends itself', () => {
    const type = built((builder) =>
      builder.add('InterfaceImpl', { Class: builder.add('TypeDef', { Flags: 0xa0 }), Interface: SELF }),
    );
    expect(faultOf(() => type.interfaces).found).toBe('one that inherits from itself');
  });

  test('a type parameter as the base type, and one that is not in scope', () => {
    const extending = (index) =>
      built((builder) => {
        builder.add('TypeDef', { Extends: builder.add('TypeSpec', { Signature: [0x13, index] }) });
        builder.add('GenericParam', { Owner: SELF, Name: 'T' });
      });
    expect(faultOf(() => extending(0).baseType).expected).toBe('a class as its base type');
    expect(faultOf(() => extending(1).baseType).found).toBe('!1');
  });
});

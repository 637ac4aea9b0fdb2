import { expect, test } from 'vitest';
import { decodeUtf8 } from '../../../src/binary/text.ts';
import { dotnetFile, Resolver, readModule } from '../../../src/dotnet/index.ts';
import { faultOf } from '../../fault.ts';
import { patched } from '../fixture-files.ts';
import { ModuleBuilder, utf8 } from '../module-builder.ts';
import { fixtureFiles, openFirst } from './searches.ts';

const SHOP = fixtureFiles('manifest', 'Shop.dll', 'Stock.netmodule', 'prices.txt');
const statuses = (module) => module.assembly.files.map(({ name, status }) => `${name} ${status}`);
const resources = (module) =>
  module.resources.map(({ name, location, bytes, resolution }) => [
    name,
    location,
    bytes ? decodeUtf8(bytes) : resolution.failure.reason,
  ]);

test('files are checked against their hashes', () => {
  expect(statuses(openFirst(SHOP))).toEqual(['Stock.netmodule matches', 'prices.txt matches']);
  const changed = openFirst({ 'Shop.dll': SHOP['Shop.dll'], 'prices.txt': utf8('pear 4') });
  expect(statuses(changed)).toEqual(['Stock.netmodule missing', 'prices.txt differs']);
  expect(changed.assembly.findResource('prices.txt').resolution.caveat).toMatch(/does not have the hash/);
});

test('types and members of another module are reached through the manifest', () => {
  const shop = openFirst(SHOP);
  const [, stock] = shop.assembly.modules;
  expect(stock.assembly).toBe(shop.assembly);
  expect(shop.findType('Shop.Counter').baseType.resolve()).toBe(stock.findType('Shop.Shelf'));
  expect(shop.assembly.findType('Shop.Shelf+Label').module).toBe(stock);
  expect(shop.assembly.findType('Shop.Ledger')).toBeUndefined();
  const found = shop.memberReferences.filter((member) => member.resolve()?.module === stock).map(({ name }) => name);
  expect(found.sort()).toEqual(['.ctor', '.ctor', 'Add', 'Count', 'Text']);
  expect(shop.entryPoint.name).toBe('Main');
});

test('a missing module is named', () => {
  const { baseType } = readModule(SHOP['Shop.dll']).findType('Shop.Counter');
  expect(baseType.resolution.failure).toMatchObject({ reason: 'fileNotFound', subject: 'Stock.netmodule' });
});

test('resources are found wherever they are', () => {
  expect(resources(openFirst(SHOP))).toEqual([
    ['prices.txt', 'linked', 'apple 3\n'],
    ['welcome.txt', 'embedded', 'Welcome to the shop\n'],
    ['aisles.txt', 'module', 'aisle 7\n'],
  ]);
  expect(resources(openFirst({ ...fixtureFiles('manifest', 'Facade.dll'), ...SHOP }))).toEqual([
    ['welcome.txt', 'assembly', 'Welcome to the shop\n'],
    ['gone.txt', 'assembly', 'resourceNotFound'],
  ]);
});

test('a forwarder leads on into a module of its target, for nested types too', () => {
  const { assembly } = openFirst({ ...fixtureFiles('manifest', 'Facade.dll'), ...SHOP });
  const targets = assembly.exportedTypes.map(({ fullName, isForwarder, resolution: { definition, failure } }) => [
    fullName,
    isForwarder,
    definition?.module.path ?? failure.message,
  ]);
  expect(targets).toEqual([
    ['Shop.Shelf', true, 'Stock.netmodule'],
    ['Shop.Shelf+Label', true, 'Stock.netmodule'],
    ['Shop.Gone', true, 'Shop.dll has no type Shop.Gone'],
  ]);
});

test('cycles of forwarded types and resources end', () => {
  const forwarder = (name, target) => {
    const builder = new ModuleBuilder();
    builder.add('Assembly', { Name: name });
    const Implementation = builder.add('AssemblyRef', { Name: target });
    builder.add('ExportedType', { TypeName: 'T', Implementation });
    builder.add('ManifestResource', { Name: 'r', Implementation });
    return builder.pe();
  };
  const { assembly } = openFirst({ 'A.dll': forwarder('A', 'B'), 'B.dll': forwarder('B', 'A') });
  expect(assembly.resolveType('T').failure.message).toBe('type T is forwarded in a cycle: A to B to A');
  expect(assembly.resources[0].resolution.failure.reason).toBe('forwarderCycle');
});

test.each(['../up.txt', 'a/b.txt', 'a\\b.txt', 'C:b.txt', '..', ''])(
  'the file name "%s" never reaches the search',
  (Name) => {
    const builder = new ModuleBuilder();
    builder.add('Assembly', { Name: 'A' });
    builder.add('File', { Name, Flags: 1 });
    const asked = [];
    const resolver = new Resolver({ assemblies: () => [], beside: (_, name) => void asked.push(name) });
    const [file] = resolver.open(dotnetFile('A.dll', builder.pe())).assembly.files;
    expect(faultOf(() => file.status)).toMatchObject({ file: 'A.dll', structure: '#~/File[1].Name' });
    expect(asked).toEqual([]);
  },
);

test('damage in another file is reported with that path', () => {
  const stock = SHOP['Stock.netmodule'];
  const cut = openFirst({ ...SHOP, 'Stock.netmodule': stock.subarray(0, 700) });
  expect(faultOf(() => cut.assembly.modules).file).toBe('Stock.netmodule');

  const { Field } = readModule(stock).tables;
  const bad = patched(stock, Field.columns.Signature.offsetOf(Field.token(1)), [0xff, 0xff]);
  const [count] = openFirst({ ...SHOP, 'Stock.netmodule': bad }).assembly.findType('Shop.Shelf').fields;
  expect(faultOf(() => count.type)).toMatchObject({ file: 'Stock.netmodule', structure: '#~/Field[1].Signature' });
});

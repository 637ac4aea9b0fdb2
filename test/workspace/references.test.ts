import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openBytes, verify } from '../../src/index.ts';
import { Access, ClassBuilder } from '../../src/jvm/index.ts';
import { memoryHost } from '../../src/workspace/memory-host.ts';
import { Workspace } from '../../src/workspace/workspace.ts';
import { buildZip } from '../archive/zip-builder.ts';
import { cartClass } from '../cli/cli.ts';
import { assembled } from '../dotnet/assembler/listing.ts';
import { readFixture } from '../files.ts';

const facade = readFixture('dotnet/manifest/Facade.dll');
const shop = readFixture('dotnet/manifest/Shop.dll');
const item = readFileSync('examples/jvm/classes/shop/Cart$Item.class');

/** Takes away one place after another, and gives where the reference led each time. */
function searchOrder(start, places, whereFound) {
  return Object.keys(places).map((_, taken) => {
    const files = new Map([start, ...Object.entries(places).slice(taken)]);
    const host = { ...memoryHost(files), installed: () => ['runtime'] };
    return whereFound(new Workspace(host, [start[0], 'inputs'], { refs: ['ref'] }));
  });
}

const firstModule = (workspace) => workspace.modules().next().value;
const shopOf = (module) => module.definition.assemblyReferences.find(({ name }) => name.name === 'Shop').resolution;

describe('references are looked for in the inputs, beside them, in each --ref, then in an installed runtime', () => {
  test('.NET', () => {
    const places = {
      'inputs/renamed.bin': shop,
      'app/SHOP.DLL': shop,
      'ref/deep/Shop.dll': shop,
      'runtime/Shop.dll': shop,
    };
    const found = searchOrder(
      ['app/Facade.dll', facade],
      places,
      (workspace) => shopOf(firstModule(workspace)).definition.module.path,
    );
    expect(found).toEqual(Object.keys(places));
  });

  test('JVM', () => {
    const jar = buildZip({ 'shop/Cart$Item.class': item });
    const places = {
      'inputs/renamed.bin': item,
      'app/shop/Cart$Item.class': item,
      'ref/lib.jar': jar,
      'runtime/modules': jar,
    };
    const found = searchOrder(
      ['app/shop/Cart.class', cartClass],
      places,
      (workspace) => firstModule(workspace).classPath.find('shop/Cart$Item').path,
    );
    expect(found.map((path) => path.split('!')[0])).toEqual(Object.keys(places));
  });
});

describe('with .NET and Mono both installed', () => {
  const built = (name, ...uses) =>
    assembled(`${uses.map((used) => `.assembly extern ${used} {}`).join(' ')} .assembly ${name} {}`).bytes;
  const mono = { 'mono/mscorlib.dll': built('mscorlib'), 'mono/System.Web.dll': built('System.Web', 'mscorlib') };
  const dotnet = {
    'dotnet/System.Private.CoreLib.dll': built('System.Private.CoreLib'),
    'dotnet/mscorlib.dll': built('mscorlib', 'System.Private.CoreLib'),
  };
  function webFor(core, runtimes) {
    const files = new Map(Object.entries({ 'App.dll': built('App', 'System.Web', core), ...runtimes }));
    const installed = () => [...new Set(Object.keys(runtimes).map((path) => path.split('/')[0]))];
    const app = firstModule(new Workspace({ ...memoryHost(files), installed }, ['App.dll'])).definition;
    return app.assemblyReferences[0].resolution.definition?.module;
  }

  test("an assembly for .NET does not get Mono's, unless that is all there is", () => {
    expect(webFor('System.Runtime', { ...dotnet, ...mono })).toBeUndefined();
    expect(webFor('System.Runtime', mono).path).toBe('mono/System.Web.dll');
  });

  test('one for .NET Framework does, and both then see one core library', () => {
    const [core] = webFor('mscorlib', { ...dotnet, ...mono }).assemblyReferences;
    expect(core.resolution.definition.module.path).toBe('dotnet/mscorlib.dll');
  });
});

test('verify takes a class from its own jar before a namesake in an earlier one', () => {
  const built = (name, superName) => new ClassBuilder(name, { superName }).toBytes();
  const user = new ClassBuilder('p/User');
  user.addMethod(Access.static, 'widen', '(Lp/Sub;)Lp/Base;', (emit) => emit.aload(0).areturn());
  const common = { 'p/Base.class': built('p/Base'), 'p/User.class': user.toBytes() };
  const jars = {
    'old.jar': buildZip({ ...common, 'p/Sub.class': built('p/Sub') }),
    'new.jar': buildZip({ ...common, 'p/Sub.class': built('p/Sub', 'p/Base') }),
  };
  const errors = [...verify(openBytes(jars))].flatMap(({ errors }) => errors);
  expect(errors.map(({ path }) => path)).toEqual(['old.jar!/p/User.class']);
});

test('a loose class finds the other packages of its tree', () => {
  const cache = readFixture('selectors/classes/acme/store/Cache.class');
  const workspace = openBytes(
    { 'out/shop/Cart.class': cartClass, 'out/acme/store/Cache.class': cache },
    { inputs: ['out/shop/Cart.class'] },
  );
  expect(workspace.references.classPath.find('acme/store/Cache').path).toBe('out/acme/store/Cache.class');
  expect(workspace.references.classPath.find('other/store/Cache')).toBeUndefined();
});

test('each framework of a package resolves within its own folder', () => {
  const entries = ['net6.0', 'net8.0'].flatMap((framework) => [
    [`lib/${framework}/Facade.dll`, facade],
    [`lib/${framework}/Shop.dll`, shop],
  ]);
  const modules = [...openBytes({ 'a.nupkg': buildZip(Object.fromEntries(entries)) }).modules()];
  const definitions = modules.map((module) => module.definition);
  expect(shopOf(modules[0]).definition.module).toBe(definitions[1]);
  expect(shopOf(modules[2]).definition.module).toBe(definitions[3]);
});

test('a damaged candidate is passed over with a warning, and the reference is unknown', () => {
  const warnings = [];
  const files = { 'Facade.dll': facade, 'Shop.dll': shop.subarray(0, 2000) };
  const workspace = openBytes(files, { inputs: ['Facade.dll'], onWarning: (message) => warnings.push(message) });
  expect(shopOf(firstModule(workspace)).failure.reason).toBe('assemblyNotFound');
  expect(warnings).toEqual([expect.stringMatching(/^passed over Shop\.dll: offset 0x/)]);
});

test('a signal stops a walk', () => {
  const controller = new AbortController();
  const modules = openBytes({ a: cartClass, b: cartClass }).modules({ signal: controller.signal, onFault: () => {} });
  modules.next();
  controller.abort();
  expect(() => modules.next()).toThrow(/aborted/);
});

test("a jar's Class-Path is followed as a JVM follows it, before what merely lies beside the jar", () => {
  const listing = (urls, more = {}) => buildZip({ 'META-INF/MANIFEST.MF': `Class-Path: ${urls}\r\n`, ...more });
  const library = buildZip({ 'shop/Cart$Item.class': item });
  const files = {
    'app/app.jar': listing('gone.jar /root.jar 100%.jar lib/fir\r\n st.jar lib/second.jar', {
      'shop/Cart.class': cartClass,
    }),
    'app/lib/first.jar': listing('../app.jar first.jar ../../my%20libs/deep.jar'),
    'my libs/deep.jar': library,
    'app/lib/second.jar': library,
    'app/a.jar': library,
    'app/root.jar': library,
  };
  const foundWithout = (...gone) => {
    const workspace = openBytes(Object.fromEntries(Object.entries(files).filter(([path]) => !gone.includes(path))), {
      inputs: ['app/app.jar'],
    });
    return firstModule(workspace).classPath.find('shop/Cart$Item').path.split('!')[0];
  };
  const order = ['my libs/deep.jar', 'app/lib/second.jar', 'app/a.jar'];
  expect(order.map((_, taken) => foundWithout(...order.slice(0, taken)))).toEqual(order);
});

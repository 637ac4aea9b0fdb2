/** Which files are compared with which. Expectations follow NuGet's, the JAR's and the module system's own rules. */
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fails } from '../../../src/analysis/api/change.ts';
import { nearestFramework, parseFramework } from '../../../src/analysis/api/dotnet/frameworks.ts';
import { RULES } from '../../../src/analysis/api/rules.ts';
import { assemble } from '../../../src/dotnet/index.ts';
import { diff, openBytes } from '../../../src/index.ts';
import { buildZip } from '../../archive/zip-builder.ts';
import { readFixture } from '../../files.ts';

const [v1, v11, v2, store] = ['Shop-1.0', 'Shop-1.1', 'Shop-2.0', 'Store'].map((name) =>
  readFixture(`dotnet/releases/${name}.dll`),
);
const nupkg = (files) => ({ 'Shop.nupkg': buildZip({ 'Shop.nuspec': '<package/>', ...files }) });
const between = (old, next, request = {}) => diff(openBytes(old), openBytes(next), request);
const lines = ({ changes }, ...impacts) =>
  changes
    .filter(({ impact }) => impacts.includes(impact))
    .map(({ kind, subject, targets }) => [kind, subject, ...targets].join(' '));

function classes(version, prefix = '') {
  const folder = `jvm/releases/classes/${version}`;
  const names = readdirSync(`test/fixtures/${folder}`, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.class'),
  );
  return Object.fromEntries(
    names.map((name) => [prefix + name.replaceAll('\\', '/'), readFixture(`${folder}/${name}`)]),
  );
}

describe('assemblies', () => {
  test('the step follows the worst change, whatever the files are called', () => {
    const steps = [v1, v11, v2].map(
      (next) => between({ 'a/Shop-1.dll': v1, 'a/x.txt': v1.subarray(9, 99) }, { 'Shop-2.dll': next }).step,
    );
    expect(steps).toEqual(['patch', 'minor', 'major']);
  });

  test('a lower version and another name are refused by the loader', () => {
    expect(between({ a: v11 }, { a: v1 }).changes[0]).toMatchObject({
      breaking: true,
      detail: 'lower version: 1.1.0.0 -> 1.0.0.0',
    });
    expect(between({ a: v1 }, { a: store }).changes).toMatchObject([{ breaking: true, detail: 'name: Shop -> Store' }]);
  });

  test('in folders an assembly may come or go', () => {
    expect(lines(between({ a: v1, b: store }, { c: v1 }), 'binary')).toEqual(['library-removed Store']);
    expect(lines(between({ c: v1 }, { a: v1, b: store }), 'binary', 'addition')).toEqual(['library-added Store']);
  });

  test('a damaged assembly is not said to be removed', () => {
    const [old, next] = [store, store.subarray(0, 900)].map((b) => openBytes({ a: v1, b }));
    expect(lines(diff(old, next, {}, { onFault: () => {} }), 'binary', 'unknown')).toEqual(['unresolved Store']);
  });

  test('internals count only when asked for', () => {
    const [without, all] = [false, true].map((internals) =>
      lines(between({ a: v1 }, { a: v2 }, { internals }), 'binary'),
    );
    expect(all.filter((line) => !without.includes(line))).toEqual([
      'friend-removed Shop',
      'member-removed Shop.Cart::Reset()',
    ]);
  });

  test('a forwarder to an assembly that is not there is unknown', () => {
    const [old, next] = ['old', 'new'].map((version) => ({
      'library.dll': readFixture(`dotnet/versions/${version}/library.dll`),
    }));
    expect(between(old, next, { types: ['forwarded.A'] })).toMatchObject({
      step: 'unknown',
      changes: [{ kind: 'forwarder-unseen', breaking: null, detail: 'forwarded to dependency' }],
    });
  });

  test.each([
    [{ types: ['Coupon'] }, ['Shop.Coupon']],
    [{ methods: ['Cart::Add'] }, ['Shop.Cart::Add(string)']],
    [{ exclude: ['Cart'] }, ['Shop.Coupon']],
    [{ types: ['Cart'], excludeMarked: ['Beta'] }, ['Shop.Cart::Add(string)', 'Shop.Cart::set_Total(decimal)']],
  ])('%j narrows the changes', (request, subjects) => {
    const { changes } = between({ a: v1 }, { a: v2 }, request);
    expect(changes.filter(({ breaking }) => breaking).map(({ subject }) => subject)).toEqual(subjects);
  });
});

describe('packages', () => {
  test('what an implementation already lacked of its reference is no change', () => {
    const files = nupkg({ 'ref/net8.0/Shop.dll': v11, 'ref/net8.0/Store.dll': store, 'lib/net8.0/Shop.dll': v1 });
    expect(between(files, files).changes).toEqual([]);
  });

  test.each([
    ['net8.0', 'net6.0 netstandard2.1 net48 net9.0', 'net6.0'],
    ['net8.0-windows', 'net8.0 net6.0-windows7.0', 'net8.0'],
    ['net8.0-windows', 'net8.0 net8.0-windows7.0', 'net8.0-windows7.0'],
    ['net8.0', 'net8.0-android net48', undefined],
    ['netcoreapp2.1', 'netstandard2.1 netstandard1.3', 'netstandard1.3'],
    ['net472', 'net45 netstandard2.0', 'net45'],
    ['net461', 'netstandard2.0 netstandard2.1', 'netstandard2.0'],
    ['net45', 'netstandard2.0', undefined],
    ['netstandard2.0', 'net461 net10.0', undefined],
  ])('a project on %s takes of %s: %s', (project, offered, taken) => {
    expect(nearestFramework(parseFramework(project), offered.split(' ').map(parseFramework))?.name).toBe(taken);
  });

  test('a dropped framework breaks only if no other serves it', () => {
    const old = nupkg({ 'lib/net45/Shop.dll': v1, 'lib/net6.0/Shop.dll': v1, 'tools/Store.dll': store });
    const result = between(old, nupkg({ 'lib/netstandard2.0/Shop.dll': v1 }));
    expect(lines(result, 'binary', 'addition')).toEqual(['framework-removed net45', 'framework-added netstandard2.0']);
  });

  test('a change names the frameworks that it is on, a new one too', () => {
    const next = nupkg({ 'lib/netstandard2.0/Shop.dll': v1, 'lib/net8.0/Shop.dll': v2 });
    expect(lines(between(nupkg({ 'lib/netstandard2.0/Shop.dll': v1 }), next), 'binary')).toContain(
      'type-removed Shop.Coupon net8.0',
    );
  });

  test("one runtime's assembly is compared with what clients compiled against", () => {
    const next = nupkg({ 'lib/net8.0/Shop.dll': v1, 'runtimes/win/lib/net8.0/Shop.dll': v2 });
    expect(lines(between(nupkg({ 'lib/net8.0/Shop.dll': v1 }), next), 'binary')).toContain(
      'type-removed Shop.Coupon net8.0/win',
    );
  });

  test('what runs decides what breaks, and the reference assembly what compiles', () => {
    const of = (ref, lib) => nupkg({ 'ref/net8.0/Shop.dll': ref, 'lib/net8.0/Shop.dll': lib });
    expect(lines(between(of(v1, v1), of(v1, v2)), 'binary')).toContain('type-removed Shop.Coupon');
    const hidden = between(of(v11, v11), of(v1, v11));
    expect([lines(hidden, 'binary'), lines(hidden, 'source')]).toEqual([[], ['member-removed Shop.Cart::Clear()']]);
    expect(lines(between(of(v1, v1), of(v11, v1)), 'source')).toEqual(['implementation-missing Shop.Cart::Clear()']);
  });

  test('a placeholder keeps a framework', () => {
    const result = between(
      nupkg({ 'lib/net45/Shop.dll': v1, 'lib/net8.0/Shop.dll': v1 }),
      nupkg({ 'lib/net45/_._': '', 'lib/net8.0/Shop.dll': v1 }),
    );
    expect([result.changes, result.notes[0]]).toEqual([[], expect.stringContaining('net45')]);
  });

  test("a package pairs with a build's output, and with one assembly", () => {
    const old = nupkg({ 'lib/net6.0/Shop.dll': v1, 'lib/net8.0/Shop.dll': v1 });
    expect(
      lines(between(old, { 'Release/net6.0/Shop.dll': v1, 'Release/net8.0/Shop.dll': v11 }), 'binary', 'addition'),
    ).toEqual(['member-added Shop.Cart::Clear() net8.0']);
    expect(lines(between(old, { 'Shop.dll': v11 }), 'binary', 'addition')).toEqual(['member-added Shop.Cart::Clear()']);
  });
});

describe('jars', () => {
  const jar = (files) => ({ 'shop.jar': buildZip(files) });

  test("a module's API is what it exports, with what that inherits", () => {
    expect(lines(between(jar(classes(1)), classes(2)), 'binary')).toEqual([
      'requires-transitive-removed module shop',
      'member-removed shop.api.Cart::inherited()',
      'member-type-changed shop.api.Cart::total()',
      'type-not-exported shop.spi.Plugin',
    ]);
  });

  test("a module's name may come from the manifest", () => {
    const { 'module-info.class': _, ...plain } = classes(1);
    const named = (name) => jar({ 'META-INF/MANIFEST.MF': `Automatic-Module-Name: ${name}\n`, ...plain });
    const results = [named('shop'), named('store'), jar(plain)].map((next) =>
      lines(between(jar(classes(1)), next), 'binary'),
    );
    expect(results).toEqual([[], ['identity-changed module shop'], ['library-removed module shop']]);
    expect(between(named('shop'), plain).changes).toEqual([]);
  });

  test('a class may move to another jar', () => {
    const { 'module-info.class': _, 'shop/spi/Plugin.class': plugin, ...rest } = classes(1);
    const split = { 'shop-2.jar': buildZip(rest), 'spi-2.jar': buildZip({ 'shop/spi/Plugin.class': plugin }) };
    expect(between(jar({ ...rest, 'shop/spi/Plugin.class': plugin }), split).changes).toEqual([]);
  });

  test('a multi-release jar is compared release by release, if its manifest says that it is one', () => {
    const files = { ...classes(1), 'META-INF/versions/17/shop/api/Cart.class': classes(2)['shop/api/Cart.class'] };
    const declared = jar({ 'META-INF/MANIFEST.MF': 'Multi-Release: true\n', ...files });
    expect(lines(between(jar(classes(1)), declared), 'binary')).toEqual([
      'member-type-changed shop.api.Cart::total() Java 17',
    ]);
    expect(between(jar(classes(1)), jar(files)).changes).toEqual([]);
    expect(diff(openBytes(jar(classes(1)), { release: 11 }), openBytes(declared, { release: 11 })).changes).toEqual([]);
  });

  test('the new version does not find in the old one beside it what it has lost', () => {
    const files = {
      'shop-1.jar': buildZip(classes(1)),
      'shop-2.jar': buildZip({ 'shop/api/Cart.class': classes(1)['shop/api/Cart.class'] }),
    };
    const [old, next] = Object.keys(files).map((name) => openBytes(files, { inputs: [name] }));
    const { changes } = diff(old, next, { types: ['Cart'] });
    expect(changes).toMatchObject([
      { subject: 'shop.api.Cart', breaking: null, detail: expect.stringContaining('shop.impl.Base') },
    ]);
  });

  test('a dependency that lies beside only one version is no change', () => {
    const [library, dependency] = ['library', 'dependency'].map((name) => readFixture(`jvm/versions/new/${name}.jar`));
    const [alone, beside] = [{}, { 'dependency.jar': dependency }].map((others) =>
      openBytes({ 'library.jar': library, ...others }, { inputs: ['library.jar'] }),
    );
    expect([diff(alone, beside).changes, diff(beside, alone).changes]).toEqual([[], []]);
  });

  test('a type in a damaged file is not said to be removed', () => {
    const damaged = { ...classes(1), 'shop/spi/Plugin.class': classes(1)['shop/spi/Plugin.class'].subarray(0, 30) };
    const faults = [];
    const result = diff(openBytes(classes(1)), openBytes(damaged), {}, { onFault: (fault) => faults.push(fault) });
    expect([faults.length, result.step, lines(result, 'binary', 'unknown')]).toEqual([
      1,
      'unknown',
      ['unresolved shop.spi.Plugin'],
    ]);
  });

  test("Kotlin's form for default arguments is API, and a hidden function still links", () => {
    const result = between(classes('kotlin-old'), classes('kotlin-new'), { methods: ['round*', 'net'] });
    expect([lines(result, 'binary'), lines(result, 'source')]).toEqual([
      ['member-removed Prices::round$default(int, int, int, java.lang.Object)'],
      ['member-now-synthetic Prices::net(int)'],
    ]);
  });

  test('what is internal in Kotlin is no API, unless it is published for inline functions', () => {
    const [plain, all] = [false, true].map((internals) =>
      between(classes('kotlin-old'), classes('kotlin-new'), { internals }),
    );
    expect([lines(plain, 'binary'), lines(plain, 'source')]).toEqual([
      [
        'type-removed Inlined',
        'member-removed Prices::getFloor()',
        'member-removed Prices::round$default(int, int, int, java.lang.Object)',
        'member-removed Till::published()',
      ],
      ['type-hidden-in-source Label', 'member-now-synthetic Prices::net(int)', 'member-now-synthetic Shelf::<init>()'],
    ]);
    expect(lines(all, 'binary')).toEqual(
      expect.arrayContaining(['type-removed Ledger', 'member-removed Till::drawer']),
    );
  });
});

test('the manual lists every rule with its id and impact', () => {
  const manual = readFileSync('docs/diff.md', 'utf8');
  for (const [kind, { id, impact }] of Object.entries(RULES))
    expect(manual).toContain(`| \`${kind}\` | ${id} | ${impact} |`);
});

describe('a type in a signature that is now in another assembly', () => {
  const built = (text) => assemble(`.assembly extern System.Runtime {}\n${text}`).module.bytes;
  const money = '.class public Money extends [System.Runtime]System.Object {}';
  const shop = (home) =>
    built(`.assembly extern ${home} {} .assembly Shop {}
      .class public Cart extends [System.Runtime]System.Object { .method public void Add(class [${home}]Money[] all) { ret } }`);
  function compare(dependencies) {
    const next = { 'Shop.dll': shop('Core'), 'Core.dll': built(`.assembly Core {} ${money}`), ...dependencies };
    const { changes } = diff(openBytes({ 'Shop.dll': shop('Units') }), openBytes(next, { inputs: ['Shop.dll'] }));
    return changes.map((change) => [change.kind, change.subject, fails(change, false)]);
  }

  test.each(['', money])('breaks clients if the first one does not forward it', (rest) => {
    expect(compare({ 'Units.dll': built(`.assembly Units {} ${rest}`) })).toEqual([
      ['signature-type-moved', 'Cart::Add(Money[])', true],
    ]);
  });

  test('is no change if it does', () => {
    const forwarder =
      '.assembly extern Core {} .assembly Units {} .class extern forwarder Money { .assembly extern Core }';
    expect(compare({ 'Units.dll': built(forwarder) })).toEqual([]);
  });

  test('is unknown, and passes the check, if that is not at hand', () => {
    expect(compare({})).toEqual([['forwarder-unseen', 'Cart::Add(Money[])', false]]);
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { disasm, info, list, openBytes, stats } from '../../src/index.ts';
import { open } from '../../src/node/index.ts';
import { buildBundle } from '../archive/bundle-builder.ts';
import { buildJimage } from '../archive/jimage-builder.ts';
import { buildUniversal } from '../archive/native-builder.ts';
import { buildZip, JMOD_HEADER, LAUNCH_SCRIPT } from '../archive/zip-builder.ts';
import { cartClass, shopDll } from '../cli/cli.ts';
import { ClassBuilder } from '../jvm/class-builder.ts';

const FOLDER = 'test/fixtures/jvm/language/classes/sample';
const classes = Object.fromEntries(
  readdirSync(FOLDER).map((name) => [`sample/${name}`, readFileSync(`${FOLDER}/${name}`)]),
);
const loose = { ...classes, 'Shop.dll': shopDll };
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [folder + name, bytes]));
const pathsOf = (workspace) => Array.from(workspace.modules(), ({ path }) => path);

test.each([
  ['a jar', buildZip(loose)],
  ['a jar behind a launch script', buildZip(loose, { prefix: LAUNCH_SCRIPT })],
  ['a zip64 jar behind a launch script', buildZip(loose, { prefix: LAUNCH_SCRIPT, zip64: true })],
  ['a jmod', buildZip(under('classes/', loose), { prefix: JMOD_HEADER })],
  ['a war', buildZip({ 'WEB-INF/lib/a.jar': buildZip(classes), 'WEB-INF/Shop.dll': shopDll, 'index.html': '<p>' })],
  ['a stored nested jar', buildZip([{ name: 'BOOT-INF/lib/a.jar', content: buildZip(loose), stored: true }])],
  ['an aar', buildZip({ 'classes.jar': buildZip(loose), 'AndroidManifest.xml': '<manifest/>' })],
  ['a JDK image', buildJimage(under('sample.module/', loose))],
  ['a single-file bundle', buildBundle({ ...loose, 'app.deps.json': '{}' })],
])('%s gives the same stats as its loose files', (_, container) => {
  const expected = stats(openBytes(loose));
  expect(expected.types).toBe(Object.keys(classes).length + 3);
  expect(stats(openBytes({ container }))).toEqual(expected);
});

test('a single-file application uses the PDB that publishing left beside it', () => {
  const files = { shop: buildBundle({ 'Shop.dll': shopDll }), 'Shop.pdb': readFileSync('examples/dotnet/Shop.pdb') };
  expect([...disasm(openBytes(files, { inputs: ['shop'] }))].join('')).toContain('.line 28,28');
});

test('a universal macOS application has a folder for each architecture', () => {
  const slice = (files) => buildBundle(files, { host: 'mach-o', compressed: true });
  const app = buildUniversal(slice({ 'Shop.dll': shopDll }), slice({ 'a.json': '{}', 'Shop.dll': shopDll }));
  expect(pathsOf(openBytes({ app }))).toEqual(['app!/x86_64/Shop.dll', 'app!/arm64/Shop.dll']);
});

describe('paths into containers', () => {
  const files = {
    'odd!/app.jar': buildZip({
      'BOOT-INF/lib/x.jar': buildZip({ 'a/Cart.class': cartClass, 'b/Cart.class': cartClass }),
    }),
  };

  test.each([
    ['odd!/app.jar!/BOOT-INF/lib/x.jar!/a/Cart.class', ['a']],
    ['odd!/app.jar!\\BOOT-INF\\lib\\x.jar!\\b\\Cart.class', ['b']],
    ['odd!/app.jar!/BOOT-INF/lib/x.jar!/b', ['b']],
    ['odd!/app.jar!/BOOT-INF/', ['a', 'b']],
    ['odd!/app.jar!/', ['a', 'b']],
  ])('%s', (input, folders) => {
    const expected = folders.map((folder) => `odd!/app.jar!/BOOT-INF/lib/x.jar!/${folder}/Cart.class`);
    expect(pathsOf(openBytes(files, { inputs: [input] }))).toEqual(expected);
  });
});

test('containers nest 8 deep and no deeper', () => {
  const nested = (depth) => (depth === 0 ? cartClass : buildZip({ inner: nested(depth - 1) }));
  expect(stats(openBytes({ outer: nested(8) })).types).toBe(1);
  expect(() => stats(openBytes({ outer: nested(9) }))).toThrow(
    /offset 0x0: expected at most the limit of 8 nested containers/,
  );
});

test('nested containers share the limit on what is inflated', () => {
  const entries = Array.from({ length: 5 }, (_, i) => ({
    name: `${i}`,
    content: 'x'.repeat(999),
    declared: { size: 2 ** 30 },
  }));
  const faults = [];
  stats(
    openBytes({ outer: buildZip({ a: buildZip(entries), b: buildZip(entries) }) }),
    {},
    { onFault: (fault) => faults.push(fault) },
  );
  expect(faults.at(-1).message).toMatch(/^outer!\/b: offset 0x0: expected at most the limit of 8 GiB/);
});

test('a package shows each framework with its path', () => {
  const workspace = openBytes({
    'a.nupkg': buildZip({ 'lib/net8.0/Shop.dll': shopDll, 'lib/net472/Shop.dll': shopDll }),
  });
  const paths = ['a.nupkg!/lib/net8.0/Shop.dll', 'a.nupkg!/lib/net472/Shop.dll'];
  expect(Array.from(info(workspace), ({ path }) => path)).toEqual(['a.nupkg', ...paths]);
  expect(Array.from(list(workspace, { types: ['Cart'] }), ({ path }) => path)).toEqual(paths);
  expect([...disasm(workspace)].join('').match(/(?<=^\/\/ )a\.nupkg.*/gm)).toEqual(paths);
});

describe('a multi-release jar', () => {
  const sample = new ClassBuilder().build();
  const names = ['Sample.class', 'META-INF/versions/11/Sample.class', 'META-INF/versions/21/Sample.class'];
  const jarWith = (manifest) => ({
    'a.jar': buildZip({ 'META-INF/MANIFEST.MF': manifest, ...Object.fromEntries(names.map((name) => [name, sample])) }),
  });
  const files = jarWith('Manifest-Version: 1.0\r\nMulti-Rel\r\n ease: TRUE\r\n\r\nName: x\r\n');

  test('shows every version', () => {
    expect(stats(openBytes(files)).types).toBe(3);
    expect([...info(openBytes(files))][0]).toMatchObject({ releases: [21, 11], manifest: { 'Multi-Release': 'TRUE' } });
  });

  test.each([
    [8, 0],
    [11, 1],
    [17, 1],
    [25, 2],
  ])('is read by Java %i as that JVM would', (release, chosen) => {
    const workspace = openBytes(files, { release });
    expect(pathsOf(workspace)).toEqual([`a.jar!/${names[chosen]}`]);
    expect(workspace.references.classPath.find('Sample').path).toBe(`a.jar!/${names[chosen]}`);
  });

  test('needs its manifest to say so', () => {
    expect(openBytes(jarWith('Manifest-Version: 1.0\n')).references.classPath.find('Sample').path).toBe(
      'a.jar!/Sample.class',
    );
  });
});

test('open takes a URL, and both ways to open say what to do with bare bytes', () => {
  const url = new URL('../../examples/jvm/shop.jar', import.meta.url);
  expect([...open(url).modules()]).toHaveLength(2);
  const bytes = new Uint8Array(4) as never;
  for (const opener of [open, openBytes]) expect(() => opener(bytes)).toThrow("{ 'App.dll': bytes }");
});

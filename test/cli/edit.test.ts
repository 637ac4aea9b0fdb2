import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openZip } from '../../src/archive/zip.ts';
import { ZipWriter } from '../../src/archive/zip-writer.ts';
import { bytesSource } from '../../src/binary/byte-source.ts';
import { edit, openBytes, verify } from '../../src/index.ts';
import { Access, ClassBuilder, ClassFile } from '../../src/jvm/index.ts';
import { buildZip, extraField, JMOD_HEADER, LAUNCH_SCRIPT, ZIP_TIME } from '../archive/zip-builder.ts';
import { readFixture } from '../files.ts';
import { bytelens, cartClass, folderWith, shopDll, shopJar } from './cli.ts';

const depot = readFixture('jvm/editing/depot.jar');

function entriesOf(zip) {
  const archive = openZip(bytesSource(zip));
  const entry = (_, i) => [archive.name(i), Buffer.from(archive.open(i).read(0, archive.size(i)))];
  return Object.fromEntries(Array.from({ length: archive.count }, entry));
}

function edited(zip, request) {
  const { files, notices } = edit(openBytes({ 'in.jar': zip }), request);
  const bytes = Buffer.from(files[0].read());
  expect([...verify(openBytes({ bytes }), {})].flatMap(({ errors }) => errors)).toEqual([]);
  return { bytes, notices: notices.join('\n'), entries: entriesOf(bytes) };
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .sort();

test('with no change the copy is the same bytes', () => {
  expect(edited(depot, {}).bytes.equals(depot)).toBe(true);
});

describe('--rename', () => {
  test('a package leaves its old name only in a literal and as the name of the module', () => {
    const { entries, notices, bytes } = edited(depot, { rename: ['depot=org.store'] });
    const left = Object.entries(entries).flatMap(
      ([name, content]) => `${name} ${content}`.match(/depot[./][\w./]*/g) ?? [],
    );
    expect(left).toEqual(['depot/core/Main']);
    expect(notices).toContain('"depot/core/Main"');
    expect(`${entries['META-INF/services/org.store.core.Tax']}`).toBe('# Providers\norg.store.far.Flat\n');
    expect(`${entries['META-INF/MANIFEST.MF']}`).toContain('Main-Class: org.store.core.Main\r\n');
    expect(new ClassFile(entries['module-info.class']).module.name).toBe('depot');
    const folders = new ZipWriter(bytesSource(bytes)).items
      .map(({ name }) => name)
      .filter((name) => /^[a-z].*\/$/.test(name));
    expect(folders).toEqual(['org/', 'org/store/', 'org/store/core/', 'org/store/far/']);
  });

  test('a class takes its nested classes along, and a nested class may be typed with dots', () => {
    const rename = ['depot.core.Base=depot.core.Root', 'depot.core.Main.Box=depot.core.Main.Crate'];
    const { entries } = edited(depot, { rename });
    expect(new ClassFile(entries['depot/core/Root$Near.class']).superName).toBe('depot/core/Root');
    const { innerClasses } = new ClassFile(entries['depot/core/Main.class']);
    expect(innerClasses.find(({ name }) => name === 'depot/core/Main$Crate').simpleName).toBe('Crate');
  });

  test('a class that leaves its package is listed by the module, and what it needs becomes public', () => {
    const { entries, notices } = edited(depot, { rename: ['depot.core.Tax=tax.Tax', 'depot.far.Greeter=tax.Greeter'] });
    expect(new ClassFile(entries['module-info.class']).module.exports.map((row) => row.package).sort()).toEqual([
      'depot/core',
      'tax',
    ]);
    expect(notices).toContain('now used from another package: depot.far.Greeter');
  });

  test('classes that leave the package of their nest host together still reach each other', () => {
    const [host, first, second] = ['p/Host', 'p/Host$A', 'p/Host$A$1'].map((name) => new ClassBuilder(name));
    host.attributes.set('NestMembers', { classes: [first, second].map(({ name }) => host.pool.class(name)) });
    for (const each of [first, second])
      each.attributes.set('NestHost', { host_class_index: each.pool.class(host.name) });
    second.addMethod(Access.private | Access.static, 'run', '()V', (emit) => emit.return());
    first.addMethod(Access.static, 'run', '()V', (emit) => emit.invokestatic(second.name, 'run', '()V').return());
    const jar = buildZip(
      Object.fromEntries([host, first, second].map((each) => [`${each.name}.class`, each.toBytes()])),
    );
    const { entries } = edited(jar, { rename: ['p.Host$A=q.A'] });
    expect(new ClassFile(entries['q/A$1.class']).methods[0].accessFlags).toBe(Access.public | Access.static);
  });

  test("Kotlin's list of packages follows, and the pages of a war stay", () => {
    const list = (name) =>
      `\0\0\0\x02\0\0\0\x02\0\0\0\x01\0\0\0\0\n${String.fromCharCode(name.length + 7, 10, name.length)}${name}\x12\x03AKt`;
    const war = {
      'WEB-INF/classes/META-INF/a.kotlin_module': list('shop'),
      'WEB-INF/classes/shop/Cart.class': cartClass,
      'shop/a.html': '',
    };
    const { entries } = edited(buildZip(war), { rename: ['shop=org.mall'] });
    expect(`${entries['WEB-INF/classes/META-INF/a.kotlin_module']}`).toBe(list('org.mall'));
    expect(Object.keys(entries).slice(1)).toEqual(['WEB-INF/classes/org/mall/Cart.class', 'shop/a.html']);
  });

  test('a long manifest value is folded, and other headers keep their bytes', () => {
    const manifest =
      'Manifest-Version: 1.0\nmain-class: sho\n p.Cart\nOther: shop.\n Cart\n\nName: shop/\nSealed: true\n';
    const name = 'é'.repeat(40);
    const { entries } = edited(buildZip({ 'META-INF/MANIFEST.MF': manifest, 'shop/Cart.class': cartClass }), {
      rename: [`shop=${name}`],
    });
    const text = entries['META-INF/MANIFEST.MF'].toString('latin1');
    expect(Math.max(...text.split('\n').map((line) => line.length))).toBe(72);
    expect(`${Buffer.from(text.replaceAll('\n ', ''), 'latin1')}`).toBe(
      `Manifest-Version: 1.0\nmain-class: ${name}.Cart\nOther: shop.Cart\n\nName: ${name}/\nSealed: true\n`,
    );
  });

  test.each([
    ['depot.core.Tax=depot.core.Base', 'would both be named depot.core.Base'],
    ['depot.core.Tax=java.util.List', 'java.util.List'],
    ['depot.core.Tux=a.B', 'Nearest: depot.core.Tax'],
    ['depot.far=depot.core', 'depot.far.Derived.local:()Ljava/lang/String; would start to override'],
    ['dep=a', 'no class or package in the input is named dep'],
    ['depot', 'expected OLD=NEW'],
  ])('%s is refused', (rule, message) => {
    expect(() => edited(depot, { rename: [rule] })).toThrow(message);
  });
});

test('--publicize leaves alone only what would change behaviour', () => {
  const { entries } = edited(depot, { publicize: true });
  const classes = Object.keys(entries)
    .filter((name) => /^depot.*class$/.test(name))
    .map((name) => new ClassFile(entries[name]));
  const hidden = classes.flatMap((classFile) =>
    [classFile, ...classFile.fields, ...classFile.methods]
      .filter(({ accessFlags, name }) => !(accessFlags & Access.public) && name !== '<clinit>')
      .map(({ name }) => `${classFile.name.split('/').pop()}.${name}`),
  );
  expect(hidden.sort()).toEqual(['Base.greet', 'Base.local', 'Base.secret', 'Main$Saved.readObject']);
});

describe('--publicize, with a subclass in another package that is not among the inputs', () => {
  function withMethods(name, superName, methods) {
    const builder = new ClassBuilder(name, { superName });
    for (const [method, flags] of Object.entries<number>(methods))
      builder.addMethod(flags, method, '()V', (emit) => emit.return());
    return builder.toBytes();
  }
  const files = {
    'core/a/Base.class': withMethods('a/Base', undefined, {
      shared: 0,
      alone: 0,
      sealed: Access.private | Access.final,
    }),
    'plugins/b/Middle.class': withMethods('b/Middle', 'a/Base', {}),
    'plugins/b/Plugin.class': withMethods('b/Plugin', 'b/Middle', { shared: Access.public }),
  };
  function flagsAfter(refs) {
    const [base] = edit(openBytes(files, { inputs: ['core'], refs }), { publicize: true }).files;
    return Object.fromEntries(new ClassFile(base.read()).methods.map(({ name, accessFlags }) => [name, accessFlags]));
  }

  // JVMS 5.4.5: a package-private method is not overridden from another package, and a public one is.
  test('keeps the access of a method that one in --ref would start to override', () => {
    expect(flagsAfter(['plugins'])).toMatchObject({ shared: 0, alone: Access.public });
    expect(flagsAfter([])).toMatchObject({ shared: Access.public });
  });

  // JVMS 4.10.1.5: a final method may share its name with one of a subclass only while it is private or static.
  test('leaves no private method final', () => {
    expect(flagsAfter([]).sealed).toBe(Access.public);
  });
});

test('--publicize refuses a hierarchy that is past its limit', () => {
  const link = (_, i) => [`C${i}.class`, new ClassBuilder(`C${i}`, { superName: `C${i + 1}` }).toBytes()];
  const classes = openBytes(Object.fromEntries(Array.from({ length: 1030 }, link)));
  expect(() => edit(classes, { publicize: true })).toThrow('1,024 supertypes');
});

test('--strip-debug takes the names out of the pool too', () => {
  const names = /Main\.java|LineNumberTable|LocalVariable|derived/;
  expect(`${entriesOf(depot)['depot/core/Main.class']}`).toMatch(names);
  expect(`${edited(depot, { stripDebug: true }).entries['depot/core/Main.class']}`).not.toMatch(names);
});

describe('containers', () => {
  const extra = extraField(0xcafe, Buffer.from('kept field'));
  const list = [
    { name: 'z.txt', content: 'streamed', descriptor: true, extra },
    { name: 'BOOT-INF/lib/shop.jar', content: shopJar, stored: true },
    { name: 'META-INF/versions/11/shop/Cart.class', content: cartClass, stored: true, extra },
    { name: 'BOOT-INF/classes/shop/a.txt', content: 'a' },
  ];

  test.each([
    { prefix: LAUNCH_SCRIPT },
    { prefix: LAUNCH_SCRIPT, adjusted: true },
    { prefix: JMOD_HEADER },
    { prefix: LAUNCH_SCRIPT, zip64: true },
  ])('keep their prefix, order, times, methods, extra fields and comment (%#)', (options) => {
    const { bytes, entries } = edited(buildZip(list, { ...options, comment: 'the end' }), { rename: ['shop=mall'] });
    expect(Object.keys(entries)).toEqual(list.map(({ name }) => name.replace('shop/', 'mall/')));
    expect(Object.keys(entriesOf(entries[list[1].name]))).toContain('mall/Cart.class');
    expect([bytes.indexOf(options.prefix), bytes.includes(entries[list[1].name])]).toEqual([0, true]);
    expect(bytes.toString('latin1').match(/kept field|the end$/g)).toHaveLength(5);
    expect(openZip(bytesSource(bytes)).modified(2)).toBe(ZIP_TIME);
  });

  test('have their assemblies changed too, and lose the PDBs of those that are stripped', () => {
    const nupkg = buildZip({ 'lib/Shop.dll': shopDll, 'lib/Shop.pdb': readFileSync('examples/dotnet/Shop.pdb') });
    const { entries } = edited(nupkg, { stripDebug: true });
    expect(Object.keys(entries)).toEqual(['lib/Shop.dll']);
    expect([shopDll, entries['lib/Shop.dll']].map((bytes) => bytes.includes('Shop.pdb'))).toEqual([true, false]);
  });

  test('lose a signature that no longer fits, and say so', () => {
    const signed = buildZip({
      'META-INF/MANIFEST.MF': 'Manifest-Version: 1.0\r\n\r\nName: shop/Cart.class\r\nSHA-256-Digest: AA\r\n\r\n',
      'META-INF/KEY.SF': '',
      'META-INF/KEY.RSA': '',
      '.signature.p7s': '',
      'shop/Cart.class': cartClass,
    });
    const { entries, notices } = edited(signed, { stripDebug: true });
    expect(Object.keys(entries)).toEqual(['META-INF/MANIFEST.MF', 'shop/Cart.class']);
    expect(`${entries['META-INF/MANIFEST.MF']}`).toBe('Manifest-Version: 1.0\r\n\r\n');
    expect(notices).toContain('signature no longer fits');
    expect(edited(signed, {}).bytes.equals(signed)).toBe(true);
  });
});

describe('the command', () => {
  test('keeps the executable bit, and reports in JSON', () => {
    const cwd = folderWith({ app: buildZip({ 'shop/Cart.class': cartClass }, { prefix: LAUNCH_SCRIPT }) });
    chmodSync(join(cwd, 'app'), 0o755);
    const { json } = bytelens(['edit', 'app', '-o', 'out/app', '--strip-debug', '--json'], { cwd });
    expect(json).toEqual({ output: 'out/app', modules: 1, changedModules: 1, notices: [] });
    expect(statSync(join(cwd, 'out/app')).mode & 0o100).toBe(statSync(join(cwd, 'app')).mode & 0o100);
  });

  test('copies a folder, or changes it in place', () => {
    const cwd = folderWith({ 'in/shop/Cart.class': cartClass, 'in/note.txt': 'kept' });
    for (const output of ['out', 'in/']) {
      expect(bytelens(['edit', './in', '-o', output, '--rename', 'shop=mall'], { cwd }).status).toBe(0);
      expect(filesIn(join(cwd, output))).toEqual(['mall', 'mall/Cart.class', 'note.txt']);
    }
    expect(readdirSync(cwd).sort()).toEqual(['in', 'out']);
  });

  test.skipIf(process.platform === 'win32')('keeps the links and empty folders of a folder', () => {
    const cwd = folderWith({ 'in/real/shop.jar': shopJar, 'far/shop.jar': shopJar, 'far/secret.txt': '' });
    const inside = { alias: 'real', 'latest.jar': 'real/shop.jar', dangling: 'nowhere' };
    const outside = { note: '../far/secret.txt', 'far.jar': '../far/shop.jar' };
    for (const [name, text] of Object.entries({ ...inside, ...outside })) symlinkSync(text, join(cwd, 'in', name));
    mkdirSync(join(cwd, 'in/empty'), 0o700);
    for (const output of ['out', 'out', 'in']) {
      expect(bytelens(['edit', 'in', '-o', output, '--strip-debug'], { cwd }).stderr).toBe('');
      const at = (name) => join(cwd, output, name);
      expect(Object.keys(inside).map((name) => readlinkSync(at(name)))).toEqual(Object.values(inside));
      expect(realpathSync(at('note'))).toBe(realpathSync(join(cwd, 'far/secret.txt')));
      expect(statSync(at('empty')).mode & 0o777).toBe(0o700);
      const isEdited = ['real/shop.jar', 'far.jar', '../far/shop.jar'].map(
        (name) => !readFileSync(at(name)).equals(shopJar),
      );
      expect(isEdited).toEqual([true, true, false]);
    }
    const other = folderWith({ 'alias/own.txt': '' });
    expect(bytelens(['edit', 'in', other, '-o', 'both'], { cwd }).stderr).toContain('would both be written to alias');
  });

  test('does not overwrite an input that -o does not name', () => {
    const cwd = folderWith({ 'Cart.class': cartClass });
    const { status, stderr } = bytelens(['edit', 'Cart.class', '-o', '.', '--strip-debug'], { cwd });
    expect([status, readFileSync(join(cwd, 'Cart.class')).equals(cartClass)]).toEqual([2, true]);
    expect(stderr).toContain('it is an input');
  });

  test('names each damaged entry and writes nothing', () => {
    const entries = [
      { name: 'A.class', content: cartClass.subarray(0, 100) },
      { name: 'b.txt', content: 'b'.repeat(2000), stored: true, declared: { crc: 1 } },
    ];
    const cwd = folderWith({ 'in.jar': buildZip(entries) });
    const { status, stderr } = bytelens(['edit', 'in.jar', '-o', 'out.jar'], { cwd });
    expect([status, existsSync(join(cwd, 'out.jar'))]).toEqual([2, false]);
    expect(stderr).toMatch(/in\.jar!\/A\.class: offset.*\n.*in\.jar!\/b\.txt: offset.*\n.*nothing is written/);
  });
});

import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ListedType } from '../../src/index.ts';
import { buildZip } from '../archive/zip-builder.ts';
import { readFixture } from '../files.ts';
import { ClassBuilder, u2 } from '../jvm/class-builder.ts';
import { CAN_LINK } from '../links.ts';
import { bytelens, CART_CLASS, cartClass, folderWith, SHOP_DLL, SHOP_JAR, shopDll } from './cli.ts';

const MANIFEST = join('test', 'fixtures', 'dotnet', 'manifest');
const manifestFile = (name: string) => readFileSync(join(MANIFEST, name));

describe('info', () => {
  test('labels what an assembly is', () => {
    const { stdout } = bytelens([join(MANIFEST, 'Shop.dll')]);
    expect(stdout).toMatch(/Assembly +Shop, Version=1\.2\.0\.0, Culture=neutral, PublicKeyToken=null/);
    expect(stdout).toMatch(/Kind +console program, IL only, any CPU, PE32/);
    expect(stdout).toMatch(/Build +Release, deterministic/);
    expect(stdout).toMatch(/Runtime version +v4\.0\.30319/);
    expect(stdout).toMatch(/Entry point +int Shop\.Counter::Main\(\)/);
    expect(stdout).toMatch(/Exported types +Shop\.Shelf \(in Stock\.netmodule\)/);
  });

  test('checks the files that a manifest lists', () => {
    const statuses = (folder: string) =>
      bytelens([join(folder, 'Shop.dll'), '--json']).json.files[0].files.map((file) => [file.name, file.status]);
    expect(statuses(MANIFEST)).toEqual([
      ['Stock.netmodule', 'matches'],
      ['prices.txt', 'matches'],
    ]);
    const changed = folderWith({ 'Shop.dll': manifestFile('Shop.dll'), 'prices.txt': 'changed' });
    expect(statuses(changed)).toEqual([
      ['Stock.netmodule', 'missing'],
      ['prices.txt', 'differs'],
    ]);
  });

  test('gives the version, flags and supertypes of a class', () => {
    expect(bytelens([CART_CLASS, '--json']).json.files[0]).toMatchObject({
      name: 'shop.Cart',
      version: { major: 61, release: '17' },
      flags: ['ACC_PUBLIC', 'ACC_SUPER'],
      superClass: 'java.lang.Object',
    });
  });

  test('sums up a jar', () => {
    const { stdout } = bytelens([SHOP_JAR]);
    expect(stdout).toMatch(/Class version +61\.0 \(Java 17\): 2 classes/);
    expect(stdout).toContain('Main-Class: shop.Cart');
  });
});

test.each(['list', 'info'])("%s leaves the content of Kotlin's metadata to JSON", (command) => {
  const kotlin = new ClassBuilder();
  const pair = [...u2(kotlin.utf8('d1')), 0x73, ...u2(kotlin.utf8('payload'))];
  kotlin.attributes.push(
    kotlin.attribute('RuntimeVisibleAnnotations', u2(1), u2(kotlin.utf8('Lkotlin/Metadata;')), u2(1), pair),
  );
  const input = kotlin.build();
  expect(bytelens([command, '-'], { input }).stdout).toContain('@kotlin.Metadata(…)\n');
  expect(bytelens([command, '-', '--json'], { input }).stdout).toContain('payload');
});

describe('tables', () => {
  test.each(['MethodDef', 'methoddef', '6', '0x06'])('finds a table as %s', (name) => {
    const { json } = bytelens(['tables', SHOP_DLL, name, '--json', '--type', 'Cart']);
    expect(json).toMatchObject({ table: 'MethodDef', number: 6 });
    expect(json.rows.map((row) => row.Name)).toEqual(['get_Count', 'Add', 'Total', 'Sum', 'Main', '.ctor']);
    expect(Object.keys(json.rows[0])).toEqual(['token', 'RVA', 'ImplFlags', 'Flags', 'Name', 'Signature', 'ParamList']);
  });

  test.each([
    ['ModuleDef', 0],
    ['FieldDef', 4],
    ['EventDef', 0x14],
    ['PropertyDef', 0x17],
    ['FileDef', 0x26],
    ['ExportedTypeDef', 0x27],
    ['ManifestResourceDef', 0x28],
  ])('knows the textbook name %s', (name, number) =>
    expect(bytelens(['tables', SHOP_DLL, name, '--json']).json.number).toBe(number),
  );

  test('counts the rows of every table', () => {
    const { tables } = bytelens(['tables', SHOP_DLL, '--json']).json;
    expect(tables.filter(({ number }) => number !== null)).toHaveLength(0x2d);
    expect(tables).toContainEqual({ table: 'TypeDef', number: 2, rows: 3 });
  });

  test('shows the heaps and the constant pool', () => {
    expect(bytelens(['tables', SHOP_DLL, '#US', '--json']).json.rows.map((row) => row.value)).toContain(' items cost ');
    expect(bytelens(['tables', SHOP_DLL, 'strings']).stdout).toContain('"Deconstruct"');
    expect(bytelens(['tables', CART_CLASS, 'constant_pool']).stdout).toMatch(
      /^#1 +Methodref +0xa +#2 #3 +java\/lang\/Object\.<init>:\(\)V$/m,
    );
  });

  test('follows a token to what it points at, and to its definition', () => {
    const shop = join(MANIFEST, 'Shop.dll');
    const { token } = bytelens(['tables', shop, 'MemberRef', '--json']).json.rows.find((row) => row.Name === 'Add');
    const { json } = bytelens(['tables', shop, '--token', token, '--json']);
    expect(json.pointsAt).toMatchObject([{ column: 'Class', table: 'TypeRef', row: { TypeName: 'Shelf' } }]);
    expect(json.resolution).toBe(`void Shop.Shelf::Add(int) in ${join(MANIFEST, 'Stock.netmodule')}`);
    expect(bytelens(['tables', shop, '--token', '0x06000099'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('MethodDef has 2 rows'),
    });
  });
});

describe('disasm', () => {
  test('uses the PDB beside the file, and warns of one from another build', () => {
    const words = ['disasm', '--method', 'Cart::Total'];
    expect(bytelens([...words, SHOP_DLL]).stdout).toMatch(/\.line 23,23\b/);
    expect(bytelens([...words, SHOP_DLL, '--no-pdb']).stdout).not.toContain('.line');
    const folder = folderWith({
      'Shop.dll': shopDll,
      'Shop.pdb': readFixture('dotnet/source-lines/Lines.pdb'),
    });
    const { status, stdout, stderr } = bytelens([...words, join(folder, 'Shop.dll')]);
    expect([status, stdout.includes('.line')]).toEqual([0, false]);
    expect(stderr).toMatch(/^warning: .*another build/);
  });

  test('gives instructions as data on both platforms', () => {
    const { methods } = bytelens(['disasm', SHOP_DLL, SHOP_JAR, '--method', 'Sum', '--method', 'sum', '--json']).json;
    expect(methods.map(({ code }) => code.instructions.map(({ opcode }) => opcode))).toEqual([
      ['ldarg.0', 'call', 'box', 'ret'],
      ['aload_0', 'invokevirtual', 'invokestatic', 'areturn'],
    ]);
    expect(methods[0].code.instructions[1].operand).toBe('int Shop.Cart::Total()');
    expect(methods[1].code.instructions[0].line).toBe(24);
  });
});

describe('explain', () => {
  test.each([
    [SHOP_DLL, shopDll.length],
    [CART_CLASS, cartClass.length],
  ])('covers %s', (path, size) => {
    let end = 0;
    for (const span of bytelens(['explain', path, '--json']).json.spans) {
      expect(span.offset).toBe(end);
      end += span.size;
    }
    expect(end).toBe(size);
  });

  test('answers for one offset', () => {
    expect(bytelens(['explain', CART_CLASS, '--at', '0x7', '--json']).json.spans).toMatchObject([
      { offset: 6, size: 2, path: 'major_version' },
    ]);
    expect(bytelens(['explain', CART_CLASS, '--at', `${cartClass.length}`]).status).toBe(2);
  });

  test('shows a damaged file up to its fault', () => {
    const { status, stdout, stderr } = bytelens(['explain', '-'], { input: cartClass.subarray(0, 14) });
    expect(status).toBe(2);
    expect(stdout).toMatch(/^0000000b +00 02 +constant_pool\[1\]\.class_index/m);
    expect(stderr).toContain('offset 0xd, constant_pool[1].name_and_type_index');
  });
});

describe('list', () => {
  test('does not let a type that is damaged partway pass for a whole one', () => {
    const builder = new ClassBuilder();
    builder.fields.push(builder.member(0, 'sound', 'I'), builder.member(0, 'damaged', 'Q'));
    const { status, stdout, stderr } = bytelens(['list', '-'], { input: builder.build() });
    expect(stdout).toBe('public class Sample\n    int sound\n    // The members stop here: the file is damaged.\n\n');
    expect(stderr).toMatch(/^-: offset 0x/);
    expect(status).toBe(2);
  });
});

describe('resources', () => {
  test('extracts embedded and linked resources, and those of other modules', () => {
    const folder = folderWith();
    expect(bytelens(['resources', join(MANIFEST, 'Shop.dll'), '--extract', folder]).status).toBe(0);
    expect(readdirSync(folder).sort()).toEqual(['aisles.txt', 'prices.txt', 'welcome.txt']);
    for (const name of readdirSync(folder)) expect(readFileSync(join(folder, name))).toEqual(manifestFile(name));
  });

  test('warns of a linked file that does not have the hash that the manifest gives', () => {
    const folder = folderWith({ 'Shop.dll': manifestFile('Shop.dll'), 'prices.txt': 'changed' });
    expect(bytelens(['resources', join(folder, 'Shop.dll')]).stderr).toMatch(
      /^warning: .*prices.txt does not have the hash/,
    );
  });

  test('never writes outside the folder, and replaces nothing', () => {
    const names = ['../up', 'a/../../up', '..\\up', '/root', 'C:\\drive', 'kept', 'nul.txt', 'a\0b'];
    const folder = folderWith({
      'app.jar': buildZip(names.map((name) => ({ name, content: 'new' }))),
      'out/kept': 'old',
    });
    const { status, stderr } = bytelens(['resources', 'app.jar', '--extract', 'out'], { cwd: folder });
    expect(status).toBe(2);
    expect(stderr).toMatch(/kept: not written/);
    expect(readdirSync(folder).sort()).toEqual(['app.jar', 'out']);
    expect(readFileSync(join(folder, 'out', 'kept'), 'utf8')).toBe('old');
    for (const name of ['__/up', 'a/__/__/up', 'root', 'C_/drive', '_nul.txt'])
      expect(existsSync(join(folder, 'out', name)), name).toBe(true);
  });

  test.runIf(CAN_LINK)('never writes through a link', () => {
    const folder = folderWith({ 'app.jar': buildZip([{ name: 'link/through', content: 'new' }]) });
    for (const name of ['out', 'elsewhere']) mkdirSync(join(folder, name));
    symlinkSync(join(folder, 'elsewhere'), join(folder, 'out', 'link'));
    const { status, stderr } = bytelens(['resources', 'app.jar', '--extract', 'out'], { cwd: folder });
    expect([status, stderr]).toEqual([2, expect.stringContaining('link: not written')]);
    expect(readdirSync(join(folder, 'elsewhere'))).toEqual([]);
  });
});

test('info --brief gives one line for each file', () => {
  const lines = bytelens(['info', '--brief', SHOP_DLL, CART_CLASS]).stdout.split('\n');
  expect(lines).toEqual([
    `${SHOP_DLL}  Shop, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null`,
    expect.stringMatching(/Cart\.class {2}public .*class shop\.Cart$/),
    '',
  ]);
});

test('list --public leaves out what is private or internal, or made by the compiler', () => {
  const declarations = (...flags: string[]): string[] =>
    bytelens(['list', SHOP_DLL, SHOP_JAR, '--json', ...flags]).json.types.flatMap((type: ListedType) =>
      [type, ...type.members].map(({ declaration }) => declaration),
    );
  const [all, shown] = [declarations(), declarations('--public')];
  const isHidden = (text: string) => !/^(public|protected) /.test(text) || text.includes('<>');
  expect(all.filter(isHidden)).not.toEqual([]);
  expect(shown.filter(isHidden)).toEqual([]);
  expect(shown.filter((text) => /total\(/i.test(text))).toHaveLength(2);
});

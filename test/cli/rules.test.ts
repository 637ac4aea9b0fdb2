import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { buildPe } from '../archive/native-builder.ts';
import { buildZip } from '../archive/zip-builder.ts';
import { ModuleBuilder } from '../dotnet/module-builder.ts';
import { ClassBuilder } from '../jvm/class-builder.ts';
import { CAN_LINK } from '../links.ts';
import { BYTELENS, bytelens, CART_CLASS, cartClass, folderWith, SHOP_DLL, SHOP_JAR, shopDll, shopJar } from './cli.ts';

const COMMANDS = ['info', 'list', 'tables', 'disasm', 'stats', 'explain', 'resources', 'verify', 'allocs'];

describe('usage', () => {
  test.each(COMMANDS)('%s has help with examples', (command) => {
    const { status, stdout } = bytelens([command, '--help']);
    expect(status).toBe(0);
    expect(stdout).toContain(`Examples:\n  bytelens ${command} `);
  });

  test('a bare input is shown by info', () => {
    expect(bytelens([SHOP_DLL]).stdout).toBe(bytelens(['info', SHOP_DLL]).stdout);
    expect(bytelens(['--json', SHOP_DLL]).json.files[0].assembly.name).toBe('Shop');
  });

  test('options may come before the command', () => {
    expect(bytelens(['--json', 'stats', SHOP_JAR]).json.types).toBe(2);
    expect(bytelens(['--type', 'list', SHOP_JAR]).stderr).toMatch(/^--type list matches no type/);
  });

  test("disasm takes javap's -c and -p", () => {
    expect(bytelens(['disasm', '-c', '-p', CART_CLASS]).stdout).toContain('public int total();\n    Code:');
  });

  test.each([
    [[], /Usage: bytelens/],
    [['disasm'], /missing required argument/],
    [['disasm', '--verbos', SHOP_DLL], /Did you mean --verbose/],
    [['disam', SHOP_DLL], /neither a command nor a file. Nearest: disasm/],
    [['explain', SHOP_DLL, '--at', 'ten'], /whole number/],
    [['tables', SHOP_DLL, '--token', '0x106000001'], /32 bits/],
    [['list', SHOP_DLL, '--ref', 'nowhere'], /nowhere: no such file or folder/],
    [['info', 'nowhere.dll'], /nowhere.dll: no such file or folder/],
    [['list', SHOP_DLL, '--type', 'Crat'], /matches no type. Nearest: Shop.Cart/],
    [['disasm', SHOP_JAR, '--method', 'Cart::totl'], /Nearest: shop.Cart::total\(\)/],
    [['tables', SHOP_DLL, 'MethodDeff'], /no table MethodDeff. Nearest: MethodDef/],
    [['tables', SHOP_JAR], /shows one file, but found .*Cart\$Item.class, .*Cart.class/],
    [['info', `${SHOP_JAR}!/shop/Kart.class`], /no entry shop\/Kart.class. Nearest: shop\/Cart.class/],
    [['info', join('examples', 'jvm', 'Cart.java')], /offset 0x0: expected .* found Java source/],
  ])('%j exits 2 and says why', (words, message) => {
    const { status, stdout, stderr } = bytelens(words);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

describe('inputs', () => {
  test('standard input is read like a file', () => {
    expect(bytelens(['disasm', '-'], { input: shopJar }).stdout).toBe(bytelens(['disasm', SHOP_JAR]).stdout);
  });

  test('the kind comes from the content, and what is not managed code is passed over', () => {
    const folder = folderWith({
      'a/CART.DLL': cartClass,
      'b/shop.class': shopDll,
      'c/shop': shopJar,
      'native.dll': buildPe({ library: true }),
      'logo.png': '\x89PNG',
      'Empty.class': '',
    });
    const { status, stderr, json } = bytelens(['info', folder, '--json']);
    expect([status, stderr]).toEqual([0, '']);
    expect(json.files.map((file) => file.kind)).toEqual(['class file', 'assembly', 'container']);
  });

  test.runIf(process.platform === 'linux')('files and folders whose names are not UTF-8 are read', () => {
    const folder = folderWith();
    const inner = Buffer.concat([Buffer.from(folder), Buffer.from('/caf\xe9', 'latin1')]);
    mkdirSync(inner);
    writeFileSync(Buffer.concat([inner, Buffer.from('/\xff.class', 'latin1')]), cartClass);
    expect(bytelens(['stats', folder, '--json']).json.types).toBe(1);
  });

  test.runIf(CAN_LINK)('a folder that links to itself is read once', () => {
    const folder = folderWith({ 'a/Cart.class': cartClass });
    symlinkSync(folder, join(folder, 'a', 'loop'));
    expect(bytelens(['stats', folder, '--json']).json.types).toBe(1);
  });

  test('an input with no managed code is no error, but is said', () => {
    const folder = folderWith({ 'notes.txt': 'hello' });
    for (const words of [['list'], ['stats', '--json']]) {
      expect(bytelens([...words, folder])).toMatchObject({
        status: 0,
        stderr: expect.stringContaining('no .NET assembly'),
      });
    }
  });

  test.each(['info', 'list', 'disasm', 'stats'])('%s reports a damaged entry, does the rest and exits 2', (command) => {
    const jar = buildZip({
      'Cut.class': cartClass.subarray(0, 300),
      'Cut.dll': shopDll.subarray(0, -1),
      'Cart.class': cartClass,
    });
    const path = join(folderWith({ 'app.jar': jar }), 'app.jar');
    const { status, stderr, json } = bytelens([command, path, '--json']);
    expect(status).toBe(2);
    expect(stderr).toMatch(/app\.jar!\/Cut\.class: offset 0x[\da-f]+, constant_pool.*: expected .*, found /);
    expect(stderr).toMatch(/app\.jar!\/Cut\.dll: offset 0x[\da-f]+, sections/);
    expect(JSON.stringify(json)).toMatch(/shop\.Cart|"classes":1/);
  });

  test.each(['tables', 'explain'])('%s picks a file from beside a damaged one, which it reports', (command) => {
    const folder = folderWith({ 'A.class': cartClass.subarray(0, 100), 'B.class': cartClass });
    const { status, stdout, stderr } = bytelens([command, folder, '--type', 'Cart']);
    expect(status).toBe(2);
    expect(stdout).toContain('constant_pool');
    expect(stderr).toMatch(/^\S*A.class: offset 0x.*\n$/);
  });

  test.each(COMMANDS)('%s exits 2 with an offset for a cut-off file', (command) => {
    for (const input of [shopDll.subarray(0, -1), shopJar.subarray(0, -1), cartClass.subarray(0, -1)]) {
      const { status, stderr } = bytelens([command, '-'], { input });
      expect([status, stderr]).toEqual([2, expect.stringMatching(/^-: offset 0x[\da-f]+/)]);
    }
  });
});

describe('output', () => {
  test('the Classfile line has the absolute path, and a jar entry has the URL that javap gives it', () => {
    expect(bytelens(['disasm', '-v', CART_CLASS]).stdout.split('\n')[0]).toBe(
      `Classfile ${decodeURIComponent(pathToFileURL(CART_CLASS).pathname)}`,
    );
    expect(bytelens(['disasm', '-v', SHOP_JAR, '--type', 'Cart']).stdout).toMatch(
      /^Classfile jar:file:\/\/\/.*\/shop\.jar!\/shop\/Cart\.class\n/,
    );
  });

  test('does not depend on the locale or the time zone', () => {
    const env = { TZ: 'Pacific/Kiritimati', LC_ALL: 'de_DE.UTF-8', LANG: 'tr_TR.UTF-8', FORCE_COLOR: '1' };
    for (const words of [
      ['disasm', '-v', SHOP_JAR],
      ['stats', SHOP_DLL],
    ]) {
      expect(bytelens(words, { env }).stdout).toBe(bytelens(words).stdout);
    }
  });

  test('control characters in names never reach the terminal', () => {
    const name = 'A\u001b[2J\u009b\u202e\u2066\u2028\nForged';
    const java = new ClassBuilder();
    java.thisClass = java.class(name);
    java.fields.push(java.member(0, name, 'I'));
    const dotnet = new ModuleBuilder(name);
    dotnet.add('TypeDef', { TypeName: name });
    const folder = folderWith({
      'a.jar': buildZip({ [`${name}.class`]: java.build(), [name]: 'text' }),
      'b.dll': dotnet.pe(),
    });
    const jar = join(folder, 'a.jar');
    const dll = join(folder, 'b.dll');
    const runs = [
      ...['info', 'list', 'disasm', 'stats', 'resources', 'verify', 'allocs'].map((command) => [command, folder]),
      ['disasm', '--stack', folder],
      ['disasm', '-v', jar],
      ['explain', jar],
      ['explain', dll],
      ['tables', jar, 'pool'],
      ['tables', dll, 'TypeDef'],
      ['list', folder, '--type', 'A'],
    ];
    for (const words of runs.flatMap((words) => [words, [...words, '--json']])) {
      const { stdout, stderr } = bytelens(words);
      expect(stdout + stderr, words.join(' ')).toMatch(/^[^\p{Cc}]+(\n(?!Forged)[^\p{Cc}]*)*$/u);
      const isJavap = words[0] === 'disasm' && !words.includes('--json');
      if (!isJavap) expect(stdout + stderr, words.join(' ')).not.toMatch(/[\p{Bidi_Control}\p{Zl}]/u);
    }
  });

  test('a closed pipe ends the command quietly', async () => {
    const child = spawn(process.execPath, [BYTELENS, 'disasm', '-v', ...Array(400).fill(SHOP_JAR)]);
    let stderr = '';
    child.stderr.on('data', (text) => {
      stderr += text;
    });
    await once(child.stdout, 'data');
    child.stdout.destroy();
    const [status] = await once(child, 'close');
    expect([status, stderr]).toEqual([0, '']);
  });

  test('threads give what one thread gives', () => {
    const classes = Array.from({ length: 400 }, (_, i) => [`p/C${i}.class`, cartClass]);
    const inner = buildZip(Object.fromEntries(classes));
    const outer = buildZip({
      'a.dll': shopDll,
      'lib/inner.jar': inner,
      'Cut.class': cartClass.subarray(0, 99),
      'z.jar': shopJar,
    });
    const folder = folderWith({ 'app.jar': outer, 'Shop.dll': shopDll, 'z/Cart.class': cartClass });
    for (const words of [
      ['disasm', '-v'],
      ['list', '--json'],
      ['stats', '--json'],
    ]) {
      const [single, threaded] = ['1', '3'].map((threads) => bytelens([...words, folder, '--threads', threads]));
      expect([threaded.status, threaded.stderr]).toEqual([2, single.stderr]);
      expect(threaded.stdout === single.stdout, words.join(' ')).toBe(true);
    }
  });
});

test('stored bytecode is still taken after a flag of V8 has changed', () => {
  const spy = `const vm = require('node:vm');
    vm.Script = class extends vm.Script {
      constructor(source, options) {
        super(source, options);
        if (options?.cachedData) require('node:fs').writeSync(2, this.cachedDataRejected ? 'R' : 'T');
        require('node:v8').setFlagsFromString('--no-turbo-escape');
      }
    };`;
  const preload = join(folderWith({ 'spy.cjs': spy }), 'spy.cjs');
  const { stderr } = bytelens(['stats', SHOP_JAR], { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
  expect(stderr).toMatch(/^TT+$/);
});

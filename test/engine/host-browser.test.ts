import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const scripts = readdirSync('dist/browser')
  .filter((name) => name.endsWith('.js'))
  .map((name) => [name, readFileSync(`dist/browser/${name}`, 'utf8')]);

test("the browser's build imports nothing of Node's, and runs a method", () => {
  expect(scripts.filter(([, text]) => /["']node:/.test(text)).map(([name]) => name)).toEqual([]);
  const input = `
    import { load } from './dist/browser/engine.js';
    const bytes = Uint8Array.from(${JSON.stringify([...readFileSync('examples/engine/Lessons.dll')])});
    const { log } = console;
    for (const name of ['Buffer', 'process']) delete globalThis[name];
    log(String(load(bytes).create('Counter', 'sum')));`;
  expect(execFileSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' })).toBe('sum: 0\n');
});

test('only bytelens/engine has the class library', () => {
  const start = readFileSync('corlib/corlib.dll').toString('base64', 0, 60);
  expect(scripts.filter(([, text]) => text.includes(start)).map(([name]) => name)).toEqual(['engine.js']);
  expect(scripts.filter(([, text]) => text.includes('./engine.js'))).toEqual([]);
});

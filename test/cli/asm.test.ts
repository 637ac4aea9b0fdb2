import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bytelens, folderWith } from './cli.ts';

const HELLO = `.assembly Hello {}
.method static int32 Main() {
  .entrypoint
#ifdef LOUD
  ldstr "HELLO"
#else
  ldstr "hello"
#endif
  call void [mscorlib]System.Console::WriteLine(string)
  ldc.i4.3
  ret
}`;

test('a program gets a runtimeconfig.json, but one that is there stays', () => {
  const cwd = folderWith({ 'Hello.il': HELLO, 'out/Mine.runtimeconfig.json': 'mine' });
  expect(bytelens(['asm', 'Hello.il', '--pdb', '--json'], { cwd }).json.files).toEqual([
    'Hello.dll',
    'Hello.pdb',
    'Hello.runtimeconfig.json',
  ]);
  expect(JSON.parse(readFileSync(join(cwd, 'Hello.runtimeconfig.json'), 'utf8')).runtimeOptions.framework.name).toBe(
    'Microsoft.NETCore.App',
  );
  expect(bytelens(['asm', 'Hello.il', '-o', 'out/Mine.dll', '--define', 'LOUD'], { cwd }).status).toBe(0);
  expect(readFileSync(join(cwd, 'out/Mine.runtimeconfig.json'), 'utf8')).toBe('mine');
  expect(bytelens(['run', 'out/Mine.dll'], { cwd })).toMatchObject({ status: 3, stdout: 'HELLO\n' });
});

test('an error shows its line, and neither the output nor the source is touched', () => {
  const cwd = folderWith({ 'a.il': 'nop\n  ldstring "\u001b"', 'a.dll': 'old' });
  const stderr = `a.il:2:3: error: 'ldstring' is not an instruction. Nearest: ldstr.\n  2 |   ldstring "\\u001b"\n    |   ^^^^^^^^\n`;
  for (const command of ['asm', 'run'])
    expect(bytelens([command, 'a.il'], { cwd })).toMatchObject({ status: 2, stdout: '', stderr });
  expect(bytelens(['asm', 'a.il', '-o', './a.il'], { cwd }).stderr).toMatch(/it is the source/);
  expect([readdirSync(cwd), readFileSync(join(cwd, 'a.dll'), 'utf8')]).toEqual([['a.dll', 'a.il'], 'old']);
});

test('run and trace take IL source, whatever its name, and point into it', () => {
  const cwd = folderWith({ 'hello.txt': HELLO, 'sum.il': 'ldc.i4.1\nldc.i4.2\nadd\n' });
  expect(bytelens(['run', 'hello.txt'], { cwd })).toMatchObject({ status: 3, stdout: 'hello\n' });
  expect(bytelens(['trace', 'sum.il'], { cwd }).stdout).toMatch(
    /sum\.il:3 +add\n.* add +\[int32 3\]\n[\s\S]*Result: 3\n$/,
  );
  expect(readdirSync(cwd)).toEqual(['hello.txt', 'sum.il']);
});

import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { folderOpener } from '../dotnet/types/searches.ts';
import { checkTypeFacts } from '../dotnet/types/type-facts.ts';
import { writeUnder } from '../files.ts';
import {
  buildCSharpDriver,
  CORELIB,
  cscArguments,
  driverSource,
  ILASM,
  MONO_LIB,
  run,
  SHARED_FRAMEWORK,
  scratch,
} from './tools.ts';
import { dispatchProgram, layoutProgram } from './type-system-programs.ts';

const SEED = Number(process.env.BYTELENS_SEED ?? 1);
const DRIVER_SOURCE = driverSource('TypeFacts.cs');
const folder = scratch('type-system');
const open = folderOpener([SHARED_FRAMEWORK]);

let driver: string;
beforeAll(() => {
  driver = buildCSharpDriver(DRIVER_SOURCE);
});

function compile(name: string, source: string): string {
  const assembly = join(folder, `${name}.dll`);
  run('dotnet', [
    ...cscArguments(),
    '-t:library',
    '-unsafe',
    '-w:0',
    `-out:${assembly}`,
    writeUnder(folder, `${name}.cs`, source),
  ]);
  return assembly;
}

function agrees({ counts, differences }, least: Record<string, number>): void {
  console.log(counts);
  expect(differences.slice(0, 25), `${differences.length} differences`).toEqual([]);
  for (const kind in least) expect(counts[kind]).toBeGreaterThan(least[kind]);
}

test('the layout of generated types on .NET', () => {
  const assembly = compile('Layouts', layoutProgram(SEED, 1500, true));
  agrees(checkTypeFacts(open(assembly), run('dotnet', [driver, assembly, 'layout'])), { offsets: 1000, size: 500 });
});

test('the layout of generated types on Mono', () => {
  const source = writeUnder(folder, 'MonoLayouts.cs', layoutProgram(SEED, 1000, false));
  run('mcs', ['-t:library', '-w:0', source]);
  run('mcs', ['-w:0', `-out:${join(folder, 'TypeFacts.exe')}`, DRIVER_SOURCE]);
  const assembly = join(folder, 'MonoLayouts.dll');
  const facts = run('mono', [join(folder, 'TypeFacts.exe'), assembly, 'layout']);
  agrees(checkTypeFacts(folderOpener([MONO_LIB])(assembly), facts, 'mono'), { offsets: 700, size: 300 });
});

test("the layout of CoreLib's types, and casts among them", () => {
  const facts = run('dotnet', [driver, CORELIB, 'layout']) + run('dotnet', [driver, CORELIB, 'cast']);
  agrees(checkTypeFacts(open(CORELIB), facts), { offsets: 1500, object: 1000, casts: 1500 });
});

test('casts among arrays, pointers and variant generics', () => {
  const leaves = [
    ...['object', 'string', 'int', 'uint', 'bool', 'byte', 'sbyte', 'char', 'ushort', 'long', 'nint', 'nuint', 'float'],
    ...['DayOfWeek', 'int?', 'Enum', 'ValueType', 'Array', 'IComparable', 'IComparable<string>', 'Delegate', 'Guid'],
    ...['string[]', 'int[]', 'uint[]', 'Action<object>', 'Action<string>', 'System.Collections.IList'],
  ];
  const shapes = [
    '@',
    '@[]',
    '@[,]',
    'IEnumerable<@>',
    'IList<@>',
    'IReadOnlyList<@>',
    'List<@>',
    'Action<@>',
    'Func<@>',
    'IComparer<@>',
    'Comparer<@>',
  ];
  const pointers = [
    'int*',
    'uint*',
    'void*',
    'int*[]',
    'uint*[]',
    'long*[]',
    'delegate*<int>',
    'delegate* unmanaged<int>',
    'delegate* unmanaged[Cdecl]<int>',
  ];
  const types = [...shapes.flatMap((shape) => leaves.map((leaf) => shape.replace('@', leaf))), ...pointers];
  const fields = types.map((type, i) => `static ${type} P${i};`).join('\n');
  const assembly = compile('Casts', `using System; using System.Collections.Generic; unsafe class Probe { ${fields} }`);
  agrees(checkTypeFacts(open(assembly), run('dotnet', [driver, assembly, 'cast'])), { casts: 300 });
});

test('virtual, interface, default and static calls in generated hierarchies', () => {
  const assembly = join(folder, 'Dispatch.dll');
  run(ILASM, ['-quiet', '-dll', `-output=${assembly}`, writeUnder(folder, 'Dispatch.il', dispatchProgram(SEED, 150))]);
  agrees(checkTypeFacts(open(assembly), run('dotnet', [driver, assembly, 'dispatch'])), { call: 4000 });
});

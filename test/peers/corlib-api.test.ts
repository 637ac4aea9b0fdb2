/** Programs are compiled against .NET's reference assemblies, so what we declare must be what those declare. */
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { CORLIB_ASSEMBLY } from '../../scripts/corlib-sources.ts';
import { Resolver } from '../../src/dotnet/types/resolver.ts';
import { dotnetFile } from '../../src/dotnet/types/search.ts';
import { load } from '../../src/engine/index.ts';
import { open } from '../../src/node/index.ts';
import { buildCSharpDriver, cscArguments, driverSource, run } from './tools.ts';

/** Only binary serialisation asks for these, and it is absent. */
const SERIALISATION = /ISerializable|IDeserializationCallback/;

let ours: Set<string>;
let theirs: Set<string>;

beforeAll(() => {
  const driver = buildCSharpDriver(driverSource('PublicApi.cs'));
  const linesOf = (files: string[]) =>
    new Set(
      run('dotnet', [driver, ...files])
        .trimEnd()
        .split('\n'),
    );
  ours = linesOf([CORLIB_ASSEMBLY]);
  theirs = linesOf(cscArguments().flatMap((argument) => (argument.startsWith('-r:') ? [argument.slice(3)] : [])));
});

const rowsOf = (lines: Set<string>, kind: string) =>
  [...lines].map((line) => line.split('\t')).filter((row) => row[1] === kind);

test('every public type and member is in .NET 10, with the same signature and value', () => {
  const bases = new Map(rowsOf(theirs, 'base').map(([type, , base]) => [type, base]));
  const declares = (type: string | undefined, member: string): boolean =>
    type !== undefined &&
    (theirs.has(`${type}\tmember\t${member}`) || (!member.startsWith('.') && declares(bases.get(type), member)));
  const members = rowsOf(ours, 'member');
  expect(members.length).toBeGreaterThan(4000);
  expect(members.filter(([type, , member]) => !declares(type, member)).map((row) => row.join(' '))).toEqual([]);
  expect(
    rowsOf(ours, 'type')
      .map((row) => row.join('\t'))
      .filter((line) => !theirs.has(line)),
  ).toEqual([]);
});

test('a class has the base class that it has in .NET, so that nothing is of a class that we lack', () => {
  const types = new Set(rowsOf(ours, 'type').map(([type]) => type));
  const lacking = rowsOf(theirs, 'base').filter(([type, , base]) => types.has(type) && !types.has(base.split('<')[0]));
  expect(lacking.map((row) => row.join(' '))).toEqual([]);
});

test('a type implements each interface that it does in .NET, if we have both', () => {
  const types = new Set(rowsOf(ours, 'type').map(([type]) => type));
  const bases = new Map(rowsOf(ours, 'base').map(([type, , base]) => [type, base]));
  const has = (type: string | undefined, name: string): boolean =>
    type !== undefined && (ours.has(`${type}\tinterface\t${name}`) || has(bases.get(type), name));
  const wanted = rowsOf(theirs, 'interface').filter(
    ([type, , name]) => types.has(type) && types.has(name.split('<')[0]),
  );
  expect(
    wanted.filter(([type, , name]) => !SERIALISATION.test(name) && !has(type, name)).map((row) => row.join(' ')),
  ).toEqual([]);
});

test('an ambiguous GetMethod names the overload that it names on .NET', () => {
  const driver = buildCSharpDriver(driverSource('Ambiguities.cs'));
  const { types } = new Resolver().open(dotnetFile('corlib.dll', readFileSync(CORLIB_ASSEMBLY)));
  const names = types
    .filter((type) => type.isPublic && type.declaringType === undefined)
    .flatMap(({ fullName, methods }) =>
      methods.filter(({ access }) => access === 'public').map(({ name }) => `${fullName}::${name}`),
    );
  const args = [...new Set(names)];
  const here = new Set<string>();
  const stdout = (text: string) => void here.add(text.trimEnd());
  load(open(driver), { stdout, budgets: { steps: Infinity, milliseconds: Infinity } }).run(args);
  const there = run('dotnet', [driver, ...args])
    .trimEnd()
    .split('\n');

  expect(there.length).toBeGreaterThan(900);
  expect(there.filter((line) => !here.has(line)).join('\n')).toBe('');
});

/** Every reference that Mono.Cecil resolves, we resolve to the same row, and attributes have the same arguments. */
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import type { Argument } from '../../src/dotnet/signatures/attribute-reader.ts';
import { parseTypeName } from '../../src/dotnet/signatures/type-name.ts';
import type { CustomAttribute } from '../../src/dotnet/types/custom-attribute.ts';
import { qualify } from '../../src/dotnet/types/names.ts';
import { folderOpener } from '../dotnet/types/searches.ts';
import { buildCSharpDriver, driverSource, MONO_LIB, nuget, run, SHARED_FRAMEWORK } from './tools.ts';

/** `Test/Resources/assemblies` of Cecil's repository, for those who have it. */
const CECIL_ASSEMBLIES = process.env.BYTELENS_CECIL_ASSEMBLIES ?? '';

let driver: string;
beforeAll(() => {
  const source = driverSource('CecilFacts.cs');
  driver = buildCSharpDriver(source, [nuget('Mono.Cecil', 'lib/netstandard2.0/Mono.Cecil.dll')]);
});

function argumentText({ type, value }: Argument): string {
  if (value === null) return 'null';
  if (type.kind === 'object') return argumentText(value as Argument);
  if (type.kind === 'array') return `[${(value as Argument[]).map(argumentText)}]`;
  if (type.kind === 'string') {
    const encode = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
    return `'${encodeURIComponent(value as string).replace(/[!'()*]/g, encode)}'`;
  }
  if (type.kind === 'type') {
    const name = parseTypeName(value as string);
    return `typeof ${name && qualify(name.namespace, name.names.join('+'))}`;
  }
  const isFloat = type.kind === 'scalar' && type.name.startsWith('float') && !Number.isNaN(value);
  return `${isFloat ? new BigInt64Array(Float64Array.of(value as number).buffer)[0] : value}`;
}

function attributeText({ typeName, arguments: { fixed, named } }: CustomAttribute): string {
  const fieldsFirst = named.toSorted((a, b) => a.target.localeCompare(b.target));
  return `${typeName}(${[...fixed.map(argumentText), ...fieldsFirst.map((one) => `${one.name}=${argumentText(one)}`)]})`;
}

function compare(folders: string[], skip = /^$/) {
  const names = readdirSync(folders[0]).filter((name) => /\.(dll|exe|netmodule|winmd)$/.test(name) && !skip.test(name));
  const paths = names.map((name) => join(folders[0], name));
  const open = folderOpener(folders);
  const counts = { file: 0, reference: 0, attributes: 0 };
  const differences = [];
  let module = open(paths[0]);
  for (const line of run('dotnet', [driver, folders.join(':'), ...paths])
    .trimEnd()
    .split('\n')) {
    const [kind, subject, expected] = line.split('\t');
    counts[kind]++;
    if (kind === 'file') {
      module = open(subject);
      continue;
    }
    const entity = module.lookup(Number(subject));
    const { definition, failure } = kind === 'reference' ? entity.resolution : {};
    const found =
      kind === 'attributes'
        ? entity.attributes.map(attributeText).join(' ')
        : (failure?.message ?? `${basename(definition.module.path)} ${definition.token}`);
    if (found !== expected)
      differences.push({ file: module.path, token: Number(subject).toString(16), expected, found });
  }
  console.log(folders[0], counts);
  expect(differences.slice(0, 20)).toEqual([]);
  return counts;
}

test('the .NET shared framework', () => {
  const counts = compare([SHARED_FRAMEWORK]);
  expect(counts.reference).toBeGreaterThan(50_000);
  expect(counts.attributes).toBeGreaterThan(50_000);
});

test("Mono's class library", () => {
  expect(compare([MONO_LIB, join(MONO_LIB, 'Facades')]).reference).toBeGreaterThan(10_000);
});

test.skipIf(!existsSync(CECIL_ASSEMBLIES))("Cecil's own test assemblies", () => {
  // Cecil follows a cycle of forwarders until its stack overflows.
  expect(compare([CECIL_ASSEMBLIES, MONO_LIB, join(MONO_LIB, 'Facades')], /^TypeForwarderLoop/).file).toBeGreaterThan(
    70,
  );
});

/** A baseline that accepts a call into a library does not accept a new allocation in the user's code behind it. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Baseline } from '../../src/analysis/gate/baseline.ts';
import { allocs, type JudgedMethod } from '../../src/commands/allocs.ts';
import { open } from '../../src/node/index.ts';
import { cscArguments, JDK25, run, SHARED_FRAMEWORK, scratch } from './tools.ts';

const CSHARP = 'test/fixtures/dotnet/allocations/Callbacks.cs';
const JAVA = 'test/fixtures/jvm/allocations/src/patterns/Callbacks.java';

function assembly(isEdited, source = CSHARP, optimise = '-optimize+') {
  const path = join(scratch(`callbacks-dotnet-${isEdited}`), 'Callbacks.dll');
  const symbols = isEdited ? ['-d:EDITED'] : [];
  run('dotnet', [...cscArguments(), optimise, '-t:library', ...symbols, `-out:${path}`, source]);
  return open(path, { refs: [SHARED_FRAMEWORK] });
}

function classes(isEdited) {
  const folder = scratch(`callbacks-jvm-${isEdited}`);
  const source = join(folder, 'Callbacks.java');
  writeFileSync(source, readFileSync(JAVA, 'utf8').replace('EDITED = false', `EDITED = ${isEdited}`));
  run(join(JDK25, 'bin/javac'), ['-d', folder, source]);
  return open(folder, { refs: [join(JDK25, 'lib/modules')] });
}

describe.each([
  [CSHARP, assembly, '| box | int'],
  [JAVA, classes, '| array | int[]'],
])('%s', (source, build, added) => {
  const names = [...readFileSync(source, 'utf8').matchAll(/public static void (\w+)/g)].map(([, name]) => name);
  const fresh = new Map();
  beforeAll(() => {
    const [before, after] = [false, true].map((isEdited) => {
      const inputs = build(isEdited);
      // One at a time, since a finding goes to the first method that reaches it.
      const methods = names.flatMap(
        (name) => [...allocs(inputs, { from: [name], withCauses: true }).methods] as JudgedMethod[],
      );
      inputs.close();
      return new Map(methods.map(({ name, causes }) => [name, causes]));
    });
    for (const name of names) {
      const accepted = new TextEncoder().encode(new Baseline('allocs').rewritten(before.get(name)));
      const keys = Baseline.read(accepted, name, 'allocs').compare(after.get(name)).fresh;
      fresh.set(
        name,
        keys.map(({ key }) => key),
      );
    }
  }, 60_000);

  test.each(names.filter((name) => /^by/i.test(name)))('%s has a new finding', (name) => {
    expect(fresh.get(name)).toContainEqual(expect.stringContaining(added));
  });

  test.each(names.filter((name) => /^not/i.test(name)))('%s has none', (name) => {
    expect(fresh.get(name)).toEqual([]);
  });
});

function registeredClasses(source) {
  const folder = scratch('callbacks-jvm-registered');
  run(join(JDK25, 'bin/javac'), ['-d', folder, source]);
  return open(folder, { refs: [join(JDK25, 'lib/modules')] });
}

describe.each([
  ['Release', CSHARP, (source) => assembly(false, source)],
  ['Debug', CSHARP, (source) => assembly(false, source, '-optimize-')],
  ['Java', JAVA, registeredClasses],
])('%s: callbacks that were registered earlier, or are known only by their type', (_, sibling, build) => {
  const source = sibling.replace('Callbacks', 'Registered');
  const rows = [...readFileSync(source, 'utf8').matchAll(/void (\w+).* \/\/(.*)$/gm)];
  let inputs: ReturnType<typeof open>;
  beforeAll(() => {
    inputs = build(source);
  }, 60_000);

  test.each(rows.map(([, name, marks]) => [name, marks.trim()]))('%s leads to "%s"', (name, marks) => {
    const [{ causes }] = allocs(inputs, { from: [`Registered::${name}`], withCauses: true }).methods as JudgedMethod[];
    const found = causes.flatMap(({ key }) => /\| object \| .*Mark(\w+)$/.exec(key)?.[1] ?? []);
    expect([...new Set(found)].sort().join(' ')).toBe(marks);
  });
});

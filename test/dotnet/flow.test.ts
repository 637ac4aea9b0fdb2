import { describe, expect, test } from 'vitest';
import { InvalidIlError } from '../../src/dotnet/flow/invalid-il.ts';
import { analyseFlow } from '../../src/dotnet/flow/method-flow.ts';
import { readModule } from '../../src/dotnet/types/resolver.ts';
import { TypeSystem } from '../../src/dotnet/types/system/type-system.ts';
import { readFixture } from '../files.ts';

/** With no references at hand, so every framework type is unresolved. */
function methodsOf(file, typeName) {
  const module = readModule(readFixture(`dotnet/${file}`));
  const system = new TypeSystem(module);
  return { system, method: (name) => system.method(module.findType(typeName).methodsNamed(name)[0]) };
}

const opcodes = methodsOf('engine-opcodes/Opcodes.dll', '<Module>');
const semantics = methodsOf('engine-semantics/Release.dll', 'Program');
const stepsOf = (flow) => flow.blocks.flatMap(({ steps }) => steps);

test('gives the stack after each instruction', () => {
  const lines = stepsOf(analyseFlow(semantics.method('Swap'))).map(
    ({ opcode, after }) => `${opcode.mnemonic} ${after}`,
  );
  // biome-ignore format: one statement a row
  expect(lines).toEqual([
    'ldarg.0 [ref T]', 'ldobj [T]', 'stloc.0 []',
    'ldarg.0 [ref T]', 'ldarg.1 [ref T, ref T]', 'ldobj [ref T, T]', 'stobj []',
    'ldarg.1 [ref T]', 'ldloc.0 [ref T, T]', 'stobj []',
    'ret []',
  ]);
});

test('builds the tree of exception regions, and starts each handler with its stack', () => {
  const { blocks } = analyseFlow(opcodes.method('Handlers'));
  const path = (region) => (region.parent ? `${path(region.parent)}/${region.kind}` : '');
  expect(blocks.slice(0, 5).map(({ region, entry }) => `${path(region)} ${entry}`)).toEqual([
    '/try/try/try []',
    '/try/try/fault []',
    '/try/filter [object]',
    '/try/catch [object]',
    '/catch [Exception]',
  ]);
});

test('locates invalid IL', () => {
  const analyse = () => analyseFlow(opcodes.method('Invalid'));
  expect(analyse).toThrow(InvalidIlError);
  expect(analyse).toThrow(/IL_0000: expected .* for add, found \[\]$/);
});

describe('folding', () => {
  const folded = (name, primitive) => {
    const method = semantics.method(name).instantiate([semantics.system.primitive(primitive)]);
    return stepsOf(analyseFlow(method, { fold: true })).filter(({ before }) => before !== undefined);
  };
  const removals = (steps) => new Set(steps.filter(({ form }) => form.family === 'box').map(({ removal }) => removal));

  test('removes the boxes that the runtime always does, and the dead branches', () => {
    const steps = folded('Test', 'float64');
    expect(removals(steps)).toEqual(new Set(['always']));
    expect(steps.map(({ opcode }) => opcode.mnemonic)).not.toContain('ldtoken');
  });

  test('tells apart a box that only the optimiser removes', () => {
    expect(removals(folded('IsNull', 'float64'))).toEqual(new Set(['optimised']));
  });
});

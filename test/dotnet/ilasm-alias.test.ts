import { expect, test } from 'vitest';
import { readModule, tokenText, verifyModule } from '../../src/dotnet/index.ts';
import { fixture } from './fixture-files.ts';

const module = readModule(fixture('by-hand/ByHand.dll'));

test("the rows that ilasm makes for .typedef are shown by the source's names", () => {
  const texts = Array.from(module.tables.TypeSpec, (token) => tokenText(module, token));
  expect(texts.slice(4)).toEqual(['Bytes', 'Console', 'Old', 'Say', 'Table'].map((name) => `.typedef ${name}`));
});

test('they are no error', () => {
  expect(verifyModule(module).errors.filter(({ message }) => message.includes('TypeSpec'))).toEqual([]);
});

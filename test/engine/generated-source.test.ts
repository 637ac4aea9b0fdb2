import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Constants } from '../../src/engine/runtime/generate.ts';
import { fixture, MODES, outputOf } from './machines.ts';

const ENGINE = join(import.meta.dirname, '../../src/engine');
/** A name that the compiler numbers, such as `t3`, `f2_1`, `PL4_0` or `size1`. */
const NUMBERED = /^(?:[A-Za-z]{1,3}|start|size)\d[\d_]*$/;

const wordsOf = (text: string) => text.match(/(?<![\w.])[^\W\d]\w*|(?<=\D\.)[^\W\d]\w*/g) ?? [];

test.each(['fast', 'traced'])("%s code holds only numbered names and the engine's own words", (mode) => {
  const files = ['emit', 'runtime'].flatMap((folder) =>
    readdirSync(join(ENGINE, folder)).map((name) => join(ENGINE, folder, name)),
  );
  const own = new Set(files.flatMap((file) => readFileSync(file, 'utf8').match(/\w+/g)));
  const run = vi.spyOn(Constants.prototype, 'run');
  outputOf(fixture('engine-opcodes/Opcodes.dll'), MODES[mode]);
  const source = run.mock.calls.map(([text]) => text.replace(/\/\/# sourceURL=[\w-]+$/, '')).join('\n');
  run.mockRestore();
  expect(source.length).toBeGreaterThan(10_000);
  const foreign = wordsOf(source).filter(
    (word) => !NUMBERED.test(word) && !own.has(word.replace(/^[gs]et(?=[A-Z])/, '')) && !own.has(word),
  );
  expect([...new Set(foreign)]).toEqual([]);
  expect(source.replace(/"\w+"/g, '')).not.toMatch(/["'\\]|[^\n -~]/);
});

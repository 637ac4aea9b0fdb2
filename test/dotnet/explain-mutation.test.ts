import fc from 'fast-check';
import { test } from 'vitest';
import { fixture } from './fixture-files.ts';
import { exercise } from './mutation.ts';
import { explain } from './tiling.ts';

const VALUES = fc.oneof(fc.constantFrom(0, 1, 0x7f, 0x80, 0xc0, 0xff), fc.nat(0xff));

test.each(['envelope/Envelope.dll', 'envelope/Exports.dll', 'source-lines/Embedded.dll', 'source-lines/Lines.pdb'])(
  'changing fields of %s gives a result or a located error',
  (path) => {
    const original = fixture(path);
    // Each field is as likely as any other, so the long runs of text and padding do not take most of the changes.
    const change = fc.tuple(fc.constantFrom(...explain(original).spans), fc.nat(3), VALUES);
    const property = fc.property(fc.array(change, { minLength: 1, maxLength: 8 }), (changes) => {
      const bytes = original.slice();
      for (const [{ offset, size }, at, value] of changes) bytes[offset + (at % size)] = value;
      exercise(bytes, 50);
    });
    fc.assert(property, { seed: 335, numRuns: 50 });
  },
);

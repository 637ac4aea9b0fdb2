import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ILASM, MONO_LIB, NEWTONSOFT_RELEASES, run } from '../../test/peers/tools.ts';
import { bytelens, race, WORK } from '../measure.ts';
import { faster, type Result } from '../result.ts';

function output(...words: string[]): string {
  const [program, ...args] = bytelens(...words);
  return run(program, args);
}

function listingOf(assembly: string): string {
  output('resources', assembly, '--extract', WORK);
  return output('disasm', '--no-pdb', assembly);
}

function againstIlasm(name: string, text: string): Result {
  const source = join(WORK, 'source.il');
  writeFileSync(source, text);
  const [ours, ilasm] = race(bytelens('asm', source, '-o', 'ours.dll'), [
    ILASM,
    '-dll',
    '-quiet',
    '-nologo',
    '-output=ilasm.dll',
    source,
  ]);
  return faster(`\`asm\` ${name}, ${(text.length / 1e6).toFixed(1)} MB`, ours, 'ilasm', ilasm, 1);
}

export default function* asm(): Generator<Result> {
  const newtonsoft = join(NEWTONSOFT_RELEASES[0], 'lib/net35/Newtonsoft.Json.dll');
  yield againstIlasm('the listing of Newtonsoft.Json 9', listingOf(newtonsoft));
  yield againstIlasm("the listing of Mono's mscorlib", listingOf(join(MONO_LIB, 'mscorlib.dll')));
}

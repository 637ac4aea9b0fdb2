import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ILASM, MONO_LIB, nuget, run } from '../../test/peers/tools.ts';
import { bytelens, race, WORK } from '../measure.ts';
import { faster, type Result } from '../result.ts';

const ASSEMBLIES = {
  'Mono.Cecil': nuget('Mono.Cecil', 'lib/netstandard2.0/Mono.Cecil.dll'),
  "Mono's mscorlib": join(MONO_LIB, 'mscorlib.dll'),
};

function output(...words: string[]): string {
  const [program, ...args] = bytelens(...words);
  return run(program, args);
}

export default function* asm(): Generator<Result> {
  for (const [name, assembly] of Object.entries(ASSEMBLIES)) {
    const source = join(WORK, 'listing.il');
    writeFileSync(source, output('disasm', '--no-pdb', assembly));
    output('resources', assembly, '--extract', WORK);
    const [ours, ilasm] = race(bytelens('asm', source, '-o', 'ours.dll'), [
      ILASM,
      '-dll',
      '-quiet',
      '-nologo',
      '-output=ilasm.dll',
      source,
    ]);
    yield faster(
      `\`asm\` the listing of ${name}, ${(statSync(source).size / 1e6).toFixed(1)} MB`,
      ours,
      'ilasm',
      ilasm,
      1,
    );
  }
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ILASM, MONO_LIB, nuget, run } from '../../test/peers/tools.ts';
import { bytelens, race, WORK } from '../measure.ts';
import { faster, type Result } from '../result.ts';

const GENERATED_METHODS = 45_000;

function output(...words: string[]): string {
  const [program, ...args] = bytelens(...words);
  return run(program, args);
}

function listingOf(assembly: string): string {
  output('resources', assembly, '--extract', WORK);
  return output('disasm', '--no-pdb', assembly);
}

/** As a generator writes it. The time that ilasm takes grows with the square of a class's members. */
function oneLargeClass(): string {
  const method = (i: number): string =>
    `.method public static int32 M${i}(int32 a) {\n ldarg a\n ldc.i4 ${i}\n add\n call int32 C::M${i >> 1}(int32)\n ret\n}\n`;
  const methods = Array.from({ length: GENERATED_METHODS }, (_, i) => method(i));
  return `.assembly extern mscorlib {}\n.assembly A {}\n.class C {\n${methods.join('')}}\n`;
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
  yield againstIlasm('the listing of Mono.Cecil', listingOf(nuget('Mono.Cecil', 'lib/netstandard2.0/Mono.Cecil.dll')));
  yield againstIlasm("the listing of Mono's mscorlib", listingOf(join(MONO_LIB, 'mscorlib.dll')));
  yield againstIlasm('one generated class', oneLargeClass());
}

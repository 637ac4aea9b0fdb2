import { collect, type Define, examples, onePath } from './flags.ts';

export function defineAsm(command: Define): void {
  const help = `${examples('asm Hello.il -o Hello.dll', 'asm Hello.il --pdb', 'asm Tests.il -o out/Tests.dll --define DEBUG')}

A program gets a .runtimeconfig.json beside it, unless there is one, so that dotnet runs it.
To run IL with no .NET, give the source to run or trace.`;
  command('asm', 'assemble ILAsm text into a .NET assembly', help)
    .argument('<file>', 'IL source, or - for standard input', onePath)
    .option('-o, --output <path>', 'the file to write, or - for standard output (default: FILE.dll beside the source)')
    .option('--pdb', 'also write a Portable PDB, which points into the source or where its .line directives say')
    .option('--define <name>', 'make #ifdef hold for this name (repeatable)', collect);
}

import { collect, collectPaths, type Define, examples, INPUTS } from './flags.ts';

export function defineEdit(command: Define): void {
  const help = `${examples(
    'edit app.jar -o small.jar --strip-debug',
    'edit Game.dll -o lib/Game.dll --publicize',
    'edit guava.jar -o shaded.jar --rename com.google.common=shop.guava',
    'edit classes/ -o classes/ --rename shop.Cart=shop.Basket',
  )}

The output is written whole or not at all. An input is overwritten only when -o names it.`;
  command('edit', 'write a changed copy of a file, a folder or a container', help)
    .argument('<inputs...>', INPUTS, collectPaths)
    .requiredOption(
      '-o, --output <path>',
      'the file to write; for a folder or several inputs, the folder; - for standard output',
    )
    .option('--strip-debug', 'remove line numbers, the names of locals and of source files, and links to PDBs')
    .option('--publicize', 'make types and members public, where that does not change what the code does')
    .option('--rename <old=new>', 'JVM: rename a class or a package everywhere that it is named (repeatable)', collect);
}

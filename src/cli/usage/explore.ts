import { type Command, InvalidArgumentError } from 'commander';
import type { ExploreOptions } from '../explore.ts';
import { collectPaths, examples, INPUTS } from './flags.ts';

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 0xffff) throw new InvalidArgumentError('Give a port from 0 to 65535.');
  return Number(text);
}

export function defineExplore(program: Command): void {
  program
    .command('explore')
    .description('browse code, bytes and tables, and step through CIL, in a page')
    .argument('[inputs...]', INPUTS, collectPaths)
    .option('--port <number>', 'the port on 127.0.0.1 (default: any that is free)', portNumber)
    .option('--no-open', 'only print the address, and start no browser')
    .option(
      '--ref <path>',
      'also serve this file, folder or container, to find references in (repeatable)',
      collectPaths,
    )
    .option('--search', "also serve what other commands would find: the inputs' PDBs, and the libraries that they use")
    .option('--json', 'print the address as one JSON document')
    .addHelpText(
      'after',
      `${examples('explore', 'explore app.jar', 'explore App.dll --search', 'explore bin/Release/net10.0', 'explore App.dll App.pdb --ref libs --port 8080 --no-open')}

Without --search only what is named is served: not the files beside an input, nor an installed .NET or JDK.`,
    )
    .action(async (inputs: string[], options: ExploreOptions) =>
      (await import('../explore.ts')).explore(inputs, options),
    );
}

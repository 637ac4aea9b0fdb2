import { type Command, InvalidArgumentError, Option } from 'commander';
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
    .addOption(new Option('--beside', 'also serve the libraries that lie beside an input').conflicts('search'))
    .option('--no-search', 'serve only what is named: no PDB that is found, and no installed .NET or JDK')
    .option('--json', 'print the address as one JSON document')
    .addHelpText(
      'after',
      `${examples('explore', 'explore app.jar', 'explore App.dll --beside', 'explore bin/Release/net10.0', 'explore App.dll --ref libs --port 8080 --no-open')}

It serves what is named, the PDB of each assembly, and the libraries that they need of an installed .NET or JDK.`,
    )
    .action(async (inputs: string[], options: ExploreOptions) =>
      (await import('../explore.ts')).explore(inputs, options),
    );
}

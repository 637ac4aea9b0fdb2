import { type Command, InvalidArgumentError, Option } from 'commander';
import type { GuestOptions } from '../../reports/guest/options.ts';
import { collect, collectPaths, examples, onePath, wholeNumber } from './flags.ts';

const STATUSES = `Exit status: the program's own; 134 an unhandled exception or a stack overflow; 124 a budget ended the run;
125 the program needs something that the engine lacks; 2 wrong usage, or a file that cannot be run.`;

function positive(text: string): number {
  const value = Number(text.replace(/[_,](?=\d{3}(\D|$))/g, ''));
  if (!(value > 0)) throw new InvalidArgumentError('Give a number above 0, with no unit.');
  return value;
}

function range(text: string): [number, number] {
  const [, first, dash, last] = /^(\d*)(?:(-|\.\.|:)(\d*))?$/.exec(text) ?? [];
  const bounds = [Number(first), dash === undefined ? Number(first) : last ? Number(last) : Number.POSITIVE_INFINITY];
  if (!/\d/.test(text) || !(bounds[0] <= bounds[1]))
    throw new InvalidArgumentError('Give a range of steps: 100-200, 100- or -200.');
  return [bounds[0], bounds[1]];
}

function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError('Only one method can be run.');
  return value;
}

export function defineRunning(program: Command, start: (options: GuestOptions) => Promise<void>): void {
  function command(name: GuestOptions['command'], summary: string, json: string, help: string): Command {
    const subcommand = program.command(name).description(summary).usage('<file> [options] [-- args...]');
    return subcommand
      .argument('<file>', 'an assembly, a single-file application, a folder with one program, or IL source', onePath)
      .argument('[args...]', "the program's arguments, or the method's")
      .option('--method <name>', "run this method and print its result: Add, Cart::Total, 'Parse<long>(string)'", once)
      .option('--allocs', 'count the objects and bytes that are allocated, by site and type')
      .option('--timeout <seconds>', 'end the run after this long', positive)
      .option(
        '--max-steps <number>',
        "end the run after this many instructions, the class library's included",
        positive,
      )
      .option('--max-memory <MB>', 'end the run when this much is alive at once', positive, 2048)
      .option('--seed <number>', 'make random numbers repeatable', wholeNumber)
      .option('--ref <path>', 'also look for references in this file, folder or container (repeatable)', collectPaths)
      .option('--json', json)
      .addHelpText('after', `${help}\n\n${STATUSES}`)
      .action((file: string, args: string[]) =>
        start({ ...subcommand.opts<GuestOptions>(), command: name, file, args }),
      );
  }

  command(
    'run',
    'run a .NET program or one of its methods, with no .NET',
    'print one JSON document with the outcome, the result and the output',
    examples(
      'run App.dll -- one two',
      'run Maths.dll --method Primes::Count -- 1000',
      'run App.dll --allocs --timeout 5',
      'run App.dll --check',
    ),
  ).addOption(
    new Option(
      '--check',
      'run nothing: list what the program can reach and the engine lacks, and exit 1 if there is any',
    ).conflicts('allocs'),
  );
  command(
    'trace',
    'run a .NET program, showing each instruction and the stack',
    'print one line of JSON for each step',
    examples(
      'trace App.dll',
      'trace Maths.dll --method Gcd -- 12 18',
      "trace App.dll --only 'Cart::*' --steps 100-200",
    ),
  )
    .option('--only <glob>', 'show only these methods, and step over all others (repeatable)', collect)
    .option('--steps <range>', 'show only these steps, and end the run after them: 100-200', range)
    .option('--library', 'step into the class library too');
}

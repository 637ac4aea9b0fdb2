import { Command } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import type { GuestOptions } from '../reports/guest/options.ts';
import { type Options, optionsOf, type ReportName } from '../reports/report.ts';
import { outputStream } from './standard-streams.ts';
import { defineAllocs } from './usage/allocs.ts';
import { defineAsm } from './usage/asm.ts';
import { defineDiff } from './usage/diff.ts';
import { defineEdit } from './usage/edit.ts';
import { defineExplore } from './usage/explore.ts';
import { collectPaths, examples, wholeNumber } from './usage/flags.ts';
import { defineMcp } from './usage/mcp.ts';
import { defineReading } from './usage/reading.ts';
import { defineReferences } from './usage/references.ts';
import { defineRunning } from './usage/running.ts';
import { defineVerify } from './usage/verify.ts';

const THREADED: readonly ReportName[] = ['list', 'disasm', 'stats', 'verify'];

export function createProgram(start: (options: Options | GuestOptions) => Promise<void>): Command {
  const program = new Command('bytelens')
    .description(
      'Reads, checks and changes .NET assemblies and JVM class files, and runs CIL. Needs no .NET and no JDK.',
    )
    .usage('[command] <inputs...> [options]')
    .version(packageJson.version)
    .exitOverride()
    .configureOutput({ writeOut: (text) => outputStream().write(text) })
    .configureHelp({ subcommandTerm: (subcommand) => subcommand.name() })
    .addHelpText(
      'after',
      `${examples('app.jar', 'list Shop.dll --type Cart', 'disasm Shop.dll --method Cart::Total', 'explore bin/', 'help allocs', 'help unbox.any')}

Exit status: 0 done; 1 a check found something; 2 wrong usage, or input that is unreadable or damaged.`,
    );

  function command(name: ReportName, summary: string, help: string): Command {
    const subcommand = program
      .command(name, { isDefault: name === 'info' })
      .description(summary)
      .addHelpText('after', help);
    subcommand.option('--json', 'print one JSON document');
    if (name !== 'asm') {
      subcommand
        .option(
          '--ref <path>',
          'also look for references in this file, folder or class path (repeatable)',
          collectPaths,
        )
        .option('--release <number>', 'read multi-release jars as this Java release would', wholeNumber);
    }
    if (THREADED.includes(name))
      subcommand.option(
        '--threads <number>',
        'how many threads to use (default: by the size of the input)',
        wholeNumber,
      );
    return subcommand.action(() => {
      const [first, second] = subcommand.processedArgs;
      const inputs = name === 'diff' ? [first, second] : [first].flat();
      return start(optionsOf(name, inputs, { ...subcommand.opts(), table: second }));
    });
  }

  program.commandsGroup('Read:');
  defineReading(command);
  program.commandsGroup('Search:');
  defineReferences(command);
  program.commandsGroup('Check:');
  defineVerify(command);
  defineAllocs(command);
  defineDiff(command);
  program.commandsGroup('Write:');
  defineAsm(command);
  defineEdit(command);
  program.commandsGroup('Run:');
  defineRunning(program, start);
  program.commandsGroup('Serve:');
  defineExplore(program);
  defineMcp(program);
  program.commandsGroup('Learn:').helpCommand('help [command]', "a command's options, or what an instruction does");
  return program;
}

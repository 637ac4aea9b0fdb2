import { Command } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import type { GuestOptions } from '../reports/guest/options.ts';
import { type Options, optionsOf, type ReportName } from '../reports/report.ts';
import { defineAllocs } from './usage/allocs.ts';
import { defineAsm } from './usage/asm.ts';
import { defineDiff } from './usage/diff.ts';
import { defineEdit } from './usage/edit.ts';
import { defineExplore } from './usage/explore.ts';
import { collect, examples, wholeNumber } from './usage/flags.ts';
import { defineMcp } from './usage/mcp.ts';
import { defineReading } from './usage/reading.ts';
import { defineReferences } from './usage/references.ts';
import { defineRunning } from './usage/running.ts';
import { defineVerify } from './usage/verify.ts';

export function createProgram(start: (options: Options | GuestOptions) => Promise<void>): Command {
  const program = new Command('bytelens')
    .description('Shows what is in .NET assemblies and JVM class files. Needs no .NET and no JDK.')
    .usage('[command] <inputs...> [options]')
    .version(packageJson.version)
    .exitOverride()
    .addHelpText(
      'after',
      `${examples('app.jar', 'list Shop.dll --type Cart', 'disasm Shop.dll --method Cart::Total', 'disasm -v Cart.class')}

Exit status: 0 done; 1 a check found something; 2 wrong usage, or input that is unreadable or damaged.`,
    );

  function command(name: ReportName, summary: string, help: string): Command {
    const subcommand = program
      .command(name, { isDefault: name === 'info' })
      .description(summary)
      .addHelpText('after', help);
    return subcommand
      .option('--json', 'print one JSON document')
      .option('--ref <path>', 'also look for references in this file, folder or container (repeatable)', collect)
      .option('--release <number>', 'read multi-release jars as this Java release would', wholeNumber)
      .option('--threads <number>', 'how many threads to use (default: by the size of the input)', wholeNumber)
      .action(() => {
        const [first, second] = subcommand.processedArgs;
        const inputs = name === 'diff' ? [first, second] : [first].flat();
        return start(optionsOf(name, inputs, { ...subcommand.opts(), table: second }));
      });
  }

  defineReading(command);
  defineVerify(command);
  defineAllocs(command);
  defineReferences(command);
  defineAsm(command);
  defineEdit(command);
  defineDiff(command);
  defineRunning(program, start);
  defineExplore(program);
  defineMcp(program);
  return program;
}

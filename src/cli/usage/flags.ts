/** What the commands' flags and help have in common. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { expandPaths, expandWildcards } from '../../node/wildcards.ts';
import type { ReportName } from '../../reports/report.ts';

/** Adds a command with the flags that all have. Its first argument becomes `inputs`, and its flags are passed by name. */
export type Define = (name: ReportName, summary: string, help: string) => Command;

export const INPUTS = 'files, folders, containers, app.jar!/entry, or - for standard input';

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function collectPaths(typed: string, earlier: string[] = []): string[] {
  for (const path of expandPaths(typed)) earlier.push(path);
  return earlier;
}

export function onePath(typed: string): string {
  const [path, second] = expandWildcards(typed);
  if (second !== undefined) throw new InvalidArgumentError(`It matches ${path} and ${second}. Name one.`);
  return path;
}

export function wholeNumber(text: string): number {
  if (!/^(0x[\da-f]+|#?\d+)$/i.test(text)) throw new InvalidArgumentError('Give a whole number, such as 420 or 0x1a4.');
  return Number(text.replace('#', ''));
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  bytelens ${line}`).join('\n')}`;
}

export function withSelectors(command: Command): Command {
  return command
    .option('--type <glob>', 'only these types: Cart, com.acme.*, List<T>, Map$Entry (repeatable)', collect)
    .option('--method <glob>', "only these methods: Add, Cart::Add, 'Cache<int>::Get(string)' (repeatable)", collect);
}

/** The flags of a command that is a check. */
export function withGate(command: Command): Command {
  return command
    .option('--baseline <file>', 'check, and fail only for what this file does not accept')
    .addOption(
      new Option('--write-baseline <file>', 'write a file that accepts all that a check finds now').conflicts([
        'baseline',
        'check',
        'msbuild',
      ]),
    )
    .addOption(
      new Option('--msbuild', 'check, and print only errors, as FILE(LINE,COLUMN): error BL1001: …').conflicts('json'),
    )
    .option('--sarif <file>', 'also write the findings as SARIF 2.1.0, for code scanning')
    .option('--source-root <folder>', 'where the sources are (default: the Git work tree, or the current folder)');
}

import { existsSync } from 'node:fs';
import { type Command, CommanderError } from 'commander';
import { nearest } from '../binary/nearest.ts';
import { escapeControls } from '../binary/text.ts';
import type { GuestOptions } from '../reports/guest/options.ts';
import { InputError, isInputFault } from '../workspace/input-error.ts';
import { createProgram } from './program.ts';
import { run } from './run.ts';
import { ClosedPipe, Terminal } from './terminal.ts';

const FAILED = 2;
const terminal = new Terminal();

/** A first word that is neither a command nor a file would otherwise be reported as a missing input of `info`. */
function checkFirstWord(program: Command, word: string): void {
  const commands = ['help', ...program.commands.map((command) => command.name())];
  if (!/^[a-z]+$/i.test(word) || commands.includes(word) || existsSync(word)) return;
  throw new InputError(`${word} is neither a command nor a file.${nearest(word, commands)}`);
}

/** `--json stats app.jar` would otherwise run `info` on a file named `stats`. */
function withCommandFirst(program: Command, words: readonly string[]): readonly string[] {
  const at = words.findIndex((word) => !word.startsWith('-') || word === '-' || word === '--');
  const command = at > 0 ? program.commands.find((each) => each.name() === words[at]) : undefined;
  const isValue = command?.options.some((option) => option.required && option.long === words[at - 1]);
  return command === undefined || isValue ? words : [words[at], ...words.toSpliced(at, 1)];
}

function statusAfter(error: unknown): number {
  if (error instanceof ClosedPipe) return 0;
  // Commander has printed its message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : FAILED;
  terminal.diagnose(
    isInputFault(error) ? error.message : `bytelens failed, which is a bug: ${escapeControls(String(error))}`,
  );
  if (process.env.BYTELENS_DEBUG) console.error(error);
  return FAILED;
}

/** A command that was written for a Unix shell fails on Windows for reasons that its message cannot show. */
function adviseOnQuotes(words: readonly string[]): void {
  if (words.some((word) => word.startsWith("'")))
    terminal.diagnose('Note: cmd.exe, which also runs npm scripts, passes single quotes on. Use double quotes.');
  if (words.some((word) => /^[^"]*[^"\s]"( |$)/.test(word)))
    terminal.diagnose('Note: a backslash just before a closing quote escapes that quote. Leave the backslash out.');
}

async function runGuest(options: GuestOptions): Promise<number> {
  return (await import('./guest.ts')).runOnTerminal(options, terminal);
}

async function main(words: readonly string[]): Promise<void> {
  const program = createProgram(async (options) => {
    process.exitCode = await ('inputs' in options ? run(options, terminal) : runGuest(options));
  });
  if (words.length === 0) program.help({ error: true });
  checkFirstWord(program, words[0]);
  await program.parseAsync(withCommandFirst(program, words), { from: 'user' });
}

const typed = process.argv.slice(2);
main(typed)
  .catch((error: unknown) => {
    process.exitCode = statusAfter(error);
  })
  .finally(() => {
    terminal.progress.erase();
    if (process.exitCode === FAILED && process.platform === 'win32') adviseOnQuotes(typed);
  });

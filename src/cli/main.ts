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
function checkFirstWord(commands: readonly string[], word: string): void {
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

async function runGuest(options: GuestOptions): Promise<number> {
  return (await import('./guest.ts')).runOnTerminal(options, terminal);
}

async function main(words: readonly string[]): Promise<void> {
  const program = createProgram(async (options) => {
    process.exitCode = await ('inputs' in options ? run(options, terminal) : runGuest(options));
  });
  if (words.length === 0) program.help({ error: true });
  const commands = ['help', ...program.commands.map((command) => command.name())];
  const [first, topic = 'help'] = words;
  checkFirstWord(commands, first);
  if (first === 'help' && !commands.includes(topic) && !topic.startsWith('-'))
    return terminal.write((await import('./opcode-help.ts')).opcodeHelp(topic, commands));
  await program.parseAsync(withCommandFirst(program, words), { from: 'user' });
}

const typed = process.argv.slice(2);
main(typed)
  .catch((error: unknown) => {
    process.exitCode = statusAfter(error);
  })
  .finally(async () => {
    terminal.progress.erase();
    if (process.exitCode !== FAILED) return;
    for (const note of (await import('./advice.ts')).adviceOn(typed)) terminal.diagnose(`Note: ${note}`);
  });

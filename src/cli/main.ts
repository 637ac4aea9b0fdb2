import { existsSync } from 'node:fs';
import { CommanderError } from 'commander';
import { nearest } from '../binary/nearest.ts';
import { escapeControls } from '../binary/text.ts';
import type { GuestOptions } from '../reports/guest/options.ts';
import { InputError, isInputFault } from '../workspace/input-error.ts';
import { createProgram } from './program.ts';
import { run } from './run.ts';
import { ClosedPipe, Terminal } from './terminal.ts';

const FAILED = 2;
/** By command: the tools that do its job elsewhere, and other words for it. */
const OTHER_NAMES: Readonly<Record<string, RegExp>> = {
  disasm: /^(javap|ildasm|monodis|dump|decompile|il)$/,
  asm: /^ilasm$/,
  deps: /^jdeps$/,
  verify: /^((il|pe)verify|check|validate)$/,
  diff: /^(apicompat|japicmp|compare)$/,
  find: /^(grep|search)$/,
  '--version': /^version$/,
};
const terminal = new Terminal();

/** A first word that is neither a command nor a file would otherwise be reported as a missing input of `info`. */
function checkFirstWord(word: string): void {
  if (!/^[a-z]+$/i.test(word) || commands.includes(word) || existsSync(word)) return;
  const meant = Object.keys(OTHER_NAMES).find((command) => OTHER_NAMES[command].test(word));
  const advice = meant === undefined ? nearest(word, commands) : ` Use bytelens ${meant}.`;
  throw new InputError(`${word} is neither a command nor a file.${advice}`);
}

/** `--json stats app.jar` would otherwise run `info` on a file named `stats`. */
function withCommandFirst(words: readonly string[]): readonly string[] {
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

const program = createProgram(async (options) => {
  process.exitCode = await ('inputs' in options ? run(options, terminal) : runGuest(options));
});
const commands = ['help', ...program.commands.map((command) => command.name())];

async function start(words: readonly string[]): Promise<void> {
  if (words.length === 0) program.help({ error: true });
  const [first, topic = 'help'] = words;
  checkFirstWord(first);
  if (first === 'help' && !commands.includes(topic) && !topic.startsWith('-'))
    return terminal.write((await import('./opcode-help.ts')).opcodeHelp(topic, commands));
  await program.parseAsync(words, { from: 'user' });
}

async function main(words: readonly string[]): Promise<void> {
  let refusal: string | undefined;
  try {
    await start(words);
  } catch (error) {
    if (error instanceof CommanderError && error.code === 'commander.unknownOption') refusal = error.message;
    process.exitCode = statusAfter(error);
  }
  terminal.progress.erase();
  if (process.exitCode !== FAILED) return;
  const { adviceOn } = await import('./advice.ts');
  for (const note of adviceOn(words, commands, refusal)) terminal.diagnose(`Note: ${escapeControls(note)}`);
}

main(withCommandFirst(process.argv.slice(2)));

/** Notes after a failure, for habits from other tools and shells that its message cannot show. */
import { existsSync } from 'node:fs';
import { installedJdk } from '../node/installed.ts';
import { JDK_PACKAGE } from '../workspace/class-finder.ts';
import { opcodeParagraphs } from './opcode-help.ts';

const CLASS_PATH_FLAG = /^(-cp|--?class-?path)(=|$)/;
/** `Cart` or `java.util.List`, and not `App.DLL`. */
const TYPE_NAME = /^(\w+\.)*[A-Z]\w*[a-z]\w*$/;
/** Those whose arguments are all inputs. */
const TAKES_TYPES = ['info', 'list', 'disasm', 'stats', 'verify', 'allocs'];

/** A command that was written for a Unix shell fails on Windows. */
function* onQuotes(words: readonly string[]): Generator<string> {
  if (words.some((word) => word.startsWith("'")))
    yield 'cmd.exe, which also runs npm scripts, passes single quotes on. Use double quotes.';
  if (words.some((word) => /^[^"]*[^"\s]"( |$)/.test(word)))
    yield 'a backslash just before a closing quote escapes that quote. Leave the backslash out.';
}

/** `javap` takes the name of a class, where these commands take files. */
function* onTypeName([command, ...rest]: readonly string[]): Generator<string> {
  const isValue = (at: number): boolean => /^--(?!verbose|stack|json|public)/.test(rest[at - 1] ?? '');
  const name = rest.find((word, at) => TYPE_NAME.test(word) && !isValue(at) && !existsSync(word));
  if (name === undefined || !TAKES_TYPES.includes(command)) return;
  const [jdk] = JDK_PACKAGE.test(name.replaceAll('.', '/')) ? installedJdk() : [];
  const file = jdk === undefined ? 'FILE' : jdk.includes(' ') ? `"${jdk}"` : jdk;
  yield `a type is picked from the file or folder that has it: bytelens ${command} ${file} --type ${name}`;
}

export function* adviceOn(words: readonly string[]): Generator<string> {
  if (process.platform === 'win32') yield* onQuotes(words);
  // What follows `--` belongs to a program that is run, and so may the failure.
  if (!words.includes('--') && words.some((word) => CLASS_PATH_FLAG.test(word)))
    yield 'libraries follow --ref, which also takes a class path.';
  yield* onTypeName(words);
  const [only, ...more] = words[0] === 'explain' ? words.slice(1) : words;
  if (only !== undefined && more.length === 0 && !existsSync(only) && opcodeParagraphs(only).length > 0)
    yield `for what the instruction does: bytelens help ${only}`;
}

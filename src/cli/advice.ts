/** Notes after a failure, for habits from other tools and shells that its message cannot show. */

import { existsSync, statSync } from 'node:fs';
import { installedDotnet, installedJdk } from '../node/installed.ts';
import { JDK_PACKAGE } from '../workspace/class-finder.ts';
import { opcodeParagraphs } from './opcode-help.ts';
import { shellWord } from './shell-word.ts';

const CLASS_PATH_FLAG = /^(-cp|--?class-?path|--module-path)(=|$)/;
/** `Cart`, `java.util.Map$Entry` or `java/util/List`, and not `App.DLL`. */
const TYPE_NAME = /^(\w+[./$+])*[A-Z]\w*[a-z]\w*(`\d)?$/;
const CODE_EXTENSIONS = ['.class', '.dll', '.jar', '.exe'];
/** Those whose arguments are all inputs. */
const TAKES_TYPES = ['info', 'list', 'disasm', 'stats', 'verify', 'allocs'];

/** The flags of javap and ildasm, which also takes them after a slash and in any case, and what does their job here. */
const FOREIGN_FLAGS: readonly (readonly [flag: RegExp, note: string])[] = [
  [/^-(l|s|constants|sysinfo)$/, "bytelens disasm -v shows all that javap's -l, -s, -constants and -sysinfo do."],
  [/^-[cpv]+$/, "for javap's text, use bytelens disasm, which takes -c, -p and -v."],
  [
    /^(--?|\/)(private|protected|public|package|pubonly)$/i,
    'private members are always shown, unless by bytelens list --public.',
  ],
  [/^(--?|\/)(o|out|output|text)([=:]|$)/i, 'text goes to standard output. To save it, add > FILE.'],
  [
    /^(--?|\/)(t|m|class|item|member|name)([=:]|$)/i,
    'types and methods are picked with --type NAME and --method TYPE::NAME.',
  ],
  [
    /^(--?|\/)(bytes|tokens|headers|metadata)([=:]|$)/i,
    'bytelens explain shows the bytes and headers, and bytelens tables the tokens.',
  ],
  [/^-(verbose|version|help|json|stack|type|method)$/, 'a long option starts with two dashes.'],
];

/** A command that was written for a Unix shell fails on Windows. */
function* onQuotes(words: readonly string[]): Generator<string> {
  if (words.some((word) => word.startsWith("'")))
    yield 'cmd.exe, which also runs npm scripts, passes single quotes on. Use double quotes.';
  if (words.some((word) => /^[^"]*[^"\s]"( |$)/.test(word)))
    yield 'a backslash just before a closing quote escapes that quote. Leave the backslash out.';
}

function onFlags(flags: readonly string[]): string | undefined {
  return FOREIGN_FLAGS.find(([flag]) => flags.some((word) => flag.test(word)))?.[1];
}

/** A path that leads nowhere, but for its extension or its `!/`. */
function onPath(path: string): string | undefined {
  const extension = CODE_EXTENSIONS.find((each) => existsSync(path + each));
  if (extension !== undefined) return `there is ${path}${extension}.`;
  const [, container, entry] = /^(.+?\.(?:jar|war|ear|zip|jmod|nupkg))(?:[/\\]|!(?![/\\]))(.+)$/i.exec(path) ?? [];
  if (container === undefined || !existsSync(container) || !statSync(container).isFile()) return undefined;
  return `an entry of a container follows !/, as in ${shellWord(`${container}!/${entry}`)}`;
}

function installedWith(typeName: string): string | undefined {
  if (typeName.startsWith('System.')) return installedDotnet()[0];
  return JDK_PACKAGE.test(typeName.replaceAll('.', '/')) ? installedJdk()[0] : undefined;
}

/** `javap` takes the name of a class, where these commands take files. */
function onName(command: string, name: string): string | undefined {
  const flag = name.includes('::') ? 'method' : TYPE_NAME.test(name) ? 'type' : undefined;
  if (flag === undefined || !TAKES_TYPES.includes(command)) return undefined;
  const library = installedWith(name);
  // A path in a folder is likelier than a class that is spelled with slashes.
  if (library === undefined && name.includes('/')) return undefined;
  const example = `bytelens ${command} ${shellWord(library ?? 'FILE')} --${flag} ${shellWord(name)}`;
  return `a ${flag} is picked from the file or folder that has it: ${example}`;
}

function onMissingInputs(command: string, rest: readonly string[]): string | undefined {
  const isValue = (at: number): boolean => /^(-o$|--(?!verbose|stack|json|public|brief))/.test(rest[at - 1] ?? '');
  const missing = rest.filter((word, at) => !word.startsWith('-') && !isValue(at) && !existsSync(word));
  const [only] = rest;
  if (rest.length === 1 && missing.length === 1 && opcodeParagraphs(only).length > 0)
    return `for what the instruction does: bytelens help ${only}`;
  return onFlags(missing) ?? missing.map((word) => onPath(word) ?? onName(command, word)).find(Boolean);
}

/** `refusal` is Commander's message. Of `-constants`, where `-c` is a flag, it names only `-onstants`. */
function onUnknownOption(command: string, rest: readonly string[], refusal: string): string | undefined {
  const named = /'-(.*)'$/.exec(refusal)?.[1];
  // It has suggested another.
  if (named === undefined) return undefined;
  const flags = TAKES_TYPES.includes(command) ? rest.filter((word) => word[0] === '-' && word.endsWith(named)) : [];
  return onFlags(flags) ?? `bytelens help ${command} lists the options.`;
}

/** `commands` are the names of all. `refusal` is the message about an unknown option, if that was the failure. */
export function* adviceOn(typed: readonly string[], commands: readonly string[], refusal?: string): Generator<string> {
  if (process.platform === 'win32') yield* onQuotes(typed);
  const [command, ...rest] = commands.includes(typed[0]) ? typed : ['info', ...typed];
  // The arguments of a program that is run are its own, and so may the failure be.
  if (refusal === undefined && (command === 'run' || command === 'trace')) return;
  const hasClassPath = rest.some((word) => CLASS_PATH_FLAG.test(word));
  if (hasClassPath) yield 'libraries follow --ref, which also takes a class path.';
  const note =
    refusal === undefined || hasClassPath ? onMissingInputs(command, rest) : onUnknownOption(command, rest, refusal);
  if (note !== undefined) yield note;
}

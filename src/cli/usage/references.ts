import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { FIND_KINDS, type Grain, USE_KINDS } from '../../analysis/references/results.ts';
import { TYPED_INSIDE } from '../../workspace/container.ts';
import { InputError } from '../../workspace/input-error.ts';
import { shellWord } from '../shell-word.ts';
import { collect, collectPaths, type Define, examples, INPUTS, wholeNumber, withSelectors } from './flags.ts';

type Synonyms = Readonly<Record<string, readonly string[]>>;

const GRAINS: Readonly<Record<string, Grain>> = {
  library: 'library',
  assembly: 'library',
  jar: 'library',
  module: 'library',
  package: 'package',
  namespace: 'package',
  type: 'type',
  class: 'type',
};

/** Reads a list with commas. A plural is taken too. */
function kindsOf(kinds: readonly string[], synonyms: Synonyms): (text: string, earlier?: string[]) => string[] {
  function meaning(word: string): readonly string[] {
    const known = [word, word.replace(/s$/, ''), `${word}s`].find(
      (one) => kinds.includes(one) || Object.hasOwn(synonyms, one),
    );
    if (known !== undefined) return synonyms[known] ?? [known];
    throw new InvalidArgumentError(`Give any of ${[...kinds, ...Object.keys(synonyms)].join(', ')}.`);
  }
  return (text, earlier = []) => [...earlier, ...text.split(',').flatMap((word) => meaning(word.trim()))];
}

function grainOf(text: string): Grain {
  if (Object.hasOwn(GRAINS, text)) return GRAINS[text];
  throw new InvalidArgumentError(`Give one of ${Object.keys(GRAINS).join(', ')}.`);
}

function depthOf(text: string): number {
  const depth = text === 'all' ? Number.MAX_SAFE_INTEGER : wholeNumber(text);
  if (depth < 1) throw new InvalidArgumentError('Give a number from 1, or all.');
  return depth;
}

function isInput(path: string): boolean {
  return path === '-' || existsSync(path) || existsSync(path.split(TYPED_INSIDE)[0]);
}

function takePattern(command: Command): void {
  const pattern: string = command.processedArgs.shift();
  const inputs: string[] = command.processedArgs[0];
  const stray = inputs.find((path) => !isInput(path));
  if (inputs.length === 0) {
    throw new InputError(
      `find takes a pattern, then the inputs: bytelens find ${isInput(pattern) ? `PATTERN ${pattern}` : `${shellWord(pattern)} INPUT`}`,
    );
  }
  if (stray !== undefined && isInput(pattern)) {
    const files = [pattern, ...inputs.filter(isInput)].map(shellWord).join(' ');
    throw new InputError(`The pattern comes first, then the inputs: bytelens find ${shellWord(stray)} ${files}`);
  }
  command.setOptionValue('pattern', pattern);
}

/** `refs app.jar Cart::total` would otherwise be told only that there is no such file. */
function checkSubject(command: Command): void {
  const { type, method, field } = command.opts();
  const inputs: string[] = command.processedArgs[0];
  const stray = inputs.find((path) => !isInput(path));
  if (type || method || field || stray === undefined || !inputs.some(isInput)) return;
  const flag = /::|[(#]|(^|\.)[a-z]\w*$/.test(stray) ? '--method' : '--type';
  const files = inputs.filter(isInput).map(shellWord).join(' ');
  throw new InputError(
    `${stray} is no file. What to look for follows --type, --method or --field: bytelens refs ${files} ${flag} ${shellWord(stray)}`,
  );
}

function defineFind(command: Define): void {
  const help = `
Plain text is found anywhere in a name or a string. With * or ? the pattern must match all of it.
${examples("find 'Json*' lib/", 'find -i password app.jar --kind string', "find --regex '^Try.*Async$' bin/", "find 'Cart::get*' app.jar", 'find Obsolete Shop.dll --kind attribute')}`;
  withSelectors(command('find', 'search names, strings, attributes and annotations', help))
    .usage('<pattern> <inputs...> [options]')
    .argument('<pattern>', 'text or a glob')
    .argument('[inputs...]', INPUTS, collectPaths)
    .option('-E, --regex', 'the pattern is a regular expression')
    .option('-i, --ignore-case', 'letter case does not matter')
    .option(
      '--kind <kinds>',
      `only these, with commas: ${FIND_KINDS.join(', ')}, or member`,
      kindsOf(FIND_KINDS, {
        member: ['method', 'field', 'property', 'event'],
        annotation: ['attribute'],
        class: ['type'],
      }),
    )
    .hook('preAction', takePattern);
}

function defineRefs(command: Define): void {
  const help = examples(
    'refs app.jar --method Cart::total',
    'refs bin/ --method Console::WriteLine --depth 3',
    'refs app.jar --method Main::main --callees --depth all',
    'refs Shop.dll --field Cart::count --kind write',
    'refs lib/ --type Runnable --kind subtype',
  );
  const synonyms = { subtype: ['extends', 'implements'], implementer: ['implements', 'overrides', 'lambda'] };
  command('refs', 'who uses a type, a method or a field, and what it uses', help)
    .argument('<inputs...>', INPUTS, collectPaths)
    .option('--type <glob>', 'these types, or with --method or --field, in these types (repeatable)', collect)
    .option('--method <glob>', "these methods: Add, Cart::Add, 'Cart::Add(string)' (repeatable)", collect)
    .option('--field <glob>', 'these fields, properties and events: count, Cart::count (repeatable)', collect)
    .addOption(
      new Option('--callers', 'only calls, method references and instantiations').conflicts(['callees', 'kind']),
    )
    .option('--callees', 'what it uses, instead of what uses it')
    .option(
      '--kind <kinds>',
      `only these uses, with commas: ${USE_KINDS.join(', ')}, or subtype`,
      kindsOf(USE_KINDS, synonyms),
    )
    .option('--depth <number>', 'follow calls this many levels, or all (default: 1)', depthOf)
    .hook('preAction', checkSubject);
}

function defineDeps(command: Define): void {
  const help = `${examples(
    'deps app.jar --by package',
    'deps app.jar --by package --why com.google.common',
    'deps publish/ --missing',
    'deps bin/ --format dot | dot -Tsvg > deps.svg',
    'deps app.jar --print-module-deps',
  )}

With --missing, exit status 1 means that something would fail to link, or that a type is defined twice.`;
  const graph = ['by', 'why', 'format'];
  command('deps', 'what the inputs need, and what would fail to link', help)
    .argument('<inputs...>', INPUTS, collectPaths)
    .option('--by <grain>', 'assembly or jar (the default), namespace or package, or type', grainOf)
    .option('--why <name>', 'show the references that lead to this library, package or type')
    .option('--type <glob>', 'only what these types need (repeatable)', collect)
    .addOption(new Option('--format <name>', 'print a graph').choices(['dot', 'mermaid']).conflicts('json'))
    .addOption(new Option('--missing', 'list what would fail to link, and types defined twice').conflicts(graph))
    .option('-v, --verbose', 'with --missing, list every place, and all that is unknown')
    .addOption(
      new Option('--print-module-deps', 'JVM: the modules of the JDK that are needed, for jlink').conflicts([
        ...graph,
        'missing',
        'type',
      ]),
    );
}

export function defineReferences(command: Define): void {
  defineFind(command);
  defineRefs(command);
  defineDeps(command);
}

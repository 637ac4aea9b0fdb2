import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import packageJson from '../package.json' with { type: 'json' };
import { OPCODE_PAGE, opcodePage } from '../scripts/opcode-page.ts';
import { createProgram } from '../src/cli/program.ts';
import { bytelens, folderWith } from './cli/cli.ts';

const names = readdirSync('docs').filter((name) => name.endsWith('.md'));
const pages = ['README.md', ...names.map((name) => `docs/${name}`)];
const textOf = (page) => readFileSync(page, 'utf8');

/** `shown` is a block with no language that follows at once: what the last command prints. */
const FENCE = /^```(?<language>\w*)\n(?<code>(?:(?!```).*\n)*)```\n(?=\n```\n(?<shown>(?:(?!```).*\n)*)```|)/gm;
const blocksOf = (page) => Array.from(textOf(page).matchAll(FENCE), ({ groups }) => groups);
const proseOf = (page) => textOf(page).replace(FENCE, '');

/** The words of each command line in a text, but not of a synopsis or of a baseline's first line. */
function commandsIn(text: string): string[][] {
  return Array.from(text.matchAll(/(?:^ *|\$ |npx )bytelens (.*)/gm), ([, line]) => line.split(/ +(?:#|&&|\|) /)[0])
    .filter((line) => !/\[[A-Z-]|^\w+ baseline,/.test(line))
    .map((line) => line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", '')));
}

const namesAnExample = (words) => words.some((word) => word.startsWith('examples'));
const isServer = ([command]) => command === 'explore' || command === 'mcp';

describe('command lines', () => {
  const runnable = pages.flatMap((page) => {
    const inline = Array.from(proseOf(page).matchAll(/`(bytelens [^`]*)`/g), ([, code]) => ({
      code,
      shown: undefined,
    }));
    return [...blocksOf(page), ...inline]
      .map(({ code, shown }) => ({ page, commands: commandsIn(code).filter((words) => !isServer(words)), shown }))
      .filter(({ commands }) => commands.some(namesAnExample))
      .map((block) => ({ ...block, first: block.commands[0].join(' ') }));
  });

  test.each(runnable)('$page: $first works', ({ commands, shown }) => {
    const cwd = folderWith();
    cpSync('examples', join(cwd, 'examples'), { recursive: true });
    let output: string;
    for (const words of commands) {
      const isRedirected = words.at(-2) === '>';
      const { status, stdout, stderr } = bytelens(isRedirected ? words.slice(0, -2) : words, { cwd });
      expect([words, status, stderr]).toEqual([words, 0, '']);
      if (isRedirected) writeFileSync(join(cwd, words.at(-1)), stdout);
      output = stdout;
    }
    expect(output).not.toBe('');
    if (shown !== undefined) expect(output).toContain(shown);
  });

  const commands = createProgram(undefined).commands;
  function helpOf(command): string {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    return help;
  }
  const written = [...pages.flatMap(blocksOf).map(({ code }) => code), ...commands.map(helpOf)].flatMap(commandsIn);

  // Most of these name files that stand for the reader's own.
  test('every one in the manual or in --help is well formed', async () => {
    const accepted = new Error('accepted');
    expect(written.length).toBeGreaterThan(100);
    for (const words of written) {
      const program = createProgram(undefined).hook('preAction', () => Promise.reject(accepted));
      const parsed = program.parseAsync(words.at(-2) === '>' ? words.slice(0, -2) : words, { from: 'user' });
      await expect(parsed, words.join(' ')).rejects.toBe(accepted);
    }
  });

  test('docs/commands.md has a section for every command, and names every flag', () => {
    const text = textOf('docs/commands.md');
    const flags = commands.flatMap(({ options }) => options.map(({ long, short }) => long ?? short));
    expect(commands.map((command) => command.name()).filter((name) => !text.includes(`\n## ${name}\n`))).toEqual([]);
    expect(flags.filter((flag) => !new RegExp(`[\` []${flag}[\` \\]]`).test(text))).toEqual([]);
  });
});

describe('the library', () => {
  const programs = pages.flatMap((page) =>
    blocksOf(page)
      .filter(({ language }) => language === 'js')
      .map(({ code }, index) => [page, index + 1, code]),
  );

  // Inside the package, its own name leads through `exports` to the built library.
  test.concurrent.each(programs)('%s: example %i runs', async (_page, _number, code) => {
    const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', code]);
    expect(stdout).not.toBe('');
  });

  describe.each(['', '/node', '/dotnet', '/jvm', '/engine'])('bytelens%s', (part) => {
    const [guide, index] = textOf('docs/library.md').split('\n## Every export\n');
    const rows = index.split(`\n### bytelens${part}\n`)[1].split('\n#')[0].split('\n');
    const listed = (column) => rows.flatMap((row) => row.split('|')[column]?.match(/(?<=`)\w+(?=`)/g) ?? []).sort();
    const values = () => Object.keys(createRequire(import.meta.url)(`bytelens${part}`)).sort();

    test('exports just what the manual lists', () => {
      const declarations = textOf(packageJson.exports[`.${part}`].types);
      const exported = declarations.match(/^export \{[^}]*/m)[0].match(/\w+(?=,| $)/g);
      expect(values()).toEqual(listed(2));
      expect(exported.filter((name) => !values().includes(name)).sort()).toEqual(listed(3));
    });

    test('has no value that only the list names', () => {
      const topics = new Set(rows.join().match(/(?<=\]\()[\w-]+\.md/g));
      const text = [guide, ...Array.from(topics, (name) => textOf(`docs/${name}`))].join('\n');
      const code = text.match(/```[\s\S]*?```|``.*?``|`[^`\n]*`/g).join(' ');
      expect(values().filter((name) => !new RegExp(`\\b${name}\\b`).test(code))).toEqual([]);
    });
  });
});

describe('links', () => {
  const anchorsOf = (page) =>
    Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

  test.each(pages)('those of %s lead somewhere', (page) => {
    const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
    const broken = Array.from(prose.matchAll(/\]\((?!https?:)([^)]*)\)/g), ([, link]) => link).filter((link) => {
      const [file, anchor] = link.split('#');
      const target = file === '' ? page : join(dirname(page), file);
      return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  test('the README leads to every page', () => {
    expect(names.filter((name) => !textOf('README.md').includes(`(docs/${name})`))).toEqual([]);
  });
});

test('the opcode reference is what `npm run opcodes` writes', () => {
  expect(readFileSync(OPCODE_PAGE, 'utf8')).toBe(opcodePage());
});

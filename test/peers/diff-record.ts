/**
 * Builds both versions of every pair into FOLDER/old and FOLDER/new, and a client of each against the old one. Prints
 * what each client does with the new one, and whether it still compiles. `diff-record.ts jvm|dotnet FOLDER`
 */
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Pair, readPairs, type Version } from '../analysis/api/pairs.ts';
import { fixturePath, writeUnder } from '../files.ts';
import { buildCSharpDriver, cscArguments, driverSource, JDK25, run, scratch } from './tools.ts';

const [platform, output] = process.argv.slice(2);
const pairs = readPairs(fixturePath(`${platform}/versions`));
const work = join(scratch('diff'), platform);

function write(path: string, text: string): string {
  writeUnder(work, path, text);
  return path;
}

interface Toolchain {
  /** Writes the sources of some types, and gives their paths. */
  types(folder: string, pair: Pair, lines: string[]): string[];
  client(pair: Pair): string;
  /** The command that compiles `sources` to `name`, against the libraries of a version. */
  compile(name: string, version: Version, libraries: string[], sources: string[]): string[];
  publish(name: string, version: Version): void;
  /** One line for each pair: its name, a tab, and its client's result or `fails` with the error. */
  runClients(version: Version): string;
}

const jdk = (tool: string): string => join(JDK25, 'bin', tool);

const JVM: Toolchain = {
  types: (folder, { name }, lines) =>
    lines.map((line) =>
      write(
        `${folder}/${name}/${/(?:class|interface|enum|record) (\w+)/.exec(line)?.[1]}.java`,
        `package ${name};\n${line}\n`,
      ),
    ),
  client: ({ name, lines }) =>
    write(
      `clients/${name}/Client.java`,
      `package ${name}.client;\nimport ${name}.*;\n${lines('client:', 'old').join('\n')}\npublic class Client { public static Object run() { ${lines('run:', 'old')} } }`,
    ),
  compile: (name, version, libraries, sources) => [
    ...[jdk('javac'), '--release', '21', '-g:source,lines', '-nowarn', '-Xmaxerrs', '1000', '-d', `${version}/${name}`],
    ...['-cp', libraries.map((library) => `${version}/${library}`).join(':'), ...sources],
  ],
  publish: (name, version) =>
    void run(
      jdk('jar'),
      [
        '-c',
        '-M',
        '--date=2025-01-01T00:00:00Z',
        '-f',
        join(output, version, `${name}.jar`),
        '-C',
        `${version}/${name}`,
        '.',
      ],
      work,
    ),
  runClients: (version) =>
    run(
      jdk('java'),
      [
        '-cp',
        `old/client:${version}/library:${version}/dependency`,
        driverSource('RunClients.java'),
        ...pairs.map(({ name }) => name),
      ],
      work,
    ),
};

const DOTNET: Toolchain = {
  types(folder, { name }, lines) {
    const isGlobal = (line: string): boolean => line.startsWith('[assembly:');
    const types = lines.filter((line) => !isGlobal(line)).join('\n');
    return [
      write(
        `${folder}/${name}.cs`,
        `using System;\n${lines.filter(isGlobal).join('\n')}\nnamespace ${name};\n${types}\n`,
      ),
    ];
  },
  client: ({ name, lines }) =>
    write(
      `clients/${name}/Client.cs`,
      `using System;\nnamespace ${name};\n${lines('client:', 'old').join('\n')}\npublic static class Client { public static object Run() { ${lines('run:', 'old')} } }`,
    ),
  compile: (name, version, libraries, sources) => [
    ...[
      'dotnet',
      ...cscArguments(),
      '-t:library',
      '-optimize+',
      '-nullable:annotations',
      `-out:${version}/${name}.dll`,
    ],
    ...[...libraries.map((library) => `-r:${version}/${library}.dll`), ...sources],
  ],
  publish: (name, version) => cpSync(join(work, version, `${name}.dll`), join(output, version, `${name}.dll`)),
  runClients(version) {
    driver ??= buildCSharpDriver(driverSource('RunClients.cs'));
    return run('dotnet', [driver, join(work, 'old/client.dll'), join(work, version), ...pairs.map(({ name }) => name)]);
  },
};

let driver: string | undefined;
const tools = platform === 'jvm' ? JVM : DOTNET;
const LIBRARIES = ['dependency', 'library'];

function compile(...job: Parameters<Toolchain['compile']>): string {
  const [program, ...args] = tools.compile(...job);
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: work, encoding: 'utf8' });
  return status === 0 ? '' : stdout + stderr;
}

function build(...job: Parameters<Toolchain['compile']>): void {
  const errors = compile(...job);
  if (errors !== '') throw new Error(errors);
}

/** Errors of one phase hide those of the next, so it goes on without the clients that failed until the rest compile. */
function notCompiling(clients: string[]): string[] {
  const errors = compile('client', 'new', LIBRARIES, clients);
  const failed = clients.filter((path) =>
    errors.split('\n').some((line) => line.startsWith(path) && /: error\b/.test(line)),
  );
  if (errors !== '' && failed.length === 0) throw new Error(errors);
  return errors === '' ? [] : [...failed, ...notCompiling(clients.filter((path) => !failed.includes(path)))];
}

rmSync(work, { recursive: true, force: true });
for (const version of ['old', 'new'] as const) {
  for (const folder of [work, output]) mkdirSync(join(folder, version), { recursive: true });
  for (const [at, name] of LIBRARIES.entries()) {
    const sources = pairs.flatMap((pair) =>
      tools.types(`sources/${version}/${name}`, pair, pair.lines(at === 0 ? 'dep:' : '', version)),
    );
    build(name, version, LIBRARIES.slice(0, at), sources);
    tools.publish(name, version);
  }
}
const clients = pairs.map(tools.client);
build('client', 'old', LIBRARIES, clients);
const [before, after] = (['old', 'new'] as const).map((version) =>
  tools
    .runClients(version)
    .split('\n')
    .map((line) => line.split('\t')[1]),
);
const failed = notCompiling(clients);
for (const [at, { name }] of pairs.entries()) {
  if (before[at].startsWith('fails')) throw new Error(`${name} ${before[at]} with the old version`);
  const outcome = after[at].startsWith('fails') ? after[at] : after[at] === before[at] ? 'same' : 'different';
  console.log(`${name}\t${outcome}\t${failed.includes(clients[at]) ? 'does not compile' : 'compiles'}`);
}

/*
 * Rebuilds the committed test fixtures and examples from their sources, and records what the peers say about them.
 * Each folder that has a `recipe.json` is one fixture. Pass folders to rebuild only those.
 */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { javapArguments } from '../test/peers/javap.ts';
import { cscArguments, ILASM, ILDASM, JDK17, JDK25, KOTLIN_LIB, run, vbcArguments } from '../test/peers/tools.ts';

/** One command, run in the fixture's folder. `{dir}` in an argument is that folder. */
interface Step {
  /** A name from `TOOLS` or a program on PATH, then its arguments. */
  readonly run: readonly string[];
  /** A file that receives standard output, less the fixture's own absolute path. */
  readonly stdout?: string;
}

const TOOLS: Readonly<Record<string, readonly string[]>> = {
  bytelens: [process.execPath, resolve('dist/cli/bytelens.cjs')],
  csc: ['dotnet', ...cscArguments()],
  vbc: ['dotnet', ...vbcArguments()],
  ilasm: [ILASM, '-quiet', '-nologo', '-det'],
  ildasm: [ILDASM],
  kotlinc: [join(KOTLIN_LIB, '../bin/kotlinc')],
  javap: [join(JDK25, 'bin/java'), ...javapArguments()],
  ...Object.fromEntries(
    ['java', 'javac', 'javap', 'jar', 'jmod', 'jlink'].flatMap((tool) => [
      [`${tool}17`, [join(JDK17, 'bin', tool)]],
      [`${tool}25`, [join(JDK25, 'bin', tool)]],
    ]),
  ),
};

function build(folder: string): void {
  const steps: Step[] = JSON.parse(readFileSync(join(folder, 'recipe.json'), 'utf8'));
  for (const step of steps) {
    const [tool, ...args] = step.run.map((word) => word.replaceAll('{dir}', folder));
    const [program, ...fixed] = TOOLS[tool] ?? [tool];
    const output = run(program, [...fixed, ...args], folder);
    if (step.stdout === undefined) continue;
    mkdirSync(dirname(join(folder, step.stdout)), { recursive: true });
    writeFileSync(join(folder, step.stdout), output.replaceAll(`${folder}/`, ''));
  }
}

const asked = process.argv.slice(2);
for (const root of asked.length > 0 ? asked : ['test/fixtures', 'test/engine/programs', 'examples']) {
  const recipes = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('recipe.json'),
  );
  for (const recipe of recipes.sort()) {
    const folder = join(root, dirname(recipe));
    console.log(folder);
    build(resolve(folder));
  }
}

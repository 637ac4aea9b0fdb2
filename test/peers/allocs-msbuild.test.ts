/** Runs the MSBuild snippet of the manual in a real build. It needs the built command line. */
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BYTELENS, bytelens, folderWith } from '../cli/cli.ts';

const page = readFileSync('docs/allocations-gate.md', 'utf8');
const snippet = (language) => new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'ms').exec(page)[1];

const PROJECT = `<Project Sdk="Microsoft.NET.Sdk">
<PropertyGroup><TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
${snippet('xml')}</Project>`;

const player = (statement) => `class Player {
    public object Last;
    readonly List<int> scores = new();
    [NoAlloc] public void Update(int score) {
        scores.Add(score);
        ${statement}
    }
}`;

test('the build fails on the line that allocates, and passes once that is accepted or gone', () => {
  const folder = realpathSync(
    folderWith({
      'my game/Game.csproj': PROJECT,
      'my game/NoAlloc.cs': snippet('cs'),
      'node_modules/.bin/bytelens': '',
    }),
  );
  const project = join(folder, 'my game');
  writeFileSync(join(folder, 'package.json'), '{}');
  writeFileSync(
    join(folder, 'node_modules/.bin/bytelens'),
    `#!/bin/sh\nexec "${process.execPath}" "${BYTELENS}" "$@"\n`,
  );
  chmodSync(join(folder, 'node_modules/.bin/bytelens'), 0o755);
  function build(statement) {
    writeFileSync(join(project, 'Player.cs'), player(statement));
    const words = [
      'build',
      '-c',
      'Release',
      '--disable-build-servers',
      '-p:NuGetAudit=false',
      '-tl:off',
      '-clp:ErrorsOnly',
    ];
    return spawnSync('dotnet', words, { cwd: project, encoding: 'utf8' });
  }

  expect(build('').status).toBe(0);

  const failed = build('Last = score;');
  expect(failed.status).toBe(1);
  expect(failed.stdout).toContain(
    `${join(project, 'Player.cs')}(6,9): error BL1001: Player::Update(int) allocates int`,
  );

  const words = ['allocs', 'bin/Release/net10.0/Game.dll', '--allow-growth', '--write-baseline', 'allocs.baseline'];
  expect(bytelens(words, { cwd: project }).status).toBe(0);
  expect(build('\n\nLast = score;').status).toBe(0);
});

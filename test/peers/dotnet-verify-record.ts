/** Prints what .NET makes of each type of an assembly: `accepted`, the exception that it throws, or `crashed`. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { readModule } from '../../src/dotnet/types/resolver.ts';
import { buildCSharpDriver, driverSource } from './tools.ts';

const [assembly] = process.argv.slice(2);
const driver = buildCSharpDriver(driverSource('RuntimeVerdicts.cs'));
const types = readModule(readFileSync(assembly)).types.slice(1);
const verdicts: string[] = [];
while (verdicts.length < types.length) {
  const rows = [verdicts.length + 2, types.length + 1].map(String);
  const { stdout, status } = spawnSync('dotnet', [driver, assembly, ...rows], { encoding: 'utf8' });
  verdicts.push(...stdout.split('\n').filter(Boolean));
  if (status !== 0) verdicts.push('crashed');
}
for (const [i, { fullName }] of types.entries()) console.log(fullName, verdicts[i]);

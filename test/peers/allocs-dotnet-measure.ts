/** Measures the patterns of an assembly on a real runtime. As a script, it prints the record for a fixture. */
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildCSharpDriver, driverSource, run, scratch } from './tools.ts';

const DRIVER = driverSource('MeasureAllocations.cs');

/** One line a pattern: `Class::Method bytes`. .NET runs with the optimiser off. */
export function measure(assembly: string, runtime: string): string {
  if (runtime === 'coreclr') {
    return run('env', [
      'DOTNET_TieredCompilation=0',
      'DOTNET_JITMinOpts=1',
      'dotnet',
      buildCSharpDriver(DRIVER),
      assembly,
    ]);
  }
  const driver = join(scratch('allocations'), 'MeasureAllocations.exe');
  run('mcs', [`-out:${driver}`, DRIVER]);
  return run('mono', [driver, assembly]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) process.stdout.write(measure(process.argv[2], process.argv[3]));

import { buildCSharpDriver, driverSource, run } from './tools.ts';

const driver = buildCSharpDriver(driverSource('TypeFacts.cs'));
process.stdout.write(run('dotnet', [driver, process.argv[2], 'layout', 'cast', 'dispatch']));

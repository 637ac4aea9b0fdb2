/** For a fixture's recipe: prints what .NET says about the types of the assembly that is named. */
import { fileURLToPath } from 'node:url';
import { buildCSharpDriver, run } from './tools.ts';

const driver = buildCSharpDriver(fileURLToPath(new URL('drivers/TypeFacts.cs', import.meta.url)));
process.stdout.write(run('dotnet', [driver, process.argv[2], 'layout', 'cast', 'dispatch']));

import { buildCSharpDriver, nuget } from '../../test/peers/tools.ts';
import { bytelens, race } from '../measure.ts';
import { faster, type Result } from '../result.ts';

export default function* editDotnet(): Generator<Result> {
  const library = nuget('Newtonsoft.Json', 'lib/net6.0/Newtonsoft.Json.dll');
  const cecil = nuget('Mono.Cecil', 'lib/netstandard2.0/Mono.Cecil.dll');
  const driver = buildCSharpDriver('bench/drivers/CecilRewrite.cs', [cecil]);
  const [ours, theirs] = race(bytelens('edit', library, '-o', 'edited.dll'), [
    'dotnet',
    driver,
    library,
    'by-cecil.dll',
  ]);
  yield faster('`edit` Newtonsoft.Json, no change', ours, 'Mono.Cecil', theirs, 2);
}

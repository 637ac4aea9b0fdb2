import { buildCSharpDriver, nuget } from '../../test/peers/tools.ts';
import { bytelens, type Command, race } from '../measure.ts';
import { faster, type Result } from '../result.ts';

export default function* editDotnet(): Generator<Result> {
  const library = nuget('Newtonsoft.Json', 'lib/net6.0/Newtonsoft.Json.dll');
  const cecil = nuget('Mono.Cecil', 'lib/netstandard2.0/Mono.Cecil.dll');
  const driver = buildCSharpDriver('bench/drivers/CecilRewrite.cs', [cecil]);
  const rewrite = bytelens('edit', library, '-o', 'edited.dll');
  const cecilRewrite: Command = ['dotnet', driver, library, 'edited-by-cecil.dll'];
  const [rewriting, cecilRewriting, publicizing, cecilPublicizing] = race(
    rewrite,
    cecilRewrite,
    [...rewrite, '--publicize'],
    [...cecilRewrite, 'publicize'],
  );
  yield faster('`edit` Newtonsoft.Json, no change', rewriting, 'Mono.Cecil', cecilRewriting, 2);
  yield faster('`edit --publicize` Newtonsoft.Json', publicizing, 'Mono.Cecil', cecilPublicizing, 2);
}

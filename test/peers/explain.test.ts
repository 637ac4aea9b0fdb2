import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spaceUse } from '../../src/dotnet/explain/space.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { checkedSpans, firstDisagreement } from '../dotnet/tiling.ts';
import { CORELIB, MONO_LIB, nuget } from './tools.ts';

const SAMPLE_EVERY = 499;

test.each([
  ['CoreLib', CORELIB],
  ["Mono's mscorlib", join(MONO_LIB, 'mscorlib.dll')],
  ['FSharp.Core', nuget('FSharp.Core', 'lib/netstandard2.1/FSharp.Core.dll')],
  ['Newtonsoft.Json', nuget('Newtonsoft.Json', 'lib/net6.0/Newtonsoft.Json.dll')],
])('%s is tiled with no gap, overlap or fault, and single offsets agree', (_, path) => {
  const bytes = readFileSync(path);
  const faults = [];
  const sample = [];
  let count = 0;
  let unclaimed = 0;
  for (const span of checkedSpans(bytes, (fault) => faults.push(fault))) {
    if (count++ % SAMPLE_EVERY === 0) sample.push(span);
    if (span.path.endsWith('unclaimed')) unclaimed += span.size;
  }
  expect(faults).toEqual([]);
  expect(unclaimed).toBeLessThan(bytes.length / 1000);
  expect(firstDisagreement(bytes, sample)).toBeUndefined();
  expect(spaceUse(new DotnetModule(bytes)).other).toBeLessThan(bytes.length / 4);
});

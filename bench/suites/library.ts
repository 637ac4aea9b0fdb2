import { buildCSharpDriver, CORELIB, nuget } from '../../test/peers/tools.ts';
import { javaBaseJar, javaDriver, nodeDriver } from '../inputs.ts';
import { type Command, raceDrivers, type Visit } from '../measure.ts';
import { faster, type Result, within } from '../result.ts';

function coldAndWarm(work: string, ours: Visit, peerName: string, peer: Visit, times: number): Result[] {
  return [
    faster(`${work}, cold`, ours.coldMs, peerName, peer.coldMs, times),
    faster(`${work}, warm`, ours.warmMs, peerName, peer.warmMs, times),
  ];
}

export default async function* library(): AsyncGenerator<Result> {
  const jar = javaBaseJar();
  const [jvm, classfile, asm] = raceDrivers(
    await nodeDriver('bench/jvm-visit.ts', jar),
    javaDriver('VisitClassFile', jar),
    javaDriver('VisitAsm', jar),
  );
  yield* coldAndWarm('Visit every instruction of java.base', jvm, 'java.lang.classfile', classfile, 2);
  yield* coldAndWarm('Visit every instruction of java.base', jvm, 'ASM', asm, 2);

  const libraries = [
    nuget('Mono.Cecil', 'lib/netstandard2.0/Mono.Cecil.dll'),
    nuget('dnlib', 'lib/netstandard2.0/dnlib.dll'),
  ];
  const driver = buildCSharpDriver('bench/drivers/DotnetVisit.cs', libraries);
  const peers = ['cecil', 'dnlib', 'srm'].map((peer): Command => ['dotnet', driver, peer, CORELIB]);
  const [dotnet, cecil, dnlib, srm] = raceDrivers(await nodeDriver('bench/dotnet-visit.ts', CORELIB), ...peers);
  const work = 'Visit every instruction of CoreLib';
  yield* coldAndWarm(work, dotnet, 'Cecil', cecil, 3);
  yield* coldAndWarm(work, dotnet, 'dnlib', dnlib, 3);
  yield faster(`${work}, cold`, dotnet.coldMs, 'System.Reflection.Metadata', srm.coldMs, 1);
  yield within(`${work}, warm`, dotnet.warmMs, 'System.Reflection.Metadata', srm.warmMs, 2);
}

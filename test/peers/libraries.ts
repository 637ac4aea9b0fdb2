/** Builds the programs of `drivers/libraries`, which put real libraries to work. */
import { copyFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cscArguments, driverSource, nuget, REFERENCE_PACK, run, scratch } from './tools.ts';

export const DRIVERS = driverSource('libraries');

const PACKAGES = [
  nuget('Newtonsoft.Json', 'lib/net6.0/Newtonsoft.Json.dll'),
  nuget('SharpZipLib', 'lib/net6.0/ICSharpCode.SharpZipLib.dll'),
  nuget('K4os.Compression.LZ4', 'lib/net6.0/K4os.Compression.LZ4.dll'),
  nuget('BouncyCastle.Cryptography', 'lib/net6.0/BouncyCastle.Cryptography.dll'),
  nuget('System.IO.Hashing', 'lib/net10.0/System.IO.Hashing.dll'),
  nuget('Markdig', 'lib/net10.0/Markdig.dll'),
  nuget('YamlDotNet', 'lib/net10.0/YamlDotNet.dll'),
  nuget('HtmlAgilityPack', 'lib/net8.0/HtmlAgilityPack.dll'),
  nuget('Sprache', 'lib/netstandard2.1/Sprache.dll'),
];

const GENERATORS = ['System.Text.RegularExpressions.Generator.dll', 'System.Text.Json.SourceGeneration.dll'];

/** One assembly, with the packages beside it. */
export function buildLibraryPrograms(folder = scratch('libraries')): string {
  const assembly = join(folder, 'Libraries.dll');
  const sources = readdirSync(DRIVERS, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.cs'));
  const generators = GENERATORS.map((name) => `-analyzer:${join(REFERENCE_PACK, 'analyzers/dotnet/cs', name)}`);
  const options = ['-shared', '-optimize+', '-unsafe', '-nowarn:1701,1702', `-out:${assembly}`, ...generators];
  run('dotnet', [...cscArguments(), ...options, ...PACKAGES.map((path) => `-r:${path}`), ...sources], DRIVERS);
  for (const path of PACKAGES) copyFileSync(path, join(folder, basename(path)));
  return assembly;
}

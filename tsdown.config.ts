import { relative, sep } from 'node:path';
import { defineConfig } from 'tsdown';
import { asciiChunks } from './scripts/ascii-chunks.ts';
import { licenceNotices } from './scripts/licence-notices.ts';
import { plainExports } from './scripts/plain-exports.ts';

const PORTABLE = {
  index: 'src/index.ts',
  dotnet: 'src/dotnet/index.ts',
  jvm: 'src/jvm/index.ts',
  engine: 'src/engine/index.ts',
};
const checks = { pluginTimings: false, legacyCjs: false };

/** A few large chunks load faster than many small ones, and a run on one platform never loads the other's. */
const CHUNKS: Readonly<Record<string, RegExp>> = {
  supervise: /^(cli\/guest|reports\/guest\/supervise|node\/relay\/main-side)/,
  colours: /^reports\/colours/,
  rooted: /^node\/rooted-disk/,
  explore: /^(cli\/explore|node\/(explorer-|served-disk))/,
  'engine-trace': /^(engine\/trace|commands\/trace|reports\/guest\/trace)/,
  'engine-check': /^(engine\/check|reports\/guest\/check)/,
  engine:
    /^(engine|commands\/run|reports\/guest\/(ending|run-report)|node\/(class-library|guest-tuning|memory|relay\/worker-side))/,
  edit: /^(archive\/zip-writer|node\/(write-edited|folder-shape)|commands\/edit(?!\/dotnet))/,
  'dotnet-writer': /^(dotnet\/writer|commands\/edit\/dotnet)/,
  'jvm-writer': /^jvm\/writer/,
  writing: /^(binary\/(byte-writer|spellings|write-layout)|node\/write-(whole|assembled))/,
  archive: /^(archive\/(zip(?!-records)|jimage-|bundle|inflate|extents|read-ahead)|node\/compression)/,
  selectors: /^workspace\/(selector|operator-names|type-spelling|type-named)/,
  core: /^(binary|archive|workspace|dotnet\/pe\/(pe-headers|webcil)|node\/(?!threads|relay)|reports\/(page|report\.)|cli\/(run|part-printer))/,
  jvm: /^jvm\/(classfile\/(?!explain)|bytecode|javap|compiler-data)/,
  'dotnet-pdb': /^dotnet\/(pdb|pe\/version-resource)/,
  dotnet: /^dotnet\/(module|pe|metadata|signatures|cil|types\/search)/,
  'dotnet-types': /^dotnet\/types/,
  'ilasm-words': /^dotnet\/ilasm\/(absences|flag-words|reserved-words|marshal-text|quoting)/,
  assembler: /^(dotnet\/assembler|commands\/asm)/,
  ilasm: /^dotnet\/ilasm/,
  'jvm-flow': /^jvm\/(flow|verify)/,
  'dotnet-flow': /^dotnet\/flow/,
  'dotnet-verify': /^dotnet\/verify/,
  'jvm-allocations': /^analysis\/allocations\/jvm/,
  'dotnet-allocations': /^analysis\/allocations\/dotnet/,
  'jvm-references': /^analysis\/references\/jvm/,
  'dotnet-references': /^analysis\/references\/dotnet/,
  references:
    /^(analysis\/references\/(?!results)|commands\/(find|refs|deps)|reports\/commands\/(places|deps-missing))/,
  'jvm-source': /^analysis\/source\/jvm/,
  'dotnet-source': /^analysis\/source\/dotnet/,
  'jvm-api': /^analysis\/api\/jvm/,
  'dotnet-api': /^analysis\/api\/dotnet/,
  api: /^analysis\/api/,
  stack: /^(commands\/stack|analysis\/allocations\/(site|paths|platform|comparison))/,
};

function chunkOf(file: string): string | undefined {
  const path = relative('src', file).replaceAll(sep, '/');
  return Object.keys(CHUNKS).find((name) => CHUNKS[name].test(path));
}

export default defineConfig([
  // The library is built twice because hashing and inflating come from Node where there is one.
  {
    name: 'library',
    entry: { ...PORTABLE, node: 'src/node/index.ts' },
    outDir: 'dist/node',
    fixedExtension: false,
    dts: true,
    checks,
  },
  {
    name: 'library',
    entry: PORTABLE,
    outDir: 'dist/browser',
    platform: 'browser',
    dts: false,
    checks,
    loader: { '.dll': 'binary' },
    deps: { onlyBundle: ['@noble/hashes', 'fflate'] },
    plugins: [licenceNotices()],
  },

  // The command line is CommonJS because only scripts can be started from stored bytecode.
  {
    name: 'cli',
    entry: 'src/cli/launch/*.ts',
    outDir: 'dist/cli',
    format: 'cjs',
    dts: false,
    clean: false,
    hash: false,
    checks,
  },
  {
    name: 'cli',
    entry: {
      main: 'src/cli/main.ts',
      'print-part': 'src/cli/print-part.ts',
      serve: 'src/reports/guest/serve.ts',
      read: 'src/mcp/read.ts',
    },
    outDir: 'dist/cli/chunks',
    format: 'cjs',
    dts: false,
    checks,
    minify: true,
    inputOptions: { preserveEntrySignatures: 'allow-extension' },
    deps: { onlyBundle: ['commander', 'picocolors'] },
    plugins: [licenceNotices(), plainExports(), asciiChunks()],
    outputOptions: {
      dynamicImportInCjs: false,
      externalLiveBindings: false,
      codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkOf }] },
    },
  },
]);

import { defineConfig } from 'tsdown';

const PORTABLE = { index: 'src/index.ts', dotnet: 'src/dotnet/index.ts', jvm: 'src/jvm/index.ts' };

// The library is built twice because hashing and inflating come from Node where there is one.
export default defineConfig([
  { entry: { ...PORTABLE, node: 'src/node/index.ts' }, outDir: 'dist/node', fixedExtension: false, dts: true },
  { entry: PORTABLE, outDir: 'dist/browser', platform: 'browser', dts: false },
  { entry: { main: 'src/cli/main.ts', worker: 'src/cli/worker.ts' }, outDir: 'dist/cli', fixedExtension: false, dts: false },
]);

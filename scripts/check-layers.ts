/** Fails when an import points down the layers, crosses between the platforms, or brings Node into portable code. */
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix, sep } from 'node:path';
import ts from 'typescript';

/** A folder may import itself and any folder of an earlier row. */
const LAYERS = [
  ['binary'],
  ['archive'],
  ['jvm', 'dotnet'],
  ['workspace'],
  ['analysis'],
  ['engine'],
  ['commands'],
  ['index.ts'],
  ['node'],
  ['reports'],
  ['mcp'],
  ['cli'],
];
const FIRST_NODE_LAYER = LAYERS.findIndex((row) => row.includes('node'));
const NODE_GLOBALS = new Set(['process', 'Buffer', 'require', '__dirname', '__filename', 'setImmediate']);

function folderOf(path: string): string {
  return path.split('/')[0];
}

function layerOf(path: string): number {
  return LAYERS.findIndex((row) => row.includes(folderOf(path)));
}

function usesNodeGlobal(node: ts.Node): boolean {
  if (ts.isPropertyAccessExpression(node) || ts.isCallExpression(node)) {
    if (ts.isIdentifier(node.expression) && NODE_GLOBALS.has(node.expression.text)) return true;
  }
  return ts.forEachChild(node, usesNodeGlobal) ?? false;
}

/** `path` counts from `src/`. */
export function layerFaults(path: string, source: string): string[] {
  const layer = layerOf(path);
  if (layer < 0) return [`${path} is in no layer`];
  const isPortable = layer < FIRST_NODE_LAYER;
  const faults = ts.preProcessFile(source).importedFiles.flatMap(({ fileName: specifier }) => {
    if (isBuiltin(specifier)) return isPortable ? `${path} must run in a browser, but imports ${specifier}` : [];
    if (!specifier.startsWith('.')) return [];
    const target = posix.join(posix.dirname(path), specifier);
    return folderOf(target) === folderOf(path) || layerOf(target) < layer ? [] : `${path} may not import ${target}`;
  });
  if (isPortable && usesNodeGlobal(ts.createSourceFile(path, source, ts.ScriptTarget.Latest))) {
    faults.push(`${path} must run in a browser, but uses a global of Node's`);
  }
  return faults;
}

if (process.argv[1] === import.meta.filename) {
  const paths = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.ts'));
  const faults = paths.flatMap((path) => layerFaults(path.replaceAll(sep, '/'), readFileSync(`src/${path}`, 'utf8')));
  console.log(faults.length === 0 ? `The imports of ${paths.length} files respect the layers.` : faults.join('\n'));
  process.exitCode = faults.length === 0 ? 0 : 1;
}

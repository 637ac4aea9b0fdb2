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

/** The explorer is a front end that runs in a browser, so it may import any portable layer and nothing else of src/. */
export function explorerFaults(path: string, source: string): string[] {
  return ts.preProcessFile(source).importedFiles.flatMap(({ fileName: specifier }) => {
    const target = specifier.startsWith('.') ? posix.join(posix.dirname(path), specifier) : '';
    const isForNode =
      isBuiltin(specifier) || (folderOf(target) === 'src' && layerOf(target.slice('src/'.length)) >= FIRST_NODE_LAYER);
    return isForNode ? `${path} must run in a browser, but imports ${specifier}` : [];
  });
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

function sourcesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /(?<!\.config)\.tsx?$/.test(path))
    .map((path) => `${folder}/${path.replaceAll(sep, '/')}`);
}

if (process.argv[1] === import.meta.filename) {
  const paths = ['src', 'explorer'].flatMap(sourcesUnder);
  const faults = paths.flatMap((path) => {
    const source = readFileSync(path, 'utf8');
    return folderOf(path) === 'src' ? layerFaults(path.slice('src/'.length), source) : explorerFaults(path, source);
  });
  console.log(faults.length === 0 ? `The imports of ${paths.length} files respect the layers.` : faults.join('\n'));
  process.exitCode = faults.length === 0 ? 0 : 1;
}

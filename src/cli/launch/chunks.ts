/*
 * On one small file, loading the code takes longer than running it. So the command line is built as chunks, and
 * loaded through here: a chunk is run only when one of its exports is first used, and it starts from bytecode that
 * the build stored, since Node 20 keeps none between runs. V8 ignores bytecode that another version of it made.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

type Exports = Record<PropertyKey, unknown>;

const FOLDER = join(__dirname, 'chunks');
/** A packed build may be installed on another system, and V8 does not check for that. */
const BYTECODE = `.${process.platform}-${process.arch}.bytecode`;
/** Each takes a millisecond or two to load, and most runs never call it. */
const SELDOM_USED = new Set([
  'node:child_process',
  'node:crypto',
  'node:os',
  'node:v8',
  'node:worker_threads',
  'node:zlib',
]);
const modules = new Map<string, Exports>();
const scripts = new Map<string, Script>();
/** Where V8's code cache has a hash of the flags: `SerializedCodeData::kFlagHashOffset`. */
const FLAG_HASH = { start: 12, end: 16 };
/** Whether this process started as the build's did, with the same V8 and the same flags. */
let isBytecodeTaken = false;

/** V8 refuses stored bytecode once any flag has changed, though those that tuning sets only steer its optimiser. */
function stampWithFlags(bytecode: Buffer): void {
  new Script('').createCachedData().copy(bytecode, FLAG_HASH.start, FLAG_HASH.start, FLAG_HASH.end);
}

/**
 * The proxy is only a prototype, and is dropped on first use, so later uses cost nothing. Hot code calls through this
 * object: copying the exports into it in bulk would make V8 treat it as a dictionary, which is far slower.
 */
function onFirstUse(fill: (exports: Exports) => void): Exports {
  function get(_: object, key: PropertyKey): unknown {
    fill(Object.setPrototypeOf(exports, Object.prototype));
    return exports[key];
  }
  const exports: Exports = Object.create(new Proxy({}, { get }));
  return exports;
}

export function runChunk(name: string, exports: Exports = {}): Exports {
  const filename = join(FOLDER, name);
  const source = `(function (exports, require, __dirname, __filename) {${readFileSync(filename, 'utf8')}\n})`;
  const cachedData = existsSync(filename + BYTECODE) ? readFileSync(filename + BYTECODE) : undefined;
  if (cachedData !== undefined && isBytecodeTaken) stampWithFlags(cachedData);
  const script = new Script(source, { filename, cachedData });
  isBytecodeTaken ||= script.cachedDataRejected === false;
  scripts.set(filename, script);
  modules.set(name, exports);
  script.runInThisContext()(exports, requireFromChunk, __dirname, __filename);
  return exports;
}

function requireFromChunk(name: string): unknown {
  if (SELDOM_USED.has(name)) return onFirstUse((exports) => Object.setPrototypeOf(exports, require(name)));
  if (!name.startsWith('./')) return require(name);
  if (!modules.has(name))
    modules.set(
      name,
      onFirstUse((exports) => runChunk(name, exports)),
    );
  return modules.get(name);
}

/** For the build: keeps the bytecode of every function that has run so far, in this process or an earlier one. */
export function saveBytecode(): void {
  for (const [filename, script] of scripts) writeFileSync(filename + BYTECODE, script.createCachedData());
}

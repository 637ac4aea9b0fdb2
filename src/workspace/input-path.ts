import { nearest } from '../binary/nearest.ts';
import { type Container, INSIDE, TYPED_INSIDE } from './container.ts';
import type { Entry, Host } from './host.ts';
import { InputError } from './input-error.ts';
import { recogniseContainer } from './opener.ts';
import { asFolder } from './slash-path.ts';
import { attempt, guarded, report, type Watcher } from './watcher.ts';

/** What a path that the user gave leads to. */
type Target =
  | { readonly kind: 'file'; readonly entry: Entry }
  | { readonly kind: 'folder' }
  | { readonly kind: 'container folder'; readonly container: Container; readonly folder: string };

/** A real name may hold `!/` too, so a path is first tried whole, and then cut at each `!/` from the left. */
function* cuts(path: string): Generator<[outer: string, inner: string]> {
  for (const { index } of path.matchAll(new RegExp(TYPED_INSIDE, 'g')))
    yield [path.slice(0, index), path.slice(index + INSIDE.length)];
}

function findInside(entry: Entry, path: string): Target {
  const container = recogniseContainer(entry);
  if (container === undefined) throw new InputError(`${entry.path}: not a container, so it has no entry ${path}`);
  const whole = container.find(path);
  if (whole !== undefined) return { kind: 'file', entry: whole };
  for (const [outer, inner] of cuts(path)) {
    const nested = container.find(outer);
    if (nested !== undefined) return findInside(nested, inner);
  }
  const folder = asFolder(path);
  if (folder === '' || !container.entries(folder).next().done) return { kind: 'container folder', container, folder };
  const names = Array.from(container.entries(), (other) => other.fullName);
  throw new InputError(`${entry.path}: no entry ${path}.${nearest(path, names)}`);
}

/** Follows a path such as `app.jar!/BOOT-INF/lib/x.jar!/a/B.class`. */
function findTarget(host: Host, path: string): Target {
  const whole = host.find(path);
  if (whole === 'folder') return { kind: 'folder' };
  if (whole !== undefined) return { kind: 'file', entry: whole };
  for (const [outer, inner] of cuts(path)) {
    const entry = host.find(outer);
    if (typeof entry === 'object') return findInside(entry, inner.replaceAll('\\', '/'));
  }
  throw new InputError(`${path}: no such file or folder`);
}

/** A file to start from. */
export interface Root {
  readonly entry: Entry;
  /** The user named this very file, and not a folder that has it. */
  readonly isNamed: boolean;
  /** Otherwise that folder, as the user gave it. */
  readonly folder?: string;
}

/** The files that paths stand for, with folders listed and containers still shut. */
export function* rootsOf(host: Host, paths: readonly string[], watcher: Watcher): Generator<Root> {
  for (const path of paths) {
    const target = attempt(watcher, path, () => findTarget(host, path));
    if (target === undefined) continue;
    if (target.kind === 'file') {
      yield { entry: target.entry, isNamed: true };
      continue;
    }
    const entries =
      target.kind === 'folder'
        ? host.filesUnder(path, (fault) => report(watcher, fault, path))
        : guarded(watcher, path, target.container.entries(target.folder));
    for (const entry of entries) yield { entry, isNamed: false, folder: path };
  }
}

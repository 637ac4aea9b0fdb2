/**
 * Arranges the files of a folder or a container. A class file is placed by its name, and read only when it is shown,
 * so the tree of a jar costs no more than its directory.
 */

import { LIMITS } from '../../../src/binary/limits.ts';
import { groupBy } from '../../../src/binary/maps.ts';
import type { Container } from '../../../src/workspace/container.ts';
import type { Entry } from '../../../src/workspace/host.ts';
import { sniff } from '../../../src/workspace/opener.ts';
import { folderOf } from '../../../src/workspace/slash-path.ts';
import type { Place } from '../../place.ts';
import { orOnFault } from '../../workers/work.ts';
import type { Session } from '../session.ts';
import { FileNode } from './file-node.ts';
import { byLabel, groupOf, linkName, type TreeNode } from './node.ts';

const SUFFIX = '.class';

interface Listed {
  readonly entry: Entry;
  /** From the folder or the container on. */
  readonly name: string;
  /** It is shown whatever it holds. */
  readonly isNamed?: boolean;
}

/** macOS leaves a `._Name.class` of its own beside each class. */
function isClassFile({ entry, isNamed }: Listed): boolean {
  return !isNamed && entry.name.endsWith(SUFFIX) && !entry.name.startsWith('._');
}

/** `Map$Entry` goes under `Map`. */
function classNodes(session: Session, classes: readonly Listed[]): FileNode[] {
  const nodes = classes.map(({ entry }) => new FileNode(session, entry, entry.name.slice(0, -SUFFIX.length)));
  const byName = new Map(nodes.map((node) => [node.label, node]));
  const outermost: FileNode[] = [];
  for (const node of nodes) {
    const cut = node.label.lastIndexOf('$');
    const mayNest = cut > 0 && cut < node.label.length - 1 && node.label.split('$').length < LIMITS.nesting.most;
    const outer = mayNest ? byName.get(node.label.slice(0, cut)) : undefined;
    if (outer !== undefined) node.label = node.label.slice(/\d/.test(node.label[cut + 1]) ? cut : cut + 1);
    node.parent = outer;
    (outer?.nested ?? outermost).push(node);
  }
  return outermost.sort(byLabel);
}

function otherNode(session: Session, { entry, name, isNamed }: Listed): FileNode[] {
  if (isNamed) return [new FileNode(session, entry, name)];
  return orOnFault(
    () => {
      const content = sniff(entry);
      return content === undefined || content.kind === 'pdb' ? [] : [new FileNode(session, entry, name, content)];
    },
    () => [new FileNode(session, entry, name)],
  );
}

/** `prefix` is what the groups' names in links start with. */
export function folderNodes(session: Session, files: readonly Listed[], owner: Place, prefix = ''): TreeNode[] {
  const others = files.flatMap((file) => (isClassFile(file) ? [] : otherNode(session, file)));
  const folders = groupBy(files.filter(isClassFile), ({ name }) => folderOf(name).slice(0, -1));
  const packages = [...folders].flatMap(([folder, classes]) => {
    if (folder === '') return [];
    const label = /^[\p{L}\d_$/]+$/u.test(folder) ? folder.replaceAll('/', '.') : folder;
    return groupOf('package', label, { ...owner, group: linkName(prefix + folder) }, classNodes(session, classes));
  });
  return [...others.sort(byLabel), ...packages.sort(byLabel), ...classNodes(session, folders.get('') ?? [])];
}

export function containerNodes(session: Session, container: Container, owner: Place): TreeNode[] {
  const entries = [...session.workspace.inside(container).roots()].map(({ entry }) => ({
    entry,
    name: entry.path.slice(container.path.length + '!/'.length),
  }));
  if (container.archive.format !== 'jimage') return folderNodes(session, entries, owner);
  const modules = groupBy(entries.filter(isClassFile), ({ name }) => name.split('/', 1)[0]);
  const nodes = Array.from(modules, ([module, files]) => {
    const inside = files.map(({ entry, name }) => ({ entry, name: name.slice(module.length + 1) }));
    return groupOf(
      'module',
      module,
      { ...owner, group: linkName(module) },
      folderNodes(session, inside, owner, `${module}/`),
    );
  });
  return nodes.sort(byLabel);
}

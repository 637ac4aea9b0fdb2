/** What `deps` reports, as nodes that a link can name. */
import { UNNAMED_PACKAGE } from '../../../src/analysis/references/dependencies.ts';
import { openForQueries, Program } from '../../../src/analysis/references/program.ts';
import type { Dependency, Grain, Library } from '../../../src/analysis/references/results.ts';
import { cached, oncePer } from '../../../src/binary/maps.ts';
import { compareText } from '../../../src/binary/text.ts';
import { deps } from '../../../src/commands/deps.ts';
import { INSIDE } from '../../../src/workspace/container.ts';
import { REFERENCES_FOLDER } from '../../../src/workspace/served-inputs.ts';
import type { Watcher } from '../../../src/workspace/watcher.ts';
import type { Work } from '../../workers/protocol.ts';
import { Memo } from '../../workers/work.ts';
import type { Session } from '../session.ts';
import { filesOf } from '../tree/file-node.ts';
import { LinkNames, type TreeNode } from '../tree/node.ts';

export class NetworkNode {
  /** For links. Two libraries may have one package. */
  readonly id: string;
  readonly name: string;
  readonly library: Library;
  readonly needs: NetworkEdge[] = [];
  readonly neededBy: NetworkEdge[] = [];

  constructor(name: string, library: Library, ids: LinkNames<NetworkNode>) {
    this.name = name;
    this.library = library;
    this.id = ids.add(name, this);
  }

  get isMissing(): boolean {
    return this.library.path === null;
  }

  get isInput(): boolean {
    return this.library.path?.startsWith(REFERENCES_FOLDER) === false;
  }

  get degree(): number {
    return this.needs.length + this.neededBy.length;
  }
}

export interface NetworkEdge {
  readonly from: NetworkNode;
  readonly to: NetworkNode;
  readonly dependency: Dependency;
}

export interface Network {
  readonly nodes: readonly NetworkNode[];
  readonly byId: LinkNames<NetworkNode>;
  /** By the path of each class file and module of the inputs. */
  readonly libraries: ReadonlyMap<string, Library>;
  /** The first of the damaged files, whose needs are unknown. */
  readonly fault: string | undefined;
}

const networksOf = oncePer((_: Session) => new Memo<Network>());

export function networkOf(session: Session, by: Grain): Work<Network> {
  return networksOf(session).get(by, function* () {
    for (const _ of openForQueries(session.workspace, {})) yield { text: 'Opening files' };
    yield { text: 'Finding dependencies' };
    const faults: string[] = [];
    const nodes = new Map<string, NetworkNode>();
    const byId = new LinkNames<NetworkNode>();
    const nodeOf = (name: string, library: Library): NetworkNode =>
      cached(nodes, `${library.path}\0${library.name}\0${name}`, () => new NetworkNode(name, library, byId));
    const watcher: Watcher = { onFault: ({ message }) => faults.push(message) };
    const libraries = new Map(
      new Program(session.workspace, watcher).units.map(({ path, library }) => [path, library]),
    );
    for (const dependency of deps(session.workspace, { by }, watcher)) {
      const from = nodeOf(dependency.from, dependency.fromLibrary);
      const edge = { from, to: nodeOf(dependency.to, dependency.toLibrary), dependency };
      from.needs.push(edge);
      edge.to.neededBy.push(edge);
    }
    return {
      nodes: [...nodes.values()].sort((a, b) => compareText(a.name, b.name)),
      byId,
      libraries,
      fault: faults[0],
    };
  });
}

/** A name in angle brackets, such as `<Module>`, may have dots of its own, and so may a nested type's. */
export function packageOf(typeName: string): string {
  const outermost = typeName.split(/[+<]/, 1)[0];
  return outermost.slice(0, Math.max(0, outermost.lastIndexOf('.'))) || UNNAMED_PACKAGE;
}

function packageAt(node: TreeNode): string | undefined {
  if (node.kind === 'namespace') return node.label;
  // A folder's name is its package's only if the classes are at the root of their container.
  const type = node.kind === 'package' ? filesOf(node).at(0)?.type : node.type;
  return type && packageOf(type.name);
}

/** The nodes that a selection of the tree is in, or that are in it. */
export function nodesAt({ nodes, libraries }: Network, by: Grain, selected: TreeNode): NetworkNode[] {
  const files = filesOf(selected).map(({ entry }) => entry.path);
  // A reference is no input, so its library is known only by being the file, or the container that has it.
  const paths = new Set(
    files.map((path) => libraries.get(path)?.path ?? path.slice(0, path.lastIndexOf(INSIDE) >>> 0)),
  );
  const inLibrary = nodes.filter(({ library }) => library.path !== null && paths.has(library.path));
  const packageName = packageAt(selected);
  if (by === 'library' || packageName === undefined) return inLibrary;
  const typeName = selected.type?.name;
  if (by === 'package') return inLibrary.filter(({ name }) => name === packageName);
  return inLibrary.filter(({ name }) => (typeName === undefined ? packageOf(name) === packageName : name === typeName));
}

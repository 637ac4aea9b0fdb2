/** What `deps` reports, as nodes that a link can name. */
import { UNNAMED_PACKAGE } from '../../../src/analysis/references/dependencies.ts';
import type { Dependency, Grain, Library } from '../../../src/analysis/references/results.ts';
import { deps } from '../../../src/commands/deps.ts';
import { cached } from '../../../src/dotnet/types/indexes.ts';
import { REFERENCES_FOLDER } from '../../../src/workspace/served-inputs.ts';
import type { Work } from '../../workers/protocol.ts';
import { Memo, oncePer } from '../../workers/work.ts';
import type { Session } from '../session.ts';
import { type FileNode, filesOf } from '../tree/file-node.ts';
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
  /** The first of the damaged files, whose needs are unknown. */
  readonly fault: string | undefined;
}

const networksOf = oncePer((_: Session) => new Memo<Network>());

export function networkOf(session: Session, by: Grain): Work<Network> {
  return networksOf(session).get(by, function* () {
    yield { text: 'Finding dependencies' };
    const faults: string[] = [];
    const nodes = new Map<string, NetworkNode>();
    const byId = new LinkNames<NetworkNode>();
    const nodeOf = (name: string, library: Library): NetworkNode =>
      cached(nodes, `${library.path}\0${library.name}\0${name}`, () => new NetworkNode(name, library, byId));
    for (const dependency of deps(session.workspace, { by }, { onFault: ({ message }) => faults.push(message) })) {
      const from = nodeOf(dependency.from, dependency.fromLibrary);
      const edge = { from, to: nodeOf(dependency.to, dependency.toLibrary), dependency };
      from.needs.push(edge);
      edge.to.neededBy.push(edge);
    }
    return { nodes: [...nodes.values()], byId, fault: faults[0] };
  });
}

/** A name in angle brackets, such as `<Module>`, may have dots of its own, and so may a nested type's. */
export function packageOf(typeName: string): string {
  const outermost = typeName.split(/[+<]/, 1)[0];
  return outermost.slice(0, Math.max(0, outermost.lastIndexOf('.'))) || UNNAMED_PACKAGE;
}

/** The nodes that a selection of the tree is in, or that are in it. */
export function nodesAt({ nodes }: Network, by: Grain, selected: TreeNode): NetworkNode[] {
  if (selected.parent === undefined && selected.place.file === undefined) return [...nodes];
  const isPackage = selected.kind === 'package' || selected.kind === 'namespace';
  const [file] = selected.kind === 'container' ? [selected as FileNode] : filesOf(selected);
  const path = file?.entry.path ?? '';
  const typeName = selected.type?.name;
  // A folder's name is its package's only if the classes are at the root of their container.
  const anyType = typeName ?? (selected.kind === 'package' ? file?.type?.name : undefined);
  const packageName = anyType === undefined ? (isPackage ? selected.label : undefined) : packageOf(anyType);

  const isInside = (inner: string, outer: string): boolean =>
    /^(!?\/|$)/.test(inner.slice(outer.length)) && inner.startsWith(outer);
  function isAt({ name, library }: NetworkNode): boolean {
    if (library.path === null) return false;
    if (library.path !== '.' && !isInside(path, library.path) && !isInside(library.path, path)) return false;
    if (by === 'library' || packageName === undefined) return true;
    if (by === 'package') return name === packageName;
    return typeName === undefined ? packageOf(name) === packageName : name === typeName;
  }
  return nodes.filter(isAt);
}

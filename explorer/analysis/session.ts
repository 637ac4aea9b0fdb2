import { INSIDE } from '../../src/workspace/container.ts';
import { InputError } from '../../src/workspace/input-error.ts';
import { REFERENCES_FOLDER } from '../../src/workspace/served-inputs.ts';
import type { Workspace } from '../../src/workspace/workspace.ts';
import type { Place } from '../place.ts';
import type { FileNode } from './tree/file-node.ts';
import { folderNodes } from './tree/folders.ts';
import { membersOf } from './tree/member-node.ts';
import { GroupNode, isReferences, LinkNames, linkName, type TreeNode } from './tree/node.ts';

function groupIn(node: TreeNode, name: string): TreeNode | undefined {
  const groups = node.children.filter((child) => child instanceof GroupNode);
  const outer = groups.find(({ kind, place }) => kind !== 'package' && name.startsWith(`${place.group}/`));
  return groups.find(({ place }) => place.group === name) ?? (outer && groupIn(outer, name));
}

/** The open files, as a tree that is read as far as it is looked at. */
export class Session {
  readonly workspace: Workspace;
  /** What spoils no result, such as a PDB from another build. */
  readonly warnings = new Set<string>();
  readonly root: TreeNode = new GroupNode('folder', 'All files', {}, () => this.#topNodes());
  /** Those of the containers that have been opened so far. */
  readonly files = new LinkNames<FileNode>();

  constructor(open: (onWarning: (message: string) => void) => Workspace) {
    this.workspace = open((warning) => this.warnings.add(warning));
  }

  /** What a place selects. With nothing selected that is all of the inputs, or the only one. */
  find({ file, group, type, member }: Place): TreeNode {
    const fileNode = file === undefined ? undefined : this.#required(this.#fileNamed(file), file);
    let node = fileNode ?? this.root;
    if (group !== undefined) node = this.#required(groupIn(node, group), group);
    if (type !== undefined) node = this.#required(fileNode?.types?.byName.get(type), type);
    if (member !== undefined)
      node = this.#required(
        membersOf(node).find(({ place }) => place.member === member),
        member,
      );
    const inputs = this.root.children.filter((child) => !isReferences(child));
    if (node === this.root && inputs.length === 1) return inputs[0];
    // A node learns its position when its parent's children are listed.
    for (let outer = node.parent ?? fileNode; outer !== undefined; outer = outer.parent) outer.children;
    fileNode?.children;
    return node;
  }

  /** The assembly, class file or PDB that a place is in. */
  fileOf(place: Place): FileNode {
    const { file, label } = this.find(place);
    if (file === undefined) throw new InputError(`${label} is not one file: pick an assembly or a class in it.`);
    return file;
  }

  /** By the path that the library gives. */
  fileAt(path: string): FileNode | undefined {
    return this.#fileNamed(linkName(path));
  }

  #fileNamed(name: string): FileNode | undefined {
    const top = this.root.children;
    if (name.startsWith(REFERENCES_FOLDER)) top.find(isReferences)?.children;
    for (const { index } of name.matchAll(new RegExp(INSIDE, 'g'))) this.files.get(name.slice(0, index))?.children;
    return this.files.get(name);
  }

  #required<Node>(node: Node | undefined, name: string): Node {
    if (node === undefined) throw new InputError(`The link names ${name}, which is not in the open files.`);
    return node;
  }

  #topNodes(): TreeNode[] {
    const { workspace } = this;
    const roots = [...workspace.roots()];
    // The name of the one folder that was opened would only be in the way.
    const folder = roots[0]?.entry.path.match(/^[^/]*\//)?.[0] ?? '';
    const skipped = roots.every(({ entry, isNamed }) => !isNamed && entry.path.startsWith(folder)) ? folder.length : 0;
    const inputs = roots.map((root) => ({ ...root, name: root.entry.path.slice(skipped) }));
    const nodes = folderNodes(this, inputs, {});
    if (workspace.references.options.refs?.length === 0) return nodes;
    const refs = (): TreeNode[] => {
      // They are listed unread, since a framework has hundreds of files of which few are needed.
      const files = Array.from(workspace.references.places.refs(), ({ entry }) => ({
        entry,
        name: entry.path.slice(REFERENCES_FOLDER.length),
        isNamed: /\.(dll|exe|jar|jmod)$/i.test(entry.name),
      }));
      return folderNodes(this, files, {}, REFERENCES_FOLDER);
    };
    return [...nodes, new GroupNode('references', 'References', { group: REFERENCES_FOLDER.slice(0, -1) }, refs)];
  }
}

import { reading } from '../../../src/binary/errors.ts';
import type { Container } from '../../../src/workspace/container.ts';
import type { Entry } from '../../../src/workspace/host.ts';
import type { Inputs, Module } from '../../../src/workspace/inputs.ts';
import { type CodeFile, recognise } from '../../../src/workspace/opener.ts';
import type { TypeView } from '../../../src/workspace/view.ts';
import type { Place } from '../../place.ts';
import type { Session } from '../session.ts';
import { AssemblyTypes } from './assembly-types.ts';
import { containerNodes } from './folders.ts';
import { memberNodes } from './member-node.ts';
import { byLabel, isReferences, TreeNode } from './node.ts';

/** A container, an assembly, a PDB, or a class file, which is also its one type. */
export class FileNode extends TreeNode {
  readonly entry: Entry;
  readonly place: Place;
  label: string;
  /** The class files of its nested classes. */
  readonly nested: FileNode[] = [];
  readonly #session: Session;
  #content: CodeFile | Container | undefined;
  #module: Module | undefined;
  #type: TypeView | undefined;
  #types: AssemblyTypes | undefined;

  constructor(session: Session, entry: Entry, label: string, content?: CodeFile | Container) {
    super();
    this.#session = session;
    this.#content = content;
    this.entry = entry;
    this.label = label;
    this.place = { file: session.files.add(entry.path, this) };
  }

  get content(): CodeFile | Container {
    this.#content ??= recognise(this.entry);
    return this.#content;
  }

  /** `undefined` for a file that is too damaged to tell. */
  get format(): (CodeFile | Container)['kind'] | undefined {
    return this.orFailure(() => this.content.kind, undefined);
  }

  get module(): Module {
    this.#module ??= this.#session.workspace.open(this.content as CodeFile) as Module;
    return this.#module;
  }

  get hasCode(): boolean {
    return this.format === 'assembly' || this.format === 'class';
  }

  get isReadable(): boolean {
    return this.orFailure(() => this.content.kind === 'pdb' || this.module !== undefined, false);
  }

  /** This file alone, for a command. */
  get inputs(): Inputs {
    return this.#session.workspace.over(() => [{ entry: this.entry, isNamed: true }]);
  }

  get types(): AssemblyTypes | undefined {
    const module = this.format === 'assembly' ? this.module : undefined;
    if (module?.platform === 'dotnet') this.#types ??= new AssemblyTypes(module, this.place);
    return this.#types;
  }

  get kind(): string {
    if (!this.hasCode) return this.content.kind;
    return this.module.platform === 'dotnet'
      ? 'assembly'
      : reading(this.entry.path, () => (this.type as TypeView).kind);
  }

  get size(): number {
    return this.nested.reduce((sum, nested) => sum + nested.size, this.entry.size);
  }

  override get isLeaf(): boolean {
    return this.nested.length === 0 && (this.format === 'pdb' || this.format === undefined);
  }

  override get file(): FileNode | undefined {
    return this.format === 'container' ? undefined : this;
  }

  override get type(): TypeView | undefined {
    if (this.format === 'class') this.#type ??= this.module.types()[0];
    return this.#type;
  }

  protected findChildren(): readonly TreeNode[] {
    const own = (): readonly TreeNode[] => {
      const { content } = this;
      if (content.kind === 'container') return containerNodes(this.#session, content, this.place);
      return this.type === undefined ? (this.types?.top ?? []) : memberNodes(this.type);
    };
    return [...this.nested.sort(byLabel), ...this.orFailure(() => reading(this.entry.path, own), [])];
  }
}

/** The file that a node is in, or else all that are under it, with no class file opened. */
export function filesOf(node: TreeNode): FileNode[] {
  const withNested = (file: FileNode): FileNode[] => [file, ...file.nested.flatMap(withNested)];
  const under = (each: TreeNode): FileNode[] =>
    each instanceof FileNode && (each.entry.name.endsWith('.class') || each.format !== 'container')
      ? withNested(each)
      : each.children.flatMap(under);
  if (node.file !== undefined) return [node.file];
  return node.children.filter((child) => !isReferences(child)).flatMap(under);
}

/** The namespaces and types of one assembly. */

import { groupBy } from '../../../src/binary/maps.ts';
import type { Token } from '../../../src/dotnet/metadata/token.ts';
import { angleBrackets, bareName } from '../../../src/dotnet/types/csharp/type-text.ts';
import type { DotnetModuleView, DotnetType } from '../../../src/workspace/dotnet-view.ts';
import type { Selected } from '../../../src/workspace/selection.ts';
import type { Place } from '../../place.ts';
import { memberNodes } from './member-node.ts';
import { byLabel, groupOf, LinkNames, linkName, TreeNode } from './node.ts';

class TypeNode extends TreeNode {
  readonly label: string;
  readonly place: Place;
  readonly nested: TypeNode[] = [];
  readonly #view: DotnetType;

  constructor(view: DotnetType, file: Place, names: LinkNames<TypeNode>) {
    super();
    const { name, declaringType } = view.definition;
    const ownParameters = view.typeParameters.slice(declaringType?.genericParameters.length);
    this.#view = view;
    this.label = ownParameters.length === 0 ? name : bareName(name) + angleBrackets(ownParameters);
    this.place = { ...file, type: names.add(view.name, this) };
  }

  get kind(): string {
    return this.#view.kind;
  }

  get size(): number {
    return this.children.reduce((sum, child) => sum + child.size, 0);
  }

  override get type(): DotnetType {
    return this.#view;
  }

  override get selected(): readonly Selected[] {
    return [{ type: this.#view, methods: undefined }, ...this.nested.flatMap((nested) => nested.selected)];
  }

  protected findChildren(): readonly TreeNode[] {
    return [...this.nested.sort(byLabel), ...this.orFailure(() => memberNodes(this.#view), [])];
  }
}

export class AssemblyTypes {
  /** The namespaces, and then the types that are in none. */
  readonly top: readonly TreeNode[];
  readonly byName = new LinkNames<TypeNode>();
  readonly byToken = new Map<Token, TypeNode>();

  constructor(module: DotnetModuleView, file: Place) {
    for (const type of module.types()) this.byToken.set(type.definition.token, new TypeNode(type, file, this.byName));
    const outermost: TypeNode[] = [];
    for (const node of this.byToken.values()) {
      const { declaringType } = node.type.definition;
      const outer = declaringType && this.byToken.get(declaringType.token);
      node.parent = outer;
      (outer?.nested ?? outermost).push(node);
    }
    const namespaces = groupBy(outermost.sort(byLabel), (node) => node.type.definition.namespace);
    const named = [...namespaces].flatMap(([name, types]) =>
      name === '' ? [] : groupOf('namespace', name, { ...file, group: linkName(name) }, types),
    );
    this.top = [...named.sort(byLabel), ...(namespaces.get('') ?? [])];
  }
}

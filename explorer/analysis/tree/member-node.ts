import { parameterTypeTexts } from '../../../src/dotnet/types/csharp/declaration.ts';
import { typeText } from '../../../src/dotnet/types/csharp/type-text.ts';
import { MethodDefinition } from '../../../src/dotnet/types/method-definition.ts';
import type { MemberDefinition } from '../../../src/dotnet/types/type-definition.ts';
import { formatType } from '../../../src/jvm/classfile/java-text.ts';
import { Field, Method } from '../../../src/jvm/classfile/members.ts';
import type { Selected } from '../../../src/workspace/selection.ts';
import type { MemberView, TypeView } from '../../../src/workspace/view.ts';
import type { Place } from '../../place.ts';
import type { Face } from '../outline.ts';
import { unqualified } from '../unqualified.ts';
import { LinkNames, TreeNode } from './node.ts';

export type Definition = MemberDefinition | Field | Method;

function signatureOf(definition: Definition): string | undefined {
  if (definition instanceof Method) return `(${unqualified(definition.type.parameters.map(formatType).join(', '))})`;
  if (definition instanceof Field) return `: ${unqualified(formatType(definition.type))}`;
  if (definition.kind === 'method') return `(${parameterTypeTexts(definition).join(', ')})`;
  return definition.kind === 'event' ? undefined : `: ${typeText(definition.type, definition)}`;
}

export class MemberNode extends TreeNode {
  readonly #view: MemberView;
  readonly #linkName: string;

  constructor(view: MemberView, names: LinkNames<MemberNode>) {
    super();
    this.#view = view;
    this.#linkName = names.add(view.name, this);
  }

  get label(): string {
    return this.#view.name;
  }

  get kind(): string {
    return this.#view.kind;
  }

  get place(): Place {
    return { ...this.parent?.place, member: this.#linkName };
  }

  get definition(): Definition {
    return this.#view.definition as Definition;
  }

  get size(): number {
    const { definition } = this;
    if (definition instanceof MethodDefinition) return this.orFailure(() => definition.body?.codeSize ?? 0, 0);
    return 'size' in definition ? definition.size : 0;
  }

  /** An explicit implementation's name starts with a whole namespace. */
  override get face(): Face {
    return { ...super.face, label: this.label.replace(/^.+(?=\.[^.<>]+$)/, unqualified) };
  }

  override get isLeaf(): boolean {
    return true;
  }

  override get detail(): string | undefined {
    return this.orFailure(() => signatureOf(this.definition), undefined);
  }

  override get type(): TypeView {
    return this.parent?.type as TypeView;
  }

  override get member(): MemberView {
    return this.#view;
  }

  /** A property or an event stands for its accessors. */
  override get selected(): readonly Selected[] {
    const { type, member } = this;
    const isAccessor = ({ definition }: MemberView): boolean =>
      definition instanceof MethodDefinition && definition.accessorOf === this.definition;
    return [{ type, methods: member.kind === 'method' ? [member] : type.members.filter(isAccessor) }];
  }

  protected findChildren(): readonly TreeNode[] {
    return [];
  }
}

export function memberNodes(type: TypeView): MemberNode[] {
  const names = new LinkNames<MemberNode>();
  return type.members.map((member) => new MemberNode(member, names));
}

export function membersOf(node: TreeNode): MemberNode[] {
  return node.children.filter((child) => child instanceof MemberNode);
}

import type { Platform } from '../workspace/host.ts';
import type { Inputs } from '../workspace/inputs.ts';
import { everything, overSelection, type Selectors } from '../workspace/selection.ts';
import type { MemberKind, MemberView } from '../workspace/view.ts';
import type { Watcher } from '../workspace/watcher.ts';

export interface ListRequest extends Selectors {
  /** Leaves the members out. */
  readonly typesOnly?: boolean;
  /** Only what is public or protected. */
  readonly public?: boolean;
}

export interface ListedMember {
  readonly kind: MemberKind;
  readonly name: string;
  readonly declaration: string;
  readonly attributes: readonly string[];
}

export interface ListedType {
  readonly path: string;
  readonly platform: Platform;
  readonly kind: string;
  readonly name: string;
  readonly declaration: string;
  readonly attributes: readonly string[];
  readonly members: readonly ListedMember[];
}

export type TypeHead = Omit<ListedType, 'members'>;

function* listMembers(members: readonly MemberView[]): Generator<ListedMember> {
  for (const { kind, name, declaration, attributes } of members) yield { kind, name, declaration, attributes };
}

/** What `present` makes of each type. Members are spelled as they are read, so a huge type need not be held whole. */
export function listEach<Result>(
  inputs: Inputs,
  request: ListRequest,
  watcher: Watcher,
  present: (type: TypeHead, members: Iterable<ListedMember>) => Iterable<Result>,
): Iterable<Result> {
  const isShown = (item: { readonly isExposed: boolean }): boolean => !request.public || item.isExposed;
  return overSelection(inputs.inPassing(), request, watcher, function* (module, selected) {
    const { path, platform } = module;
    for (const { type, methods } of selected ?? everything(module)) {
      if (!isShown(type)) continue;
      const { kind, name, declaration, attributes } = type;
      const members = request.typesOnly ? [] : (methods ?? type.members).filter(isShown);
      yield* present({ path, platform, kind, name, declaration, attributes }, listMembers(members));
    }
  });
}

/** Types and their members, with readable signatures, attributes and annotations. */
export function list(inputs: Inputs, request: ListRequest = {}, watcher: Watcher = {}): Iterable<ListedType> {
  return listEach(inputs, request, watcher, (type, members) => [Object.assign(type, { members: [...members] })]);
}

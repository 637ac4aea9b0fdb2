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

function listMember({ kind, name, declaration, attributes }: MemberView): ListedMember {
  return { kind, name, declaration, attributes };
}

/** Types and their members, with readable signatures, attributes and annotations. */
export function list(inputs: Inputs, request: ListRequest = {}, watcher: Watcher = {}): Iterable<ListedType> {
  const isShown = (item: { readonly isExposed: boolean }): boolean => !request.public || item.isExposed;
  return overSelection(inputs.inPassing(), request, watcher, function* (module, selected) {
    const { path, platform } = module;
    for (const { type, methods } of selected ?? everything(module)) {
      if (!isShown(type)) continue;
      const { kind, name, declaration, attributes } = type;
      const members = request.typesOnly ? [] : (methods ?? type.members).filter(isShown).map(listMember);
      yield { path, platform, kind, name, declaration, attributes, members };
    }
  });
}

/** From what `refs` and `deps` report to rows that link into the tree. */
import type { Declaration, Use, UseKind } from '../../src/analysis/references/results.ts';
import { oncePer } from '../../src/binary/maps.ts';
import { shortPlace } from '../../src/binary/text.ts';
import type { Place } from '../place.ts';
import { orOnFault } from '../workers/work.ts';
import { targetOf } from './links.ts';
import { labelAt } from './listing.ts';
import type { Session } from './session.ts';
import { membersOf } from './tree/member-node.ts';
import type { TreeNode } from './tree/node.ts';

export interface Named {
  readonly text: string;
  /** `undefined` for what is not in the open files. */
  readonly place: Place | undefined;
}

export interface UseRow {
  readonly kind: UseKind;
  readonly from: Named;
  readonly to: Named;
  readonly through: string | undefined;
  /** The source line or the offset, and the instruction or else the declaration. */
  readonly where: Named;
}

const membersByDescriptor = oncePer(
  (file: TreeNode): Map<string, TreeNode> =>
    new Map(membersOf(file).map((node) => [`${node.member.name}.${node.member.descriptor}`, node])),
);

function placeOf(session: Session, { platform, kind, path, token, name, descriptor }: Declaration): Place | undefined {
  const file = path === null ? undefined : session.fileAt(path);
  if (file === undefined || kind === 'module') return file?.place;
  if (platform === 'dotnet') return token === null ? undefined : targetOf(session, file.module, token).place;
  return name === null ? file.place : membersByDescriptor(file).get(`${name}.${descriptor}`)?.place;
}

function named(session: Session, declaration: Declaration): Named {
  const place = orOnFault(() => placeOf(session, declaration));
  return { text: declaration.text, place };
}

/** It opens the files that it links to, so it is for the rows in view. */
export function useRow(session: Session, { kind, from, to, through, body, offset, source }: Use): UseRow {
  const { place } = named(session, body ?? from);
  const line = source && shortPlace(source);
  return {
    kind,
    from: named(session, from),
    to: named(session, to),
    through: through?.text,
    where: {
      text: line ?? (offset === null ? 'declaration' : labelAt(from.platform, offset)),
      place: place && { ...place, view: 'code', offset: offset === null ? undefined : `${offset}` },
    },
  };
}

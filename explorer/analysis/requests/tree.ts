import { hex } from '../../../src/binary/text.ts';
import type { Platform } from '../../../src/workspace/host.ts';
import type { Place } from '../../place.ts';
import type { Failure, Page, Window } from '../../workers/protocol.ts';
import { type Face, type Opened, type OutlineRow, outlinePage, type Revealed, revealIn } from '../outline.ts';
import type { Session } from '../session.ts';
import { FileNode } from '../tree/file-node.ts';
import type { TreeNode } from '../tree/node.ts';

/** What is selected, as far as every view needs to know. */
export interface Subject extends Face {
  /** What it is in, outermost first. */
  readonly around: readonly Face[];
  readonly level: 'files' | 'file' | 'namespace' | 'type' | 'member';
  /** Of the one file that it is in. A file that is too damaged to open is `unknown`. */
  readonly format?: 'assembly' | 'class' | 'pdb' | 'unknown';
  readonly platform?: Platform;
  readonly failure?: Failure;
  /** The offset of the fault, if it is in this file. */
  readonly faultAt?: string;
  readonly isEmpty: boolean;
}

function levelOf(node: TreeNode): Subject['level'] {
  if (node.file === undefined) return 'files';
  if (node.place.member !== undefined) return 'member';
  if (node.place.type !== undefined || node.file.format === 'class') return 'type';
  return node instanceof FileNode ? 'file' : 'namespace';
}

export function subject(session: Session, { place }: { place: Place }): Subject {
  const node = session.find(place);
  const isEmpty = node.children.length === 0;
  const around: Face[] = [];
  for (let outer = node.parent; outer !== undefined; outer = outer.parent)
    if (outer !== session.root || session.find({}) === outer) around.unshift(outer.face);
  const { face, file } = node;
  const failure = node.failure ?? file?.failure;
  const format = file && (file.isReadable ? (file.format as Subject['format']) : 'unknown');
  const platform = format === 'class' ? 'jvm' : format === 'assembly' ? 'dotnet' : undefined;
  const faultAt = failure?.fault && failure.fault.file === file?.entry.path ? hex(failure.fault.offset) : undefined;
  return { ...face, around, level: levelOf(node), format, platform, failure, faultAt, isEmpty };
}

export function rows(session: Session, question: Opened & Window & { place: Place }): Page<OutlineRow> {
  return outlinePage(session.root, question);
}

export function reveal(session: Session, question: Opened & { place: Place }): Revealed {
  return revealIn(session.root, session.find(question.place), question, question.open.length === 0);
}

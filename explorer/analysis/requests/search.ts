import { oncePer } from '../../../src/binary/maps.ts';
import type { Page, Window, Work } from '../../workers/protocol.ts';
import { Memo, pageOf } from '../../workers/work.ts';
import type { Face } from '../outline.ts';
import type { Session } from '../session.ts';
import { FileNode, filesOf } from '../tree/file-node.ts';
import { GroupNode, isReferences, type TreeNode } from '../tree/node.ts';

export interface Match extends Face {
  /** What it is in. */
  readonly context: string;
}

interface Named {
  readonly node: TreeNode;
  /** In lower case. */
  readonly name: string;
  readonly outer: Named | undefined;
}

const indexes = new Memo<readonly Named[]>(1);
const resultsOf = oncePer((_: Session) => new Memo<readonly TreeNode[]>());

function* indexOf({ root }: Session): Work<Named[]> {
  const total = filesOf(root).length;
  const all: Named[] = [];
  let done = 0;
  function* add(parent: TreeNode, outer: Named | undefined): Work<void> {
    for (const node of parent.children) {
      if (isReferences(node)) continue;
      const named = { node, name: node.label.toLowerCase(), outer };
      all.push(named);
      if (node.isLeaf) continue;
      if (node instanceof FileNode) done++;
      yield { text: 'Reading names', fraction: total > 1 ? done / total : undefined };
      yield* add(node, named);
    }
  }
  yield* add(root, undefined);
  return all;
}

/** The words before the last must be found in what is around it. */
function isWithin({ outer }: Named, word: string): boolean {
  return outer !== undefined && (outer.name.includes(word) || isWithin(outer, word));
}

function* matchesOf(session: Session, query: string): Work<TreeNode[]> {
  const whole = query.toLowerCase().trim();
  const words = whole.split(/::|[\s./$+#]/).filter((word) => word !== '');
  const last = words.pop() ?? whole;
  // The very name, then names that start with it, then the rest; in each, types and files before members.
  const ranks: TreeNode[][] = [[], [], [], [], [], []];
  for (const named of yield* indexes.get(session, () => indexOf(session))) {
    const { node, name } = named;
    const word = name.includes(whole) ? whole : last;
    const at = name.indexOf(word);
    if (at < 0 || (word === last && !words.every((outer) => isWithin(named, outer)))) continue;
    const isExact = at === 0 && (name.length === word.length || name[word.length] === '<');
    ranks[2 * (isExact ? 0 : at === 0 ? 1 : 2) + Number(node.member !== undefined)].push(node);
  }
  return ranks.flat();
}

function contextOf({ parent }: TreeNode): string {
  if (parent?.parent === undefined) return '';
  const isOutermost = parent instanceof GroupNode || (parent instanceof FileNode && parent.format !== 'class');
  const outer = isOutermost ? '' : contextOf(parent);
  return outer === '' ? parent.label : `${parent.label} · ${outer}`;
}

export function* rows(session: Session, question: Window & { query: string }): Work<Page<Match>> {
  const nodes = yield* resultsOf(session).get(question.query, () => matchesOf(session, question.query));
  return pageOf(nodes, question, (node) => ({ ...node.face, context: contextOf(node) }));
}

import { reading } from '../../../src/binary/errors.ts';
import { decodeUtf8 } from '../../../src/binary/text.ts';
import { TextSink } from '../../../src/binary/text-sink.ts';
import { writeModule } from '../../../src/commands/disasm.ts';
import type { Place } from '../../place.ts';
import type { Page, Window, Work } from '../../workers/protocol.ts';
import { Memo, pageOf } from '../../workers/work.ts';
import type { Session } from '../session.ts';
import type { FileNode } from '../tree/file-node.ts';
import type { TreeNode } from '../tree/node.ts';

const texts = new Memo<readonly string[]>(2);

function* linesOf(node: TreeNode, { module, inputs }: FileNode): Work<string[]> {
  const out = new TextSink();
  const { selected, member } = node;
  // ILAsm text has no way to show a field alone.
  const shown = selected?.[0]?.methods?.length === 0 ? node.parent?.selected : selected;
  const writing = writeModule(out, inputs, module, { verbose: member === undefined }, shown);
  const lines: string[] = [];
  for (let isDone = false; !isDone; ) {
    isDone = reading(module.path, () => writing.next().done === true);
    for (const line of decodeUtf8(out.take()).split('\n').slice(0, -1)) lines.push(line.replaceAll('\t', '  '));
    yield { text: 'Disassembling' };
  }
  return lines;
}

/** What `disasm` prints: ILAsm text, or `javap`'s. */
export function* rows(session: Session, question: Window & { place: Place }): Work<Page<string>> {
  const node = session.find(question.place);
  return pageOf(yield* texts.get(node, () => linesOf(node, session.fileOf(question.place))), question, (line) => line);
}

import { reading } from '../../../src/binary/errors.ts';
import { oncePer } from '../../../src/binary/maps.ts';
import { abridged } from '../../../src/commands/abridge.ts';
import { opcodeFacts } from '../../../src/commands/blocks.ts';
import { assemblyNotes, classNotes, type StackNote, type StackNotes } from '../../../src/commands/stack.ts';
import type { MethodDefinition } from '../../../src/dotnet/types/method-definition.ts';
import type { Method } from '../../../src/jvm/classfile/members.ts';
import { numberIn, type Place } from '../../place.ts';
import type { Page, Window, Work } from '../../workers/protocol.ts';
import { Memo, orOnFault, pageOf } from '../../workers/work.ts';
import { type Target, targetOf } from '../links.ts';
import { bodyLines, type InstructionLine, labelAt, type TextLine } from '../listing.ts';
import type { Session } from '../session.ts';
import { shortOperand } from '../short-operand.ts';
import type { FileNode } from '../tree/file-node.ts';
import { MemberNode, membersOf } from '../tree/member-node.ts';
import type { TreeNode } from '../tree/node.ts';
import { unqualified } from '../unqualified.ts';
import { variableNamer } from '../variables.ts';

export interface HeadingRow {
  readonly kind: 'heading';
  readonly text: string;
  readonly place: Place;
}

export interface InstructionRow extends StackNote {
  readonly kind: 'instruction';
  /** Of the instruction itself. */
  readonly place: Place;
  readonly offset: number;
  readonly label: string;
  readonly isTarget: boolean;
  readonly line?: number;
  readonly opcode: string;
  readonly flow: string;
  readonly meaning: string;
  readonly operand?: string;
  /** The same without namespaces and packages. */
  readonly shortOperand?: string;
  readonly variable?: string;
  /** The operand in parts, each of which leads to an offset. */
  readonly jumps?: readonly { readonly text: string; readonly offset: number }[];
  readonly reference?: Target & { readonly text: string; readonly row: { readonly place: Place } };
}

export type CodeRow = HeadingRow | TextLine | InstructionRow;
type Line = HeadingRow | TextLine | InstructionLine;

/** A switch may have thousands, and a row has room for few. */
const MOST_JUMPS = 256;
const MOST_STACK_VALUES = 32;

function declarationLines(node: TreeNode): Line[] {
  const declared = node.member ?? node.type;
  if (declared === undefined) return [];
  return [
    ...declared.attributes.map((text): Line => ({ kind: 'attribute', text: abridged(text) })),
    { kind: 'heading', text: declared.declaration, place: node.place },
  ];
}

function* linesOf(node: TreeNode): Work<Line[]> {
  const members = membersOf(node instanceof MemberNode ? (node.parent as TreeNode) : node);
  const own = node instanceof MemberNode ? node.selected[0].methods : undefined;
  const parts = [node, ...members.filter((each) => each !== node && (own?.includes(each.member) ?? true))];
  const lines: Line[] = [];
  for (const [i, part] of parts.entries()) {
    const isField = part.member?.kind === 'field';
    if (i > 0 && !(isField && parts[i - 1].member?.kind === 'field')) lines.push({ kind: 'blank', text: '' });
    const read = (): Line[] => [
      ...declarationLines(part),
      ...(part instanceof MemberNode && part.kind === 'method' ? bodyLines(part) : []),
    ];
    const found = orOnFault(
      () => reading((part.file as FileNode).entry.path, read),
      ({ message }): Line[] => [
        { kind: 'heading', text: part.label, place: part.place },
        { kind: 'damage', text: message },
      ],
    );
    for (const line of found) lines.push(line);
    yield { text: 'Disassembling', fraction: i / parts.length };
  }
  return lines;
}

const notesIn = oncePer(({ module, inputs }: FileNode): ((method: Method & MethodDefinition) => StackNotes) =>
  module.platform === 'jvm' ? classNotes(module) : assemblyNotes(inputs, module),
);

const notesOf = oncePer(
  (method: MemberNode): Pick<StackNotes, 'at'> =>
    orOnFault(
      () => notesIn(method.file as FileNode)(method.definition as Method & MethodDefinition),
      ({ message }) => ({
        at: (offset: number) => ({ stack: undefined, invalid: offset === 0 ? message : undefined }),
      }),
    ),
);

function instructionRow(
  session: Session,
  { method, instruction, isTarget }: InstructionLine,
  isPlain: boolean,
): InstructionRow {
  const file = method.file as FileNode;
  const { platform } = file.module;
  const { offset, opcode, operand, reference, targets, line } = instruction;
  const { flow, meaning } = opcodeFacts(platform, opcode);
  const note = isPlain ? { stack: undefined } : notesOf(method).at(offset);
  const texts = targets && operand?.split(', ', MOST_JUMPS);
  return {
    kind: 'instruction',
    ...{ offset, isTarget, line, opcode, flow, meaning, operand },
    ...note,
    shortOperand: shortOperand(method, instruction),
    variable: orOnFault(() => variableNamer(method)(instruction)),
    stack:
      note.stack &&
      (note.stack.length > MOST_STACK_VALUES ? ['…', ...note.stack.slice(-MOST_STACK_VALUES)] : note.stack).map(
        unqualified,
      ),
    place: { ...method.place, offset: `${offset}` },
    label: labelAt(platform, offset),
    jumps: targets?.slice(0, MOST_JUMPS).map((target, i) => ({ text: texts?.[i] ?? '', offset: target })),
    reference:
      reference === undefined || isPlain
        ? undefined
        : {
            ...targetOf(session, file.module, Number(reference)),
            text: platform === 'jvm' ? `#${reference}` : `${reference}`,
            row: { place: { ...method.place, view: 'tables', row: `${reference}` } },
          },
  };
}

const listings = new Memo<readonly Line[]>(16);

function listingOf(session: Session, place: Place): Work<readonly Line[]> {
  const node = session.find(place);
  return listings.get(node, () => linesOf(node));
}

/** Of a type or a member. Rows that are `isPlain` have no stack and no links, and resolve nothing. */
export function* rows(session: Session, question: Window & { place: Place; isPlain?: boolean }): Work<Page<CodeRow>> {
  return pageOf(yield* listingOf(session, question.place), question, (line) =>
    line.kind === 'instruction' ? instructionRow(session, line, question.isPlain === true) : line,
  );
}

/** The row of the instruction at the place's `offset`, or -1. */
export function* locate(session: Session, { place }: { place: Place }): Work<number> {
  const offset = numberIn(place.offset);
  return (yield* listingOf(session, place)).findIndex(
    (line) => line.kind === 'instruction' && line.instruction.offset === offset,
  );
}

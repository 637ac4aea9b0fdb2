/** The lines of a method's code, before the stack and the links are worked out for those that are on screen. */

import { cached, oncePer } from '../../src/binary/maps.ts';
import { type ListedCode, type ListedInstruction, listedCode } from '../../src/commands/instructions.ts';
import { labelOf } from '../../src/dotnet/cil/instructions.ts';
import { NIL } from '../../src/dotnet/metadata/token.ts';
import { localTypes } from '../../src/dotnet/signatures/signatures.ts';
import { typeText } from '../../src/dotnet/types/csharp/type-text.ts';
import { MethodDefinition } from '../../src/dotnet/types/method-definition.ts';
import { sourceLines } from '../../src/dotnet/types/source-lines.ts';
import type { Method } from '../../src/jvm/classfile/members.ts';
import type { DotnetModuleView } from '../../src/workspace/dotnet-view.ts';
import type { Platform } from '../../src/workspace/host.ts';
import type { FileNode } from './tree/file-node.ts';
import type { MemberNode } from './tree/member-node.ts';

export interface TextLine {
  readonly kind: 'attribute' | 'directive' | 'region' | 'source' | 'damage' | 'blank';
  readonly text: string;
  /** What it means, where that is not plain. */
  readonly meaning?: string;
}

export interface InstructionLine {
  readonly kind: 'instruction';
  readonly method: MemberNode;
  readonly instruction: ListedInstruction;
  readonly isTarget: boolean;
}

const MAX_STACK = 'The most values that the evaluation stack ever holds in this method.';
const LOCALS = 'The local variables, by number.';

export function labelAt(platform: Platform, offset: number): string {
  return platform === 'dotnet' ? labelOf(offset) : `${offset}`;
}

function directivesOf(method: MemberNode, { maxStack }: ListedCode): TextLine[] {
  const { definition } = method;
  if (!(definition instanceof MethodDefinition)) {
    const text = `stack=${maxStack}, locals=${(definition as Method).code?.maxLocals}`;
    return [{ kind: 'directive', text, meaning: 'The slots that the operand stack and the local variables need.' }];
  }
  const { module, token, body } = definition;
  const names = ((method.file as FileNode).module as DotnetModuleView).pdb?.localNames(token);
  const locals = localTypes(module.metadata, body?.localSignature ?? NIL).map(
    (type, slot) => `[${slot}] ${typeText(type, definition)} ${names?.get(slot) ?? `V_${slot}`}`,
  );
  const [head, meaning] = body?.initLocals
    ? ['.locals init', `${LOCALS} With init, each starts as zero.`]
    : ['.locals', LOCALS];
  const texts = locals.map(
    (local, slot) =>
      (slot === 0 ? `${head} (` : ' '.repeat(head.length + 2)) + local + (slot === locals.length - 1 ? ')' : ','),
  );
  return [
    { kind: 'directive', text: `.maxstack ${maxStack}`, meaning: MAX_STACK },
    ...texts.map((text): TextLine => ({ kind: 'directive', text, meaning })),
  ];
}

/** By offset, the ends and starts of protected regions and their handlers. */
function regionsOf(platform: Platform, { handlers }: ListedCode): Map<number, Set<string>> {
  const regions = new Map<number, Set<string>>();
  const add = (offset: number, text: string): unknown => cached(regions, offset, () => new Set()).add(text);
  const range = (start: number, end: number): string => `${labelAt(platform, start)} to ${labelAt(platform, end)}`;
  for (const { kind, tryStart, tryEnd, handlerStart, filterStart, catchType } of handlers) {
    if (filterStart !== undefined) add(filterStart, `filter for ${range(tryStart, tryEnd)}`);
    const handler = kind === 'filter' ? 'catch what the filter accepts' : kind === 'any' ? 'catch anything' : kind;
    add(handlerStart, `${handler}${catchType === undefined ? '' : ` ${catchType}`} from ${range(tryStart, tryEnd)}`);
  }
  // The outermost is listed last, and opens first.
  for (const { tryStart, tryEnd } of handlers.toReversed()) add(tryStart, `try ${range(tryStart, tryEnd)}`);
  return regions;
}

const sourcesOf = oncePer((_: FileNode) => new Map<unknown, string[]>());

function sourceText({ file, definition }: MemberNode, offset: number, line: number): string | undefined {
  const { module } = file as FileNode;
  if (module.platform === 'jvm' || !(definition instanceof MethodDefinition)) return undefined;
  const point = module.pdb?.lineAt(definition.token, offset);
  const document = point && module.pdb?.document(point.document);
  // A line of IL would only repeat its instruction.
  if (document === undefined || /\.il$/i.test(document.name)) return undefined;
  return cached(sourcesOf(file as FileNode), document, () => sourceLines(module.definition, document))[
    line - 1
  ]?.trim();
}

export function bodyLines(method: MemberNode): (TextLine | InstructionLine)[] {
  const { module } = method.file as FileNode;
  const code = listedCode(module, method.definition);
  if (code === undefined) return [];
  const lines: (TextLine | InstructionLine)[] = directivesOf(method, code);
  const regions = regionsOf(module.platform, code);
  const targets = new Set(code.instructions.flatMap((instruction) => instruction.targets ?? []));
  let lastLine: number | undefined;
  for (const instruction of code.instructions) {
    const { offset, line = lastLine } = instruction;
    for (const text of regions.get(offset) ?? []) lines.push({ kind: 'region', text });
    const source = line === undefined || line === lastLine ? undefined : sourceText(method, offset, line);
    if (source !== undefined) lines.push({ kind: 'source', text: source });
    lastLine = line;
    lines.push({ kind: 'instruction', method, instruction, isTarget: targets.has(offset) });
  }
  return lines;
}

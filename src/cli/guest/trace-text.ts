/** A trace for people: a line for each step, under the method and the source line that it belongs to. */
import picocolors from 'picocolors';
import { escapeControls } from '../../binary/text.ts';
import type { TextSink } from '../../binary/text-sink.ts';
import { labelOf } from '../../dotnet/cil/instructions.ts';
import { stringLiteral } from '../../dotnet/types/csharp/literal.ts';
import type { TracedInstruction } from '../../engine/trace/points.ts';
import type { TraceStep } from '../../engine/trace/steps.ts';
import type { Colours } from '../page.ts';
import { fileName } from './ending.ts';

const NUMBER_WIDTH = 6;
const GUTTER = NUMBER_WIDTH + 2;
const OPCODE_WIDTH = 10;
const INSTRUCTION_WIDTH = 50;
const INDENT = 2;
/** Past this depth the heading says how deep a call is, so that a line's length has a bound. */
const DEEPEST_INDENT = 24;
const LEGEND =
  'Each step shows an instruction and the [stack] after it, top last. #1 is an object, and &x points to x.';

const encoder = new TextEncoder();

/** An instruction's text, encoded once. */
interface Lines {
  readonly heading: Uint8Array;
  readonly source: Uint8Array | undefined;
  readonly start: Uint8Array;
}

/** A colour's codes. */
type Paint = readonly [on: string, off: string];

function paintOf(colour: (text: string) => string): Paint {
  const [on, off] = colour('|').split('|');
  return [on, off];
}

export class TraceText {
  readonly #sink: TextSink;
  readonly #colours: Colours;
  readonly #paints: Readonly<Record<'type' | 'change' | 'allocation' | 'output' | 'exception', Paint>>;
  /** By the instruction's id. */
  readonly #lines: Lines[] = [];
  #previous: TraceStep | undefined;

  constructor(sink: TextSink, hasColour: boolean) {
    const colours = picocolors.createColors(hasColour);
    const [type, change, allocation, output, exception] = [
      colours.dim,
      colours.cyan,
      colours.yellow,
      colours.green,
      colours.red,
    ].map(paintOf);
    this.#sink = sink;
    this.#colours = colours;
    this.#paints = { type, change, allocation, output, exception };
  }

  print(step: TraceStep): void {
    const sink = this.#sink;
    const { instruction, depth, stack } = step;
    const lines = this.#lines[instruction.id] ?? this.#linesOf(instruction);
    const indent = INDENT * Math.min(depth, DEEPEST_INDENT);
    this.#printContext(step, lines, indent);
    sink.decimal(step.index, NUMBER_WIDTH).spaces(GUTTER - NUMBER_WIDTH + indent + INDENT);
    this.#put(lines.start);
    const [dim, normal] = this.#paints.type;
    for (let i = 0; i < stack.length; i++) {
      const { type, value } = stack[i];
      if (i > 0) sink.text(', ');
      if (type !== 'null') {
        sink.text(dim);
        this.#escaped(type).text(normal).spaces(1);
      }
      this.#escaped(value);
    }
    sink.text(']');
    this.#printEffects(step);
    sink.newline();
    this.#previous = step;
  }

  #printContext({ instruction, depth, within }: TraceStep, lines: Lines, indent: number): void {
    const sink = this.#sink;
    const previous = this.#previous;
    if (previous === undefined) sink.text(this.#colours.dim(LEGEND)).newline().newline();
    const isSameCall =
      previous?.depth === depth &&
      previous.instruction.signature === instruction.signature &&
      previous.instruction.opcode !== 'ret';
    if (!isSameCall) {
      sink
        .spaces(GUTTER + indent)
        .text(previous !== undefined && previous.depth > depth && instruction.offset > 0 ? 'back in ' : '');
      this.#put(lines.heading);
      if (within !== undefined) this.#escaped(`, called from inside ${within.opcode} ${within.operand}`);
      if (depth > DEEPEST_INDENT) sink.text(', ').decimal(depth).text(' calls deep');
      sink.newline();
    }
    if (lines.source !== undefined && !(isSameCall && previous.instruction.source?.line === instruction.source?.line)) {
      sink.spaces(GUTTER + indent + INDENT);
      this.#put(lines.source);
    }
  }

  #printEffects({ changes, allocations, output, errorOutput, returned, exception }: TraceStep): void {
    const sink = this.#sink;
    const paints = this.#paints;
    for (const { name, value } of changes) {
      sink.spaces(2).text(paints.change[0]);
      this.#escaped(name).text(' = ');
      this.#escaped(value).text(paints.change[1]);
    }
    for (let i = 0; i < allocations.length; i++) {
      const { type, count, bytes } = allocations[i];
      (i === 0 ? sink.spaces(2) : sink.text(', ')).text(paints.allocation[0]).text(i === 0 ? 'allocates ' : '');
      if (count > 1) sink.decimal(count).text(' x ');
      this.#escaped(type).text(' (').decimal(bytes).text(' bytes)').text(paints.allocation[1]);
    }
    if (returned !== undefined) this.#note(paints.change, `returns ${returned.value}`);
    if (output !== '') this.#note(paints.output, `prints ${stringLiteral(output)}`);
    if (errorOutput !== '') this.#note(paints.output, `prints ${stringLiteral(errorOutput)} to standard error`);
    if (exception !== undefined) this.#note(paints.exception, `throws ${exception}`);
  }

  #note([on, off]: Paint, text: string): void {
    this.#sink.spaces(2).text(on);
    this.#escaped(text).text(off);
  }

  #put(bytes: Uint8Array): void {
    const sink = this.#sink;
    sink.reserve(bytes.length).set(bytes, sink.length);
    sink.length += bytes.length;
  }

  /** Printable ASCII needs no look for controls. */
  #escaped(text: string): TextSink {
    const sink = this.#sink;
    const buffer = sink.reserve(text.length);
    for (let i = 0, at = sink.length; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      if (unit < 0x20 || unit > 0x7e) return sink.text(escapeControls(text));
      buffer[at + i] = unit;
    }
    sink.length += text.length;
    return sink;
  }

  #linesOf({ id, signature, offset, opcode, operand = '', source }: TracedInstruction): Lines {
    const { bold, dim } = this.#colours;
    const place =
      source && `// ${fileName(source.file)}:${source.line}  ${source.text?.replaceAll('\t', ' ') ?? ''}`.trimEnd();
    const start = escapeControls(`${labelOf(offset)}  ${opcode.padEnd(OPCODE_WIDTH)} ${operand}`).padEnd(
      INSTRUCTION_WIDTH,
    );
    this.#lines[id] = {
      heading: encoder.encode(bold(escapeControls(signature))),
      source: place === undefined ? undefined : encoder.encode(`${dim(escapeControls(place))}\n`),
      start: encoder.encode(`${start} [`),
    };
    return this.#lines[id];
  }
}

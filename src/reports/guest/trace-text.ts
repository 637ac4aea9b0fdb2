/** A trace for people: a line for each step, under the method and the source line that it belongs to. */

import { type Phrase, phrase } from '../../binary/phrase.ts';
import { escapeControls, shortPlace } from '../../binary/text.ts';
import { labelOf } from '../../dotnet/cil/instructions.ts';
import { stringLiteral } from '../../dotnet/types/csharp/literal.ts';
import type { Activation } from '../../engine/trace/activation.ts';
import type { Point, TracedInstruction } from '../../engine/trace/points.ts';
import type { Describer, StepEffects } from '../../engine/trace/steps.ts';
import type { Colours } from '../page.ts';
import { coloursFor } from '../page.ts';
import { type Notation, TracePrinter } from './trace-printer.ts';

const NUMBER_WIDTH = 6;
const OPCODE_WIDTH = 10;
const INSTRUCTION_WIDTH = 50;
/** Past this depth the heading says how deep a call is, so that a line's length has a bound. */
const DEEPEST_INDENT = 24;
const LEGEND =
  'Each step shows an instruction and the [stack] after it, top last. #1 is an object, and &x points to x.';

/** By depth. */
const INDENTS = Array.from({ length: DEEPEST_INDENT + 1 }, (_, depth) => phrase('  '.repeat(depth + 2)));
const HEADING_GUTTER = phrase(' '.repeat(NUMBER_WIDTH - 2));
const BACK = phrase('back in ');
const EQUALS = phrase(' = ');

/** What stands above an instruction when the step before it was elsewhere. */
interface Context {
  readonly heading: Phrase;
  readonly source: Phrase | undefined;
}

type Paint = readonly [on: Phrase, off: Phrase];

function paintOf(colour: (text: string) => string, opening: string): Paint {
  const [on, off] = colour(`${opening}|`).split('|');
  return [phrase(`  ${on}`), phrase(off)];
}

function notationOf({ dim }: Colours): Notation {
  return {
    head: ({ offset, opcode, operand = '' }) =>
      `${escapeControls(`${labelOf(offset)}  ${opcode.padEnd(OPCODE_WIDTH)} ${operand}`).padEnd(INSTRUCTION_WIDTH)} [`,
    beforeValue: (type) => (type === 'null' ? '' : `${dim(escapeControls(type))} `),
    afterValue: '',
    separator: ', ',
    afterStack: ']',
    plainEnd: '\n',
    escape: escapeControls,
    isQuoted: false,
  };
}

export class TraceText extends TracePrinter {
  readonly #colours: Colours;
  readonly #paints: Readonly<Record<'change' | 'allocation' | 'result' | 'output' | 'exception', Paint>>;
  /** By the instruction's id. */
  readonly #contexts: Context[] = [];
  #previous: Activation | undefined;
  #previousLine: number | undefined;

  constructor(hasColour: boolean) {
    const colours = coloursFor(hasColour);
    super(notationOf(colours));
    this.#colours = colours;
    this.#paints = {
      change: paintOf(colours.cyan, ''),
      allocation: paintOf(colours.yellow, 'allocates '),
      result: paintOf(colours.cyan, 'returns '),
      output: paintOf(colours.green, 'prints '),
      exception: paintOf(colours.red, 'throws '),
    };
  }

  protected begin(activation: Activation, describer: Describer): void {
    const { instruction } = activation.point as Point;
    const indent = INDENTS[Math.min(activation.depth, DEEPEST_INDENT)];
    const line = instruction.source?.line;
    if (activation !== this.#previous || line !== this.#previousLine) {
      const { heading, source } = this.#contexts[instruction.id] ?? this.#contextOf(instruction);
      if (activation !== this.#previous)
        this.#printHeading(activation, describer.withinOf(activation), heading, indent);
      if (source !== undefined) {
        this.put(indent);
        this.put(source);
      }
      this.#previous = activation;
      this.#previousLine = line;
    }
    this.sink.decimal(describer.index, NUMBER_WIDTH);
    this.put(indent);
  }

  protected finish({ changes, allocations, returned, output, errorOutput, exception }: StepEffects): void {
    const { sink } = this;
    const paints = this.#paints;
    for (let i = 0; i < changes.length; i++) {
      this.put(paints.change[0]);
      this.putText(changes[i].name);
      this.put(EQUALS);
      this.putText(changes[i].value);
      this.put(paints.change[1]);
    }
    if (allocations.length > 0) this.put(paints.allocation[0]);
    for (let i = 0; i < allocations.length; i++) {
      const { type, count, bytes, isEstimate } = allocations[i];
      if (count > 1) sink.decimal(count).text(' x ');
      this.putText(type);
      sink
        .text(' (')
        .decimal(bytes)
        .text(isEstimate ? ' bytes, estimate' : ' bytes')
        .text(i === allocations.length - 1 ? ')' : '), ');
    }
    if (allocations.length > 0) this.put(paints.allocation[1]);
    if (returned !== undefined) this.#note(paints.result, returned.value);
    if (output !== '') this.#note(paints.output, stringLiteral(output));
    if (errorOutput !== '') this.#note(paints.output, `${stringLiteral(errorOutput)} to standard error`);
    if (exception !== undefined) this.#note(paints.exception, exception);
    sink.newline();
  }

  #printHeading(
    { depth, stepCount }: Activation,
    within: TracedInstruction | undefined,
    heading: Phrase,
    indent: Phrase,
  ): void {
    const { sink } = this;
    if (this.#previous === undefined) sink.text(this.#colours.dim(LEGEND)).newline().newline();
    this.put(HEADING_GUTTER);
    this.put(indent);
    if (stepCount > 0 && this.#previous !== undefined) this.put(BACK);
    this.put(heading);
    if (within !== undefined) this.putText(`, called from inside ${within.opcode} ${within.operand}`);
    if (depth > DEEPEST_INDENT) sink.text(', ').decimal(depth).text(' calls deep');
    sink.newline();
  }

  #note(paint: Paint, text: string): void {
    this.put(paint[0]);
    this.putText(text);
    this.put(paint[1]);
  }

  #contextOf({ id, signature, source }: TracedInstruction): Context {
    const { bold, dim } = this.#colours;
    const place = source && `// ${shortPlace(source)}  ${source.text?.replaceAll('\t', ' ') ?? ''}`;
    this.#contexts[id] = {
      heading: phrase(bold(escapeControls(signature))),
      source:
        place === undefined
          ? undefined
          : phrase(`${' '.repeat(NUMBER_WIDTH)}${dim(escapeControls(place.trimEnd()))}\n`),
    };
    return this.#contexts[id];
  }
}

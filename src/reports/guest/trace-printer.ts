/**
 * What both forms of a trace share. A trace has millions of lines, and the steps of one instruction differ in little
 * but their values. So all that lies between the values is encoded once, and copied eight bytes at a time.
 */

import { OVERRUN, type Phrase, phrase, storePhrase } from '../../binary/phrase.ts';
import { TextSink } from '../../binary/text-sink.ts';
import type { Activation } from '../../engine/trace/activation.ts';
import type { Point, TracedInstruction } from '../../engine/trace/points.ts';
import type { Describer, StackReader, StepEffects } from '../../engine/trace/steps.ts';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const MINUS = 0x2d;

interface Hole {
  readonly before: Phrase;
  readonly reader: StackReader;
}

interface Template {
  readonly holes: readonly Hole[];
  readonly end: Phrase;
  /** With the end of the line, for a step that has no effects. */
  readonly plainEnd: Phrase;
}

/** The constant parts of a line, escaped. */
export interface Notation {
  head(instruction: TracedInstruction): string;
  beforeValue(type: string): string;
  readonly afterValue: string;
  readonly separator: string;
  readonly afterStack: string;
  readonly plainEnd: string;
  /** For text that is not all printable ASCII. */
  escape(text: string): string;
  /** Quotes and backslashes get a backslash. */
  readonly isQuoted: boolean;
}

export abstract class TracePrinter {
  readonly sink = new TextSink(2 ** 17);
  readonly #notation: Notation;
  /** By the point's id. */
  readonly #templates: Template[] = [];
  readonly #types = new Map<string, Phrase>();
  #view = new DataView(this.sink.buffer.buffer);
  #buffer = this.sink.buffer;
  /** How far the view goes, less the overrun of a phrase. */
  #room = 0;

  constructor(notation: Notation) {
    this.#notation = notation;
  }

  print(activation: Activation, describer: Describer): void {
    const { sink } = this;
    const { stack } = activation;
    const point = activation.point as Point;
    const { holes, end, plainEnd } = this.#templates[point.id] ?? this.#templateOf(point, describer);
    this.begin(activation, describer);
    for (let i = 0; i < holes.length; i++) {
      const { before, reader } = holes[i];
      this.put(before);
      if (reader.isInt32) {
        const number: number = stack[reader.at];
        if (number < 0) sink.char(MINUS).decimal(-number);
        else sink.decimal(number);
      } else {
        const { type, value } = reader.read(stack, activation);
        if (reader.type === undefined) this.putType(type);
        this.putText(value);
      }
    }
    const effects = describer.effectsOf(activation);
    this.put(effects === undefined ? plainEnd : end);
    if (effects !== undefined) this.finish(effects);
  }

  /** What comes before the instruction. */
  protected abstract begin(activation: Activation, describer: Describer): void;

  /** The rest of the line. */
  protected abstract finish(effects: StepEffects): void;

  protected put(text: Phrase): void {
    const { length } = text;
    const { sink } = this;
    const at = sink.length;
    if (at + length > this.#room || sink.buffer !== this.#buffer) this.#makeRoom(length);
    sink.length = storePhrase(this.#view, at, text);
  }

  protected putType(type: string): void {
    let before = this.#types.get(type);
    if (before === undefined) {
      before = phrase(this.#notation.beforeValue(type));
      this.#types.set(type, before);
    }
    this.put(before);
  }

  /** Any text, escaped. */
  protected putText(text: string): void {
    const { sink } = this;
    const buffer = sink.reserve(2 * text.length);
    let at = sink.length;
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      if (unit < 0x20 || unit > 0x7e) return void sink.text(this.#notation.escape(text));
      if ((unit === QUOTE || unit === BACKSLASH) && this.#notation.isQuoted) buffer[at++] = BACKSLASH;
      buffer[at++] = unit;
    }
    sink.length = at;
  }

  #makeRoom(length: number): void {
    this.#buffer = this.sink.reserve(length + OVERRUN);
    this.#view = new DataView(this.#buffer.buffer);
    this.#room = this.#view.byteLength - OVERRUN;
  }

  #templateOf(point: Point, describer: Describer): Template {
    const notation = this.#notation;
    let text = notation.head(point.instruction);
    const holes = describer.readersOf(point).map((reader, i) => {
      const type = reader.type === undefined ? '' : notation.beforeValue(reader.type);
      const before = phrase(text + (i === 0 ? '' : notation.separator) + type);
      text = notation.afterValue;
      return { before, reader };
    });
    text += notation.afterStack;
    this.#templates[point.id] = { holes, end: phrase(text), plainEnd: phrase(text + notation.plainEnd) };
    return this.#templates[point.id];
  }
}

/** A trace as JSON Lines. All that an instruction's lines have in common is encoded once. */
import type { TextSink } from '../../binary/text-sink.ts';
import type { TracedInstruction } from '../../engine/trace/points.ts';
import type { TraceStep } from '../../engine/trace/steps.ts';
import { toJson } from '../page.ts';

const encoder = new TextEncoder();
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const CLOSE = 0x7d;
const STEP = encoder.encode('],"step":');
const DEPTH = encoder.encode(',"depth":');
const NO_BYTES = encoder.encode(',"allocatedBytes":0}\n');
const CHANGES = encoder.encode(',"changes":[');

export class JsonLines {
  readonly #sink: TextSink;
  /** By the instruction's id. */
  readonly #heads: Uint8Array[] = [];
  readonly #typeHeads = new Map<string, Uint8Array>();

  constructor(sink: TextSink) {
    this.#sink = sink;
  }

  print(step: TraceStep): void {
    const sink = this.#sink;
    const { instruction, stack, changes, allocatedBytes, allocations, output, errorOutput, exception } = step;
    this.#put(this.#heads[instruction.id] ?? this.#headOf(instruction));
    for (let i = 0; i < stack.length; i++) {
      const { type, value } = stack[i];
      if (i > 0) sink.char(COMMA);
      this.#value(type, value);
    }
    sink.bytes(STEP).decimal(step.index).bytes(DEPTH).decimal(step.depth);
    for (let i = 0; i < changes.length; i++) {
      (i === 0 ? sink.bytes(CHANGES) : sink.char(COMMA)).text('{"name":');
      this.#string(changes[i].name).text(',"value":');
      this.#string(changes[i].value).text(i === changes.length - 1 ? '}]' : '}');
    }
    for (let i = 0; i < allocations.length; i++) {
      const { type, count, bytes } = allocations[i];
      sink.text(i === 0 ? ',"allocations":[{"type":' : ',{"type":');
      this.#string(type).text(',"count":').decimal(count).text(',"bytes":').decimal(bytes);
      sink.text(i === allocations.length - 1 ? '}]' : '}');
    }
    if (step.returned !== undefined) {
      const { type, value } = step.returned;
      sink.text(',"returned":');
      this.#value(type, value);
    }
    if (output !== '') this.#field(',"output":', output);
    if (errorOutput !== '') this.#field(',"errorOutput":', errorOutput);
    if (exception !== undefined) this.#field(',"exception":', exception);
    if (allocatedBytes === 0) this.#put(NO_BYTES);
    else sink.text(',"allocatedBytes":').decimal(allocatedBytes).char(CLOSE).newline();
  }

  #put(bytes: Uint8Array): void {
    const sink = this.#sink;
    sink.reserve(bytes.length).set(bytes, sink.length);
    sink.length += bytes.length;
  }

  #value(type: string, value: string): void {
    this.#put(this.#typeHeads.get(type) ?? this.#typeHeadOf(type));
    this.#string(value).char(CLOSE);
  }

  #field(opening: string, text: string): void {
    this.#sink.text(opening);
    this.#string(text);
  }

  /** Printable ASCII is copied, and anything else left to `toJson`. */
  #string(text: string): TextSink {
    const sink = this.#sink;
    const buffer = sink.reserve(2 * text.length + 2);
    let at = sink.length;
    buffer[at++] = QUOTE;
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      if (unit < 0x20 || unit > 0x7e) return sink.text(toJson(text));
      if (unit === QUOTE || unit === BACKSLASH) buffer[at++] = BACKSLASH;
      buffer[at++] = unit;
    }
    buffer[at++] = QUOTE;
    sink.length = at;
    return sink;
  }

  #headOf({ id, method, offset, opcode, operand, source }: TracedInstruction): Uint8Array {
    const fields = {
      method,
      offset,
      opcode,
      ...(operand === undefined ? {} : { operand }),
      ...(source && { line: source.line }),
    };
    this.#heads[id] = encoder.encode(`${toJson(fields).slice(0, -1)},"stack":[`);
    return this.#heads[id];
  }

  #typeHeadOf(type: string): Uint8Array {
    const head = encoder.encode(`{"type":${toJson(type)},"value":`);
    this.#typeHeads.set(type, head);
    return head;
  }
}

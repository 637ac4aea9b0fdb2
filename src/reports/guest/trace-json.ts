/** A trace as JSON Lines. */

import { type Phrase, phrase } from '../../binary/phrase.ts';
import type { Activation } from '../../engine/trace/activation.ts';
import type { StepEffects } from '../../engine/trace/steps.ts';
import { toJson } from '../page.ts';
import { type Notation, TracePrinter } from './trace-printer.ts';

const NOTATION: Notation = {
  head({ method, offset, opcode, operand, source }) {
    const known = Object.entries({ method, offset, opcode, operand, line: source?.line });
    return `,${toJson(Object.fromEntries(known.filter(([, value]) => value !== undefined))).slice(1, -1)},"stack":[`;
  },
  beforeValue: (type) => `{"type":${toJson(type)},"value":"`,
  afterValue: '"}',
  separator: ',',
  afterStack: '],"allocatedBytes":',
  plainEnd: '0}\n',
  escape: (text) => toJson(text).slice(1, -1),
  isQuoted: true,
};

const FIRST_CHANGE = phrase(',"changes":[{"name":"');
const NEXT_CHANGE = phrase('"},{"name":"');
const CHANGED_VALUE = phrase('","value":"');
const LAST_CHANGE = phrase('"}]');
const FIRST_ALLOCATION = phrase(',"allocations":[{"type":"');
const RETURNED = phrase(',"returned":');
const END = phrase('}\n');

export class JsonLines extends TracePrinter {
  /** By depth. */
  readonly #openings: Phrase[] = [];

  constructor() {
    super(NOTATION);
  }

  protected begin({ depth }: Activation): void {
    this.#openings[depth] ??= phrase(`{"depth":${depth}`);
    this.put(this.#openings[depth]);
  }

  protected finish({
    changes,
    allocations,
    allocatedBytes,
    returned,
    output,
    errorOutput,
    exception,
  }: StepEffects): void {
    const { sink } = this;
    sink.decimal(allocatedBytes);
    for (let i = 0; i < changes.length; i++) {
      this.put(i === 0 ? FIRST_CHANGE : NEXT_CHANGE);
      this.putText(changes[i].name);
      this.put(CHANGED_VALUE);
      this.putText(changes[i].value);
    }
    if (changes.length > 0) this.put(LAST_CHANGE);
    for (let i = 0; i < allocations.length; i++) {
      const { type, count, bytes, isEstimate } = allocations[i];
      if (i === 0) this.put(FIRST_ALLOCATION);
      else sink.text('{"type":"');
      this.putText(type);
      sink.text('","count":').decimal(count).text(',"bytes":').decimal(bytes);
      sink.text(isEstimate ? ',"isEstimate":true' : ',"isEstimate":false');
      sink.text(i === allocations.length - 1 ? '}]' : '},');
    }
    if (returned !== undefined) {
      this.put(RETURNED);
      this.putType(returned.type);
      this.putText(returned.value);
      sink.text(NOTATION.afterValue);
    }
    if (output !== '') sink.text(`,"output":${toJson(output)}`);
    if (errorOutput !== '') sink.text(`,"errorOutput":${toJson(errorOutput)}`);
    if (exception !== undefined) sink.text(`,"exception":${toJson(exception)}`);
    this.put(END);
  }
}

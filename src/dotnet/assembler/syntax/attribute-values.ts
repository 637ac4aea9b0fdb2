/** The arguments of attributes and permissions in words, as `ildasm /caverbal` prints them. */
import { ByteWriter } from '../../../binary/byte-writer.ts';
import { Cursor } from '../../../binary/cursor.ts';
import type {
  Argument,
  ArgumentType,
  ArgumentValue,
  EnumReference,
  NamedArgument,
} from '../../signatures/attribute-reader.ts';
import { readScalar as decodeScalar, type ScalarName } from '../../signatures/constant.ts';
import type { Job } from '../job.ts';
import { INTEGER, STRING } from '../text/scanner.ts';
import { acceptScalarName, readScalar } from './scalars.ts';
import { readClassName } from './type-syntax.ts';

const INT32: ArgumentType = { kind: 'scalar', name: 'int32' };

export class ArgumentReader {
  readonly #job: Job;
  /** The text does not declare the integer type under an enum, but each value is written with it. */
  readonly #enums = new Map<EnumReference, ScalarName>();

  constructor(job: Job) {
    this.#job = job;
  }

  readonly resolveEnum = (reference: EnumReference): ScalarName => this.#enums.get(reference) ?? 'int32';

  /** `{ int32(1) property string Name = string('a') }` */
  all(): { fixed: Argument[]; named: NamedArgument[] } {
    const { tokens } = this.#job;
    const fixed: Argument[] = [];
    const named: NamedArgument[] = [];
    tokens.expect('{');
    while (!tokens.accept('}')) {
      if (tokens.key === 'field' || tokens.key === 'property') named.push(this.#named());
      else if (!tokens.accept(';')) fixed.push(this.#argument());
    }
    return { fixed, named };
  }

  /** `('Unrestricted' = true, 'Flags' = [mscorlib]E(int32: 2))`, the older way to give a permission's properties. */
  pairs(): NamedArgument[] {
    const { tokens } = this.#job;
    const named: NamedArgument[] = [];
    tokens.expect('(');
    tokens.list(')', () => {
      const name = tokens.quoted();
      tokens.expect('=');
      named.push({ target: 'property', name, ...this.#pairValue() });
    });
    return named;
  }

  /** `class 'Shop.Cart, Shop'`, or a type as IL names it. */
  typeName(): string {
    const job = this.#job;
    return job.tokens.accept('class') ? job.tokens.quoted() : job.types.reflectionName(readClassName(job));
  }

  #pairValue(): Argument {
    const { tokens } = this.#job;
    const { key } = tokens;
    if (key === 'true' || key === 'false')
      return { type: { kind: 'scalar', name: 'bool' }, value: tokens.keyword() === 'true' };
    if (key === INTEGER) return { type: INT32, value: tokens.int32() };
    if (key === STRING) return { type: { kind: 'string' }, value: tokens.string() };
    if (key === 'int32') return this.#argument();
    const reference = this.typeName();
    const value = tokens.parenthesised(() => {
      const underlying = acceptScalarName(tokens);
      if (underlying !== undefined) tokens.expect(':');
      this.#enums.set(reference, underlying ?? 'int32');
      return tokens.int32();
    });
    return { type: { kind: 'enum', reference }, value };
  }

  #named(): NamedArgument {
    const { tokens } = this.#job;
    const target = tokens.keyword() as NamedArgument['target'];
    const element: ArgumentType = tokens.accept('enum')
      ? { kind: 'enum', reference: this.typeName() }
      : this.#simpleType();
    const isArray = tokens.accept('[');
    if (isArray) tokens.expect(']');
    const name = tokens.dottedName(`the name of a ${target}`);
    tokens.expect('=');
    const given = this.#argument();
    const givenElement = given.type.kind === 'array' ? given.type.element : given.type;
    if (element.kind === 'enum' && givenElement.kind === 'scalar')
      this.#enums.set(element.reference, givenElement.name);
    const needsBox = element.kind === 'object' && !isArray && given.type.kind !== 'object';
    return {
      target,
      name,
      type: isArray ? { kind: 'array', element } : element,
      value: needsBox ? given : given.value,
    };
  }

  #simpleType(): ArgumentType {
    const { tokens } = this.#job;
    const { key } = tokens;
    if (key === 'string' || key === 'type' || key === 'object') {
      tokens.next();
      return { kind: key };
    }
    return {
      kind: 'scalar',
      name: acceptScalarName(tokens) ?? tokens.expected('a primitive type, string, type or object'),
    };
  }

  /** `int32(1)` or `int32[2](1 2)` */
  #argument(): Argument {
    const { tokens, diagnostics } = this.#job;
    const { place } = tokens;
    const element = this.#simpleType();
    if (tokens.key !== '[') return { type: element, value: tokens.parenthesised(() => this.#value(element)) };
    const count = tokens.bracketed(-1) | 0;
    const values: Argument[] = [];
    tokens.expect('(');
    while (!tokens.accept(')')) values.push({ type: element, value: this.#value(element) });
    if (values.length !== Math.max(count, 0)) {
      diagnostics.error(tokens.since(place), `This array is said to have ${count} values, and has ${values.length}.`);
    }
    return { type: { kind: 'array', element }, value: count < 0 ? null : values };
  }

  #value(type: ArgumentType): ArgumentValue {
    const { tokens } = this.#job;
    if (type.kind === 'scalar') {
      const out = new ByteWriter(8);
      readScalar(tokens, out, type.name);
      return decodeScalar(new Cursor(out.written()), type.name);
    }
    if (tokens.accept('nullref')) return null;
    if (type.kind !== 'object') return type.kind === 'string' ? tokens.quoted() : this.typeName();
    tokens.enter();
    const boxed = this.#argument();
    tokens.leave();
    return boxed;
  }
}

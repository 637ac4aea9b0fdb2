/** Builds class files that no compiler makes. It shares nothing with the reader. */
export type Bytes = readonly number[];

export const u2 = (value: number): number[] => [(value >> 8) & 255, value & 255];
export const u4 = (value: number): number[] => [...u2(value >> 16), ...u2(value)];
const counted = (items: readonly Bytes[]): number[] => [...u2(items.length), ...items.flat()];

export class ClassBuilder {
  major = 61;
  minor = 0;
  flags = 0x21;
  count = 1;
  readonly fields: Bytes[] = [];
  readonly methods: Bytes[] = [];
  readonly attributes: Bytes[] = [];
  readonly #pool: Bytes[] = [];
  thisClass = this.class('Sample');
  superClass = this.class('java/lang/Object');

  entry(tag: number, ...content: Bytes[]): number {
    this.#pool.push([tag, ...content.flat()]);
    const index = this.count;
    this.count += tag === 5 || tag === 6 ? 2 : 1;
    return index;
  }

  /** A string must not hold NUL or a surrogate: give those as bytes. */
  utf8(text: string | Bytes): number {
    const bytes = typeof text === 'string' ? [...Buffer.from(text)] : text;
    return this.entry(1, u2(bytes.length), bytes);
  }

  class(name: string): number {
    return this.entry(7, u2(this.utf8(name)));
  }

  attribute(name: string, ...content: Bytes[]): Bytes {
    const bytes = content.flat();
    return [...u2(this.utf8(name)), ...u4(bytes.length), ...bytes];
  }

  member(flags: number, name: string, descriptor: string, ...attributes: Bytes[]): Bytes {
    return [...u2(flags), ...u2(this.utf8(name)), ...u2(this.utf8(descriptor)), ...counted(attributes)];
  }

  /** Adds `static void run()`. */
  code(code: Bytes, ...attributes: Bytes[]): this {
    const body = this.attribute('Code', u2(4), u2(400), u4(code.length), code, u2(0), counted(attributes));
    this.methods.push(this.member(8, 'run', '()V', body));
    return this;
  }

  build(): Uint8Array {
    const header = [u4(0xcafebabe), u2(this.minor), u2(this.major), u2(this.count), this.#pool.flat()];
    const names = [u2(this.flags), u2(this.thisClass), u2(this.superClass), u2(0)];
    return Uint8Array.from([...header, ...names, ...[this.fields, this.methods, this.attributes].map(counted)].flat());
  }
}

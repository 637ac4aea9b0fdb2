import { memoized } from '../../binary/maps.ts';
import { parseClassSignature, parseIfWellFormed, parseMethodSignature } from '../classfile/signatures.ts';
import { packageOf } from '../types/class-names.ts';
import { signatureText } from './signature-text.ts';

/** Binary names, with slashes. One that ends in a slash is a package; any other may be a class or a package. */
export interface RenameRule {
  readonly from: string;
  readonly to: string;
}

export const CLASS_IN_DESCRIPTOR = /L([^;]+);/g;
/** With more rules, the quick test for a text is slower than renaming it. */
const MOST_MARKS = 8;

/**
 * New names for classes, with their nested classes, and for packages, with the packages below them. The rules apply at
 * once, not one after another, and the longest that matches a name wins.
 */
export class Renaming {
  /** Every class name that has been asked for, with its answer. */
  readonly classes = new Map<string, string>();
  /** The rules that have matched a name. */
  readonly used = new Set<RenameRule>();
  readonly #rules: ReadonlyMap<string, RenameRule>;
  /** A quick test: any text that names a renamed class holds one of these. A signature may write `Outer<T>.Inner`. */
  readonly #marks: readonly string[];
  readonly #longest: number;

  constructor(rules: readonly RenameRule[]) {
    this.#rules = new Map(rules.map((rule) => [rule.from, rule]));
    this.#marks = rules.length > MOST_MARKS ? [''] : rules.map(({ from }) => from.split('$')[0]);
    this.#longest = rules.reduce((most, { from }) => Math.max(most, from.length), 0);
  }

  /** The rule for a class, or with a slash at its end, for a package. */
  ruleFor(name: string): RenameRule | undefined {
    const rules = this.#rules;
    const lastSlash = name.lastIndexOf('/');
    let rule = rules.get(name);
    for (let end = Math.min(name.length - 1, this.#longest); rule === undefined && end > 0; end--) {
      if (name[end] === '/') rule = rules.get(name.slice(0, end + 1)) ?? rules.get(name.slice(0, end));
      else if (name[end] === '$' && end > lastSlash) rule = rules.get(name.slice(0, end));
    }
    return rule;
  }

  /** The new name, without noting it in `classes`: for text that may or may not name a class. */
  apply(name: string): string {
    const rule = this.ruleFor(name);
    if (rule === undefined) return name;
    this.used.add(rule);
    return rule.to + name.slice(rule.from.length);
  }

  readonly className: (name: string) => string = memoized((name) => this.apply(name), this.classes);

  packageName(name: string): string {
    return packageOf(this.apply(`${name}/`));
  }

  /** `java.util.Map$Entry` */
  dottedName(name: string): string {
    return name.includes('/') ? name : this.apply(name.replaceAll('.', '/')).replaceAll('/', '.');
  }

  dottedPackage(name: string): string {
    return name.includes('/') ? name : this.packageName(name.replaceAll('.', '/')).replaceAll('/', '.');
  }

  /** Of a field or a method. */
  readonly descriptor: (text: string) => string = memoized((text) =>
    this.#mayName(text) ? text.replace(CLASS_IN_DESCRIPTOR, (_, name) => `L${this.className(name)};`) : text,
  );

  /** Of a class, a field or a method. The JVM lets one be malformed, and then it is taken for a descriptor. */
  readonly signature: (text: string) => string = memoized((text) => {
    if (!this.#mayName(text)) return text;
    // The types of a class signature are any types, so it also parses the signature of a field.
    const parsed = text.includes('(')
      ? parseIfWellFormed(parseMethodSignature, text)
      : parseIfWellFormed(parseClassSignature, text);
    return parsed === undefined ? this.descriptor(text) : signatureText(parsed, this.className);
  });

  #mayName(text: string): boolean {
    return this.#marks.some((mark) => text.includes(mark));
  }
}

import { parseClassSignature, parseIfWellFormed, parseMethodSignature } from '../classfile/signatures.ts';
import { packageOf } from '../types/class-names.ts';
import { signatureText } from './signature-text.ts';

/** Binary names, with slashes. One that ends in a slash is a package; any other may be a class or a package. */
export interface RenameRule {
  readonly from: string;
  readonly to: string;
}

export const CLASS_IN_DESCRIPTOR = /L([^;]+);/g;

function remembering(known: Map<string, string>, work: (text: string) => string): (text: string) => string {
  return (text) => {
    let result = known.get(text);
    if (result === undefined) {
      result = work(text);
      known.set(text, result);
    }
    return result;
  };
}

/**
 * New names for classes, with their nested classes, and for packages, with the packages below them. The rules apply at
 * once, not one after another, and the longest that matches a name wins.
 */
export class Renaming {
  /** Every class name that has been asked for, with its answer. */
  readonly classes = new Map<string, string>();
  /** The rules that have matched a name. */
  readonly used = new Set<RenameRule>();
  readonly #rules: readonly RenameRule[];
  /** What any text that names a renamed class holds. A signature may write `Outer<T>.Inner`. */
  readonly #marks: readonly string[];

  constructor(rules: readonly RenameRule[]) {
    this.#rules = rules.toSorted((a, b) => b.from.length - a.from.length);
    this.#marks = rules.map(({ from }) => from.split('$')[0]);
  }

  /** The rule for a class, or with a slash at its end, for a package. */
  ruleFor(name: string): RenameRule | undefined {
    return this.#rules.find(({ from }) => {
      if (!name.startsWith(from)) return false;
      const rest = name.slice(from.length);
      return from.endsWith('/') || rest === '' || rest[0] === '/' || (rest[0] === '$' && !rest.includes('/'));
    });
  }

  /** The new name, without noting it in `classes`: for text that may or may not name a class. */
  apply(name: string): string {
    const rule = this.ruleFor(name);
    if (rule === undefined) return name;
    this.used.add(rule);
    return rule.to + name.slice(rule.from.length);
  }

  readonly className: (name: string) => string = remembering(this.classes, (name) => this.apply(name));

  packageName(name: string): string {
    return packageOf(this.apply(`${name}/`));
  }

  /** `java.util.Map$Entry` */
  dottedName(name: string): string {
    return name.includes('/') ? name : this.apply(name.replaceAll('.', '/')).replaceAll('/', '.');
  }

  /** Of a field or a method. */
  readonly descriptor: (text: string) => string = remembering(new Map(), (text) =>
    this.#mayName(text) ? text.replace(CLASS_IN_DESCRIPTOR, (_, name) => `L${this.className(name)};`) : text,
  );

  /** Of a class, a field or a method. The JVM lets one be malformed, and then it is taken for a descriptor. */
  readonly signature: (text: string) => string = remembering(new Map(), (text) => {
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

import { LIMITS } from '../../binary/limits.ts';

/** A type as reflection spells it in attribute blobs: ``Shop.Cart+Line`1[[System.Int32, mscorlib]][], Shop``. */
export interface TypeName {
  readonly namespace: string;
  /** The outermost type's name first, then each nested one. */
  readonly names: readonly string[];
  readonly arguments: readonly TypeName[];
  /** Innermost first: `[]`, `[*]`, `[,]`, `*` or `&`. */
  readonly suffixes: readonly string[];
  /** The display name, with version and so on. Without one, the type is in this assembly or the core library. */
  readonly assembly: string | undefined;
}

/** Far past any real name, and short enough for the stack of the pattern matcher. */
const LONGEST_NAME = 1 << 20;
const NAME = /((?:[^\\,+&*[\]]|\\[\s\S])+)/y;
const SUFFIX = /(\*|&|\[(?: *\* *|[, ]*)\])/y;
const ASSEMBLY = /, *((?:[^\\\]]|\\[\s\S])+)/y;

/** Where a name stands decides how a comma after it is read: only among bare arguments does it end the name. */
type Place = 'qualified' | 'bare';

class TypeNameParser {
  readonly #text: string;
  #position = 0;

  constructor(text: string) {
    this.#text = text;
  }

  whole(): TypeName | undefined {
    const name = this.#typeName('qualified', 1);
    return this.#text.slice(this.#position).trim() === '' ? name : undefined;
  }

  #typeName(place: Place, depth: number): TypeName | undefined {
    const names: string[] = [];
    do {
      const name = this.#match(NAME);
      if (name === undefined || depth + names.length > LIMITS.nesting.most) return undefined;
      names.push(name.replace(/\\([\s\S])/g, '$1'));
    } while (this.#accept('+'));
    // A name that starts with a dot keeps it: the runtime splits `A..B` into `A` and `.B`.
    let dot = names[0].lastIndexOf('.');
    if (names[0][dot - 1] === '.') dot--;
    const namespace = dot > 0 ? names[0].slice(0, dot) : '';
    if (dot > 0) names[0] = names[0].slice(dot + 1);

    const suffixes = this.#suffixes();
    const typeArguments = suffixes.length === 0 && this.#accept('[') ? this.#arguments(depth) : [];
    if (typeArguments === undefined) return undefined;
    const allSuffixes = suffixes.concat(this.#suffixes());
    if (depth + allSuffixes.length > LIMITS.nesting.most) return undefined;
    const assembly = place === 'qualified' ? this.#match(ASSEMBLY)?.trimEnd() : undefined;
    return { namespace, names, arguments: typeArguments, suffixes: allSuffixes, assembly };
  }

  #arguments(depth: number): TypeName[] | undefined {
    const found: TypeName[] = [];
    do {
      const bracketed = this.#accept('[');
      const argument = this.#typeName(bracketed ? 'qualified' : 'bare', depth + 1);
      if (argument === undefined || (bracketed && !this.#accept(']'))) return undefined;
      found.push(argument);
    } while (this.#accept(','));
    return this.#accept(']') ? found : undefined;
  }

  #suffixes(): string[] {
    const found: string[] = [];
    for (let suffix = this.#match(SUFFIX); suffix !== undefined; suffix = this.#match(SUFFIX)) {
      found.push(suffix.replaceAll(' ', ''));
    }
    return found;
  }

  #accept(mark: string): boolean {
    if (this.#text[this.#position] !== mark) return false;
    this.#position++;
    this.#skipSpaces();
    return true;
  }

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#position;
    const match = pattern.exec(this.#text);
    if (match === null) return undefined;
    this.#position = pattern.lastIndex;
    this.#skipSpaces();
    return match[1];
  }

  #skipSpaces(): void {
    while (this.#text[this.#position] === ' ') this.#position++;
  }
}

/** Undefined when the text is not a type name. */
export function parseTypeName(text: string): TypeName | undefined {
  return text.length > LONGEST_NAME ? undefined : new TypeNameParser(text.trimStart()).whole();
}

/** One part of a name, with a backslash before what reflection would take for punctuation. */
export function escapeName(name: string): string {
  return name.replace(/[\\,+&*[\]]/g, '\\$&');
}

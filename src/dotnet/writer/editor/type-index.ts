import { LIMITS } from '../../../binary/limits.ts';
import { WriteError } from '../../../binary/write-error.ts';
import { makeToken, NIL, type Token } from '../../metadata/token.ts';
import type { TypeName } from '../../signatures/type-name.ts';
import { parseAssemblyName, sameName } from '../../types/binding.ts';
import { qualify } from '../../types/names.ts';
import type { ModuleBuilder } from '../module-builder.ts';
import { enclosingType } from './type-names.ts';

/** Finds the types of the module by name while they are added, renamed and removed. */
export class TypeIndex {
  readonly #builder: ModuleBuilder;
  /** By enclosing type and name, up to row `#indexed`. */
  readonly #types = new Map<string, Token>();
  #indexed = 0;

  constructor(builder: ModuleBuilder) {
    this.#builder = builder;
  }

  /** `+` or `/` comes before a nested type. */
  find(fullName: string): Token | undefined {
    const inside = (outer: Token | undefined, name: string): Token | undefined =>
      outer === undefined ? undefined : this.inside(outer, name);
    return this.inside(NIL, fullName) ?? fullName.split(/[+/]/).reduce(inside, NIL);
  }

  inside(outer: Token, qualifiedName: string): Token | undefined {
    const { TypeDef } = this.#builder.tables;
    while (this.#indexed < TypeDef.count) {
      const type = makeToken(TypeDef.number, ++this.#indexed);
      const key = this.#keyOf(type);
      if (!TypeDef.has(this.#types.get(key) ?? NIL)) this.#types.set(key, type);
    }
    const type = this.#types.get(`${outer} ${qualifiedName}`);
    return type !== undefined && TypeDef.has(type) ? type : undefined;
  }

  /** False for a removed type, and for one inside that. */
  isPresent(type: Token): boolean {
    let outer = type;
    for (let depth = 0; outer !== NIL && depth < LIMITS.nesting.most; depth++) {
      if (!this.#builder.tables.TypeDef.has(outer)) return false;
      outer = enclosingType(this.#builder, outer);
    }
    return true;
  }

  checkFree(outer: Token, namespace: string, name: string): void {
    if (name === '') throw new WriteError('a type needs a name');
    const fullName = qualify(namespace, name);
    if (this.inside(outer, fullName) !== undefined) throw new WriteError(`there is already a type ${fullName}`);
  }

  rename(type: Token, namespace: string, name: string): void {
    const { TypeDef } = this.#builder.tables;
    this.checkFree(enclosingType(this.#builder, type), namespace, name);
    const former = this.#keyOf(type);
    TypeDef.set(type, 'TypeName', name);
    TypeDef.set(type, 'TypeNamespace', namespace);
    this.#types.delete(former);
    this.#types.set(this.#keyOf(type), type);
  }

  /** Whether a name from an attribute may mean a type of this module, as far as its assembly goes. */
  isHere({ assembly }: TypeName): boolean {
    const { Assembly } = this.#builder.tables;
    if (assembly === undefined) return true;
    return [...Assembly].some((row) => sameName(Assembly.get(row, 'Name'), parseAssemblyName(assembly).name));
  }

  #keyOf(type: Token): string {
    const { TypeDef } = this.#builder.tables;
    const name = qualify(TypeDef.get(type, 'TypeNamespace'), TypeDef.get(type, 'TypeName'));
    return `${enclosingType(this.#builder, type)} ${name}`;
  }
}

/** The sites of each method by itself. */

import { keep } from '../../../binary/maps.ts';
import { InvalidIlError } from '../../../dotnet/flow/invalid-il.ts';
import type { Token } from '../../../dotnet/metadata/token.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import type { MethodSites } from '../platform.ts';
import type { Site } from '../site.ts';
import { objectOf } from './allocations.ts';
import type { Allocation } from './effects.ts';
import { allocationAt, type Scanner } from './scanner.ts';
import { Sieve, type Thrown } from './sieve.ts';

interface Sifted {
  readonly method: Token;
  /** The method that the user wrote. */
  readonly writer: Token;
  readonly thrown: readonly Thrown[] | undefined;
}

export class Lister {
  readonly scanner: Scanner;
  readonly #module: ModuleDefinition;
  readonly #sieve: Sieve;
  readonly #exceptions = new Map<Type, Allocation>();

  constructor(scanner: Scanner, module: ModuleDefinition) {
    this.scanner = scanner;
    this.#module = module;
    this.#sieve = new Sieve(scanner.program, module);
  }

  /** A selected method brings its lambdas and state machines with it. */
  *list(selected: ReadonlySet<Token> | undefined): Generator<MethodSites> {
    const { scanner } = this;
    const sifted = this.#sift(selected);
    // One invalid method, as an obfuscator leaves, does not hide the others.
    let invalid: InvalidIlError | undefined;
    for (let first = 0, end = 1; first < sifted.length; first = end++) {
      const { writer } = sifted[first];
      while (end < sifted.length && sifted[end].writer === writer) end++;
      let sites: Site[] = [];
      try {
        for (let i = first; i < end; i++) {
          const own = this.#sitesOf(sifted[i].method, sifted[i].thrown);
          if (sites.length === 0) sites = own;
          else for (const site of own) sites.push(site);
        }
      } catch (error) {
        if (!(error instanceof InvalidIlError)) throw error;
        invalid ??= error;
      }
      if (sites.length === 0) continue;
      const { type, name, method, source } = scanner.nameOf(this.#methodAt(writer));
      yield { type, name, method, source, sites };
    }
    if (invalid !== undefined) throw invalid;
  }

  sitesIn({ token }: MethodDefinition): readonly Site[] {
    return this.#sitesOf(token, this.#sieve.sift(token));
  }

  /** The methods that may have sites, in the order of their writers. */
  #sift(selected: ReadonlySet<Token> | undefined): Sifted[] {
    const module = this.#module;
    const { userMethods } = this.scanner;
    const { MethodDef } = module.tables;
    const sifted: Sifted[] = [];
    for (let method = MethodDef.token(1), end = method + MethodDef.count; method < end; method++) {
      if (selected !== undefined && !selected.has(method) && !selected.has(userMethods.tokenOf(module, method)))
        continue;
      const thrown = this.#sieve.sift(method);
      if (thrown?.length !== 0) sifted.push({ method, writer: userMethods.tokenOf(module, method), thrown });
    }
    return sifted.sort((a, b) => a.writer - b.writer);
  }

  #methodAt(token: Token): Method {
    return this.scanner.program.system.method(this.#module.entity('MethodDef', token));
  }

  #sitesOf(token: Token, thrown: Sifted['thrown']): Site[] {
    const { scanner } = this;
    const method = this.#methodAt(token);
    if (thrown !== undefined) return thrown.map((one) => this.#thrownSite(method, one));
    const evaluation = scanner.program.evaluateAfresh({ method, args: [] });
    return evaluation === undefined ? [] : scanner.scanOf(evaluation).sites;
  }

  #thrownSite(method: Method, { offset, ctor }: Thrown): Site {
    const { owner } = method.scope.method(ctor);
    const exceptions = this.#exceptions;
    const made =
      exceptions.get(owner) ?? keep(exceptions, owner, { ...objectOf(this.scanner.program, owner), when: 'throw' });
    return allocationAt(this.scanner.placeOf(method, offset), made, false, false);
  }
}

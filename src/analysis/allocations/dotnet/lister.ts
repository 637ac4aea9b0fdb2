/** The sites of each method by itself. */

import { cached } from '../../../binary/maps.ts';
import { InvalidIlError } from '../../../dotnet/flow/invalid-il.ts';
import type { Token } from '../../../dotnet/metadata/token.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import type { MethodSites } from '../platform.ts';
import type { Site } from '../site.ts';
import { objectOf } from './allocations.ts';
import type { Allocation } from './effects.ts';
import { type Scanner, siteAt } from './scanner.ts';
import { Sieve, type Thrown } from './sieve.ts';

interface Sifted {
  readonly method: MethodDefinition;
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
    const module = this.#module;
    const byWriter = new Map<MethodDefinition, Sifted[]>();
    const writerOf = (token: Token): MethodDefinition => scanner.userMethods.of(module.entity('MethodDef', token));
    for (const token of module.tables.MethodDef) {
      if (selected !== undefined && !selected.has(token) && !selected.has(writerOf(token).token)) continue;
      const thrown = this.#sieve.sift(token);
      if (thrown?.length !== 0)
        cached(byWriter, writerOf(token), () => []).push({ method: module.entity('MethodDef', token), thrown });
    }
    // One invalid method, as an obfuscator leaves, does not hide the others.
    let invalid: InvalidIlError | undefined;
    for (const written of [...byWriter.keys()].sort((a, b) => a.token - b.token)) {
      const sites: Site[] = [];
      try {
        for (const one of byWriter.get(written) as Sifted[]) for (const site of this.#sitesOf(one)) sites.push(site);
      } catch (error) {
        if (!(error instanceof InvalidIlError)) throw error;
        invalid ??= error;
      }
      if (sites.length === 0) continue;
      const { type, name, method, source } = scanner.nameOf(scanner.program.system.method(written));
      yield { type, name, method, source, sites };
    }
    if (invalid !== undefined) throw invalid;
  }

  sitesIn(method: MethodDefinition): readonly Site[] {
    return this.#sitesOf({ method, thrown: this.#sieve.sift(method.token) });
  }

  #sitesOf({ method: definition, thrown }: Sifted): readonly Site[] {
    const { scanner } = this;
    const { program } = scanner;
    const method = program.system.method(definition);
    if (thrown !== undefined) {
      return thrown.map(({ offset, ctor }) => {
        const { owner } = method.scope.method(ctor);
        const made = cached(
          this.#exceptions,
          owner,
          (): Allocation => ({ ...objectOf(program, owner), when: 'throw' }),
        );
        return siteAt(scanner.placeOf(method, offset), made, false, false);
      });
    }
    const evaluation = program.evaluateAfresh({ method, args: [] });
    return evaluation === undefined ? [] : scanner.scanOf(evaluation).sites;
  }
}

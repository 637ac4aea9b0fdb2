/** The sites of each method by itself. Most methods have none, and a pass over their bytes says so. */
import { methodBody } from '../../../dotnet/cil/method-body.ts';
import type { Token } from '../../../dotnet/metadata/token.ts';
import { cached } from '../../../dotnet/types/indexes.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { MethodSites } from '../platform.ts';
import type { Site } from '../site.ts';
import type { Scanner } from './scanner.ts';

export class Lister {
  readonly scanner: Scanner;

  constructor(scanner: Scanner) {
    this.scanner = scanner;
  }

  *list(module: ModuleDefinition, selected: ReadonlySet<Token> | undefined): Generator<MethodSites> {
    const { scanner } = this;
    const byWriter = new Map<MethodDefinition, MethodDefinition[]>();
    for (const token of module.tables.MethodDef) {
      if (!methodBody(module.file.module, token)) continue;
      const method = module.entity('MethodDef', token);
      const written = scanner.userMethods.of(method);
      if (selected === undefined || selected.has(token) || selected.has(written.token))
        cached(byWriter, written, () => []).push(method);
    }
    for (const [written, bodies] of [...byWriter].sort(([a], [b]) => a.token - b.token)) {
      const sites = bodies.flatMap((body) => this.sitesIn(body));
      if (sites.length > 0) yield { ...scanner.nameOf(scanner.program.system.method(written)), sites };
    }
  }

  sitesIn(method: MethodDefinition): readonly Site[] {
    const { program } = this.scanner;
    const evaluation = program.evaluateAfresh({ method: program.system.method(method), args: [] });
    return evaluation === undefined ? [] : this.scanner.scanOf(evaluation).sites;
  }
}

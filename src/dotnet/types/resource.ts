import { hasFlag } from '../../binary/flags.ts';
import { ManifestResourceAttributes } from '../metadata/flags.ts';
import { NIL, type Token } from '../metadata/token.ts';
import type { AssemblyDefinition, AssemblyReference } from './assembly-definition.ts';
import { Reference } from './entity.ts';
import type { ManifestFile } from './manifest-file.ts';
import type { ModuleDefinition } from './module-definition.ts';
import { follow, type Resolution, unresolved } from './resolution.ts';

/** In this file, in a file of its own, inside another module, or in another assembly. */
export type ResourceLocation = 'embedded' | 'linked' | 'module' | 'assembly';

/** A named resource, which resolves to its bytes. ECMA-335 II.22.24 */
export class Resource extends Reference<Uint8Array> {
  readonly kind = 'resource';
  readonly name: string;
  readonly isPublic: boolean;
  /** `undefined` when it is embedded. */
  readonly scope: ManifestFile | AssemblyReference | undefined;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    const { ManifestResource, File } = module.tables;
    this.name = ManifestResource.Name(token);
    this.isPublic = hasFlag(ManifestResource.Flags(token), ManifestResourceAttributes.Public);
    const target = ManifestResource.Implementation(token);
    this.scope = target === NIL ? undefined : module.entity(File.has(target) ? 'File' : 'AssemblyRef', target);
  }

  get location(): ResourceLocation {
    const { scope } = this;
    if (scope === undefined) return 'embedded';
    return scope.kind === 'assemblyReference' ? 'assembly' : scope.isModule ? 'module' : 'linked';
  }

  /** `undefined` when the file that has them is not found: `resolution.failure` says why. */
  get bytes(): Uint8Array | undefined {
    return this.resolve();
  }

  protected find(): Resolution<Uint8Array> {
    const { scope } = this;
    if (scope === undefined) return this.#embeddedIn(this.module);
    if (scope.kind === 'assemblyReference') return follow(this.#lastInChain(), (last) => last.resolution);
    if (scope.isModule) return follow(scope.resolution, (module) => this.#embeddedIn(module));
    return follow(scope.content, ({ bytes }) => ({ definition: bytes }));
  }

  #embeddedIn(module: ModuleDefinition): Resolution<Uint8Array> {
    const offset = this.module.tables.ManifestResource.Offset(this.token);
    return { definition: module.read(() => module.file.module.resourceAt(offset)) };
  }

  /** In a loop: the chain may be as long as there are assemblies. */
  #lastInChain(): Resolution<Resource> {
    const { name } = this;
    const visited = new Set<Resource>();
    let step: Resolution<Resource> = { definition: this };
    while (step.definition?.scope?.kind === 'assemblyReference') {
      const { resolution }: AssemblyReference = step.definition.scope;
      if (visited.has(step.definition)) {
        return unresolved('forwarderCycle', name, `resource ${name} is forwarded in a cycle`);
      }
      visited.add(step.definition);
      step = follow(step, () => follow(resolution, (assembly) => resourceIn(assembly, name)));
    }
    return step;
  }
}

function resourceIn(assembly: AssemblyDefinition, name: string): Resolution<Resource> {
  const definition = assembly.findResource(name);
  if (definition !== undefined) return { definition };
  return unresolved('resourceNotFound', name, `${assembly.module.path} has no resource ${name}`);
}

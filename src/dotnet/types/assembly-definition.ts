import { indexBy } from '../../binary/maps.ts';
import { type AssemblyName, assemblyName, formatAssemblyName } from '../metadata/assembly-name.ts';
import type { Token } from '../metadata/token.ts';
import { Entity, Reference } from './entity.ts';
import { type ExportedType, resolveTopLevel } from './exported-type.ts';
import type { ManifestFile } from './manifest-file.ts';
import type { ModuleDefinition } from './module-definition.ts';
import type { Resolution } from './resolution.ts';
import type { Resource } from './resource.ts';
import { findByPath, type TypeDefinition } from './type-definition.ts';

/** The manifest: an assembly's identity, and the index of its files, types and resources. `module` is the one that has it. */
export class AssemblyDefinition extends Entity {
  readonly kind = 'assembly';
  readonly name: AssemblyName;
  #exports: Map<string, ExportedType> | undefined;
  #files: Map<string, ManifestFile> | undefined;
  #resources: Map<string, Resource> | undefined;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    this.name = assemblyName(module.metadata, token);
  }

  get fullName(): string {
    return formatAssemblyName(this.name);
  }

  /** The other modules and the linked resources. */
  get files(): readonly ManifestFile[] {
    return this.module.all('File');
  }

  /** The main module, then each other one that is there. `files` tells of those that are missing. */
  get modules(): readonly ModuleDefinition[] {
    return [this.module, ...this.files.flatMap((file) => file.resolve() ?? [])];
  }

  /** The public types of the other modules, and the forwarders. */
  get exportedTypes(): readonly ExportedType[] {
    return this.module.all('ExportedType');
  }

  get resources(): readonly Resource[] {
    return this.module.resources;
  }

  /** By full name, in whichever module has it, and through forwarders. */
  findType(fullName: string): TypeDefinition | undefined {
    return findByPath(fullName, (name) => this.resolveType(name).definition);
  }

  /** The same for a top-level type, with the reason when it is not found. */
  resolveType(qualifiedName: string): Resolution<TypeDefinition> {
    return resolveTopLevel(this, qualifiedName);
  }

  findExport(qualifiedName: string): ExportedType | undefined {
    this.#exports ??= indexBy(
      this.exportedTypes.filter((type) => type.declaringType === undefined),
      (type) => type.fullName,
    );
    return this.#exports.get(qualifiedName);
  }

  /** Letter case does not matter. */
  findFile(name: string): ManifestFile | undefined {
    this.#files ??= indexBy(this.files, (file) => file.name.toLowerCase());
    return this.#files.get(name.toLowerCase());
  }

  findResource(name: string): Resource | undefined {
    this.#resources ??= indexBy(this.resources, (resource) => resource.name);
    return this.#resources.get(name);
  }
}

export class AssemblyReference extends Reference<AssemblyDefinition> {
  readonly kind = 'assemblyReference';
  readonly name: AssemblyName;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    this.name = assemblyName(module.metadata, token);
  }

  get fullName(): string {
    return formatAssemblyName(this.name);
  }

  protected find(): Resolution<AssemblyDefinition> {
    return this.module.resolver.bind(this.name, this.module);
  }
}

/** The identity of the assembly, and its resources. */
import { WriteError } from '../../../binary/write-error.ts';
import type { Version } from '../../metadata/assembly-name.ts';
import { NIL } from '../../metadata/token.ts';
import { VERSION_COLUMNS, versionOf } from '../assembly-names.ts';
import { AttributeList } from './attributes.ts';
import type { ModuleEditor } from './module-editor.ts';
import { RowView } from './row-view.ts';

export class AssemblyEditor extends RowView {
  get name(): string {
    return this.module.builder.tables.Assembly.get(this.token, 'Name');
  }

  set name(name: string) {
    if (name === '') throw new WriteError('an assembly needs a name');
    this.module.builder.tables.Assembly.set(this.token, 'Name', name);
  }

  get version(): Version {
    return versionOf(this.module.builder.tables.Assembly, this.token);
  }

  set version(version: Version) {
    for (const [i, column] of VERSION_COLUMNS.entries())
      this.module.builder.tables.Assembly.set(this.token, column, version[i]);
  }

  get attributes(): AttributeList {
    return new AttributeList(this.module, this.token);
  }
}

export class ResourceEditor extends RowView {
  get name(): string {
    return this.module.builder.tables.ManifestResource.get(this.token, 'Name');
  }

  set name(name: string) {
    if (name === this.name) return;
    checkResourceName(this.module, name);
    this.module.resourcesByName.delete(this.name);
    this.module.builder.tables.ManifestResource.set(this.token, 'Name', name);
    this.module.resourcesByName.set(name, this);
  }

  /** Undefined for one that is in another file. Setting it embeds the resource. */
  get bytes(): Uint8Array | undefined {
    return this.module.builder.resources.get(this.token);
  }

  set bytes(bytes: Uint8Array) {
    const { builder } = this.module;
    if (!(bytes instanceof Uint8Array)) throw new WriteError('the content of a resource is a Uint8Array', this.name);
    builder.tables.ManifestResource.set(this.token, 'Implementation', NIL);
    builder.resources.set(this.token, bytes);
    builder.changes.any = true;
  }

  remove(): void {
    this.module.resourcesByName.delete(this.name);
    this.module.builder.tables.ManifestResource.remove(this.token);
  }
}

export function checkResourceName(module: ModuleEditor, name: string): void {
  if (name === '') throw new WriteError('a resource needs a name');
  if (module.findResource(name) !== undefined) throw new WriteError(`there is already a resource ${name}`);
}

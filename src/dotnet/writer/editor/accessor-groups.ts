import { hasFlag } from '../../../binary/flags.ts';
import { MethodAttributes, MethodSemanticsAttributes } from '../../metadata/flags.ts';
import type { TableBuilder } from '../table-builder.ts';
import { AttributeList } from './attributes.ts';
import { checkName, type MethodEditor } from './member-editors.ts';
import { RowView } from './row-view.ts';
import type { TypeEditor } from './type-editor.ts';

/** A property or an event: a name for some methods. */
abstract class AccessorGroupEditor extends RowView {
  get name(): string {
    return this.#table.get(this.token, 'Name') as string;
  }

  /** Accessors that are named after it, such as `get_Count`, follow unless they are virtual. */
  set name(name: string) {
    const former = this.name;
    if (this.#table.name === 'Property') this.module.attributeNames.noteChange(this.token);
    this.#table.set(this.token, 'Name', checkName(name));
    for (const method of this.accessors) {
      const prefix = /^(get|set|add|remove|raise)_/.exec(method.name)?.[0];
      // A virtual method is bound to its overrides by name.
      if (method.name === prefix + former && !hasFlag(method.flags, MethodAttributes.Virtual))
        method.name = prefix + name;
    }
  }

  get declaringType(): TypeEditor {
    return this.module.typeAt(this.#table.ownerOf(this.token)) as TypeEditor;
  }

  get accessors(): MethodEditor[] {
    return this.accessorsFor(~0);
  }

  get attributes(): AttributeList {
    return new AttributeList(this.module, this.token);
  }

  /** With its accessors. */
  remove(): void {
    for (const method of this.accessors) method.remove();
    this.#table.remove(this.token);
  }

  /** The methods that play any of `parts`, which are `MethodSemanticsAttributes`. */
  protected accessorsFor(parts: number): MethodEditor[] {
    const { MethodSemantics, MethodDef } = this.module.builder.tables;
    return MethodSemantics.where('Association', this.token)
      .filter((row) => MethodSemantics.get(row, 'Semantics') & parts)
      .map((row) => MethodSemantics.get(row, 'Method'))
      .filter((method) => MethodDef.has(method))
      .map((method) => this.module.member(method) as MethodEditor);
  }

  get #table(): TableBuilder {
    return this.module.builder.tableOf(this.token);
  }
}

export class PropertyEditor extends AccessorGroupEditor {
  get getter(): MethodEditor | undefined {
    return this.accessorsFor(MethodSemanticsAttributes.Getter)[0];
  }

  get setter(): MethodEditor | undefined {
    return this.accessorsFor(MethodSemanticsAttributes.Setter)[0];
  }
}

export class EventEditor extends AccessorGroupEditor {
  get adder(): MethodEditor | undefined {
    return this.accessorsFor(MethodSemanticsAttributes.AddOn)[0];
  }

  get remover(): MethodEditor | undefined {
    return this.accessorsFor(MethodSemanticsAttributes.RemoveOn)[0];
  }
}

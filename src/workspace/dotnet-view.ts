import { NIL, type Token } from '../dotnet/metadata/token.ts';
import { findPdb } from '../dotnet/pdb/find-pdb.ts';
import type { PortablePdb } from '../dotnet/pdb/portable-pdb.ts';
import type { EnumResolver } from '../dotnet/signatures/attribute-reader.ts';
import { isExposed } from '../dotnet/types/access.ts';
import { shownAttributes } from '../dotnet/types/csharp/attribute-text.ts';
import { declarationText, parameterTypeTexts } from '../dotnet/types/csharp/declaration.ts';
import { resolveEnum } from '../dotnet/types/custom-attribute.ts';
import type { MethodDefinition } from '../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../dotnet/types/module-definition.ts';
import type { DotnetFile } from '../dotnet/types/search.ts';
import type { MemberDefinition, TypeDefinition } from '../dotnet/types/type-definition.ts';
import { companionOf, type Entry, readAll } from './host.ts';
import type { References } from './references.ts';
import type { Selected } from './selection.ts';
import type { MemberKind, MemberView, TypeView } from './view.ts';

/** The Param row of a method's result, which most methods lack. It is found with no object for the parameter. */
function resultRow({ module, token }: MethodDefinition): Token {
  return module.read(
    () => module.metadata.paramsOf(token).find((row) => module.tables.Param.Sequence(row) === 0) ?? NIL,
  );
}

class DotnetMember implements MemberView<MemberDefinition> {
  readonly definition: MemberDefinition;

  constructor(definition: MemberDefinition) {
    this.definition = definition;
  }

  get kind(): MemberKind {
    return this.definition.kind;
  }

  get name(): string {
    return this.definition.name;
  }

  get declaration(): string {
    return declarationText(this.definition, { parameterAttributes: true });
  }

  get attributes(): readonly string[] {
    const { definition } = this;
    const texts = shownAttributes(definition.module, definition.token);
    const onResult = definition.kind === 'method' ? shownAttributes(definition.module, resultRow(definition)) : [];
    return onResult.length === 0 ? texts : [...texts, ...onResult.map((text) => `[return: ${text.slice(1)}`)];
  }

  get isExposed(): boolean {
    return isExposed(this.definition.access);
  }

  get typeParameters(): string[] {
    return this.definition.kind === 'method' ? this.definition.genericParameters.map(({ name }) => name) : [];
  }

  get parameterLists(): string[][] {
    const { definition } = this;
    if (definition.kind !== 'method') return [];
    return [parameterTypeTexts(definition, 'qualified'), parameterTypeTexts(definition, 'runtime')];
  }
}

export class DotnetType implements TypeView<TypeDefinition, MemberDefinition> {
  readonly definition: TypeDefinition;
  #members: readonly DotnetMember[] | undefined;

  constructor(definition: TypeDefinition) {
    this.definition = definition;
  }

  get kind(): string {
    return this.definition.typeKind;
  }

  get name(): string {
    return this.definition.fullName;
  }

  get declaration(): string {
    return declarationText(this.definition);
  }

  get attributes(): readonly string[] {
    return shownAttributes(this.definition.module, this.definition.token);
  }

  get isExposed(): boolean {
    const { access, declaringType } = this.definition;
    return isExposed(access) && (declaringType === undefined || new DotnetType(declaringType).isExposed);
  }

  get typeParameters(): string[] {
    return this.definition.genericParameters.map(({ name }) => name);
  }

  get methodNames(): string[] {
    const { module, token } = this.definition;
    return module.metadata.methodsOf(token).map(module.tables.MethodDef.Name);
  }

  get members(): readonly MemberView<MemberDefinition>[] {
    this.#members ??= this.definition.members.map((member) => new DotnetMember(member));
    return this.#members;
  }
}

/** An assembly or a `.netmodule` in a workspace. */
export class DotnetModuleView {
  readonly platform = 'dotnet';
  readonly entry: Entry;
  /** `file.module` has the headers, tables and heaps. */
  readonly file: DotnetFile;
  readonly #references: References;
  #definition: ModuleDefinition | undefined;
  #symbols: { readonly pdb?: PortablePdb } | undefined;

  constructor(entry: Entry, file: DotnetFile, references: References) {
    this.entry = entry;
    this.file = file;
    this.#references = references;
  }

  get path(): string {
    return this.file.path;
  }

  /** The object model, whose references resolve through the workspace. */
  get definition(): ModuleDefinition {
    this.#definition ??= this.#references.definitionOf(this.file);
    return this.#definition;
  }

  /** The Portable PDB of this very build, embedded or beside the file. Any other gives a warning. */
  get pdb(): PortablePdb | undefined {
    if (this.#symbols === undefined) {
      const beside = (name: string): Uint8Array | undefined => {
        const entry = companionOf(this.entry, name);
        return entry && this.#references.places.unlessFaulty(() => readAll(entry), true);
      };
      const { pdb, warning } = findPdb(this.file.module, beside, this.entry.name);
      if (warning !== undefined) this.#references.warn(`${this.path}: ${warning}`);
      this.#symbols = { pdb };
    }
    return this.#symbols.pdb;
  }

  /** For decoding attribute blobs. */
  readonly resolveEnum: EnumResolver = (name) => resolveEnum(this.definition, name).definition?.enumUnderlyingType;

  types(): DotnetType[] {
    return this.definition.types.map((type) => new DotnetType(type));
  }
}

interface SelectedTokens {
  readonly types: ReadonlySet<Token>;
  readonly methods: ReadonlySet<Token>;
  /** Empty when methods are selected. */
  readonly fields: ReadonlySet<Token>;
}

/** For a selection in a .NET module. */
export function selectedTokens(selected: readonly Selected[]): SelectedTokens {
  const tokens = { types: new Set<Token>(), methods: new Set<Token>(), fields: new Set<Token>() };
  for (const { type, methods } of selected) {
    const definition = type.definition as TypeDefinition;
    const chosen = methods?.map((method) => method.definition as MemberDefinition);
    tokens.types.add(definition.token);
    for (const method of chosen ?? definition.methods) tokens.methods.add(method.token);
    for (const field of chosen ? [] : definition.fields) tokens.fields.add(field.token);
  }
  return tokens;
}

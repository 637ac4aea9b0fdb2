/** The rows by which a module names what is outside it, and what is known about the types that they name. */
import { hasFlag } from '../../../binary/flags.ts';
import { addTo } from '../../../binary/maps.ts';
import { WriteError } from '../../../binary/write-error.ts';
import type { AssemblyName } from '../../metadata/assembly-name.ts';
import { CORE_NAMES } from '../../metadata/core-names.ts';
import { AssemblyFlags, FieldAttributes } from '../../metadata/flags.ts';
import { makeToken, NIL, type Token, tableOf } from '../../metadata/token.ts';
import type { EnumResolver } from '../../signatures/attribute-reader.ts';
import { isScalar, type ScalarName } from '../../signatures/constant.ts';
import { parseTypeName } from '../../signatures/type-name.ts';
import { type TypeSignature, withoutModifiers } from '../../signatures/type-signature.ts';
import { isFrameworkAssembly, parseAssemblyName, sameName } from '../../types/binding.ts';
import { resolveEnum } from '../../types/custom-attribute.ts';
import type { ModuleDefinition } from '../../types/module-definition.ts';
import { qualify } from '../../types/names.ts';
import { primitiveNamed } from '../../types/primitives.ts';
import { valueTypeHint } from '../../types/system/value-type-hints.ts';
import { referencedAssembly } from '../assembly-names.ts';
import type { ModuleBuilder } from '../module-builder.ts';
import { parseHex } from '../primitives.ts';
import type { TypeIndex } from './type-index.ts';
import { fullNameOf, pathOf } from './type-names.ts';

/** .NET, .NET Framework and Mono all have it, and it leads to nearly all of their types. */
const DEFAULT_CORE = 'netstandard, Version=2.0.0.0, PublicKeyToken=cc7b13ffcd2ddd51';
const OBJECT = 'System.Object';

/** What a signature or an attribute must say about a type, and its name does not. */
export interface TypeFacts {
  readonly isValueType: boolean;
  /** The type under an enum. */
  readonly underlying?: ScalarName;
}

export function splitName(qualified: string): { TypeNamespace: string; TypeName: string } {
  const dot = qualified.lastIndexOf('.');
  return { TypeNamespace: qualified.slice(0, Math.max(dot, 0)), TypeName: qualified.slice(dot + 1) };
}

export class References {
  readonly #builder: ModuleBuilder;
  readonly #types: TypeIndex;
  readonly #source: ModuleDefinition | undefined;
  readonly #facts = new Map<Token, TypeFacts>();
  /** The TypeRefs by full name, up to row `#indexed`. */
  readonly #byName = new Map<string, Token[]>();
  #indexed = 0;
  readonly #core: AssemblyName | string | undefined;

  constructor(builder: ModuleBuilder, types: TypeIndex, source?: ModuleDefinition, core?: AssemblyName | string) {
    this.#builder = builder;
    this.#types = types;
    this.#source = source;
    this.#core = core;
  }

  assemblyName(row: Token): AssemblyName {
    return referencedAssembly(this.#builder, row);
  }

  /** The AssemblyRef with that simple name, whatever its version. It is added if there is none. */
  assembly(wanted: AssemblyName | string): Token {
    const { AssemblyRef } = this.#builder.tables;
    const {
      name,
      version,
      culture,
      publicKeyToken = '',
      flags,
    } = typeof wanted === 'string' ? parseAssemblyName(wanted) : wanted;
    const known = [...AssemblyRef].find((row) => sameName(AssemblyRef.get(row, 'Name'), name));
    if (known !== undefined) return known;
    if (name === '' || !/^([\da-f]{16})?$/i.test(publicKeyToken)) {
      throw new WriteError(
        `expected an assembly's name, with a token of 16 hexadecimal digits or none, found ${name}, ${publicKeyToken}`,
      );
    }
    const [MajorVersion, MinorVersion, BuildNumber, RevisionNumber] = version;
    return AssemblyRef.add({
      ...{ MajorVersion, MinorVersion, BuildNumber, RevisionNumber },
      Flags: flags & (AssemblyFlags.Retargetable | AssemblyFlags.WindowsRuntime[0]),
      PublicKeyOrToken: parseHex(publicKeyToken),
      Name: name,
      Culture: culture,
    });
  }

  /** The TypeRefs that the module has for a full name. */
  named(fullName: string): Token[] {
    const { TypeRef } = this.#builder.tables;
    while (this.#indexed < TypeRef.count) {
      const row = makeToken(TypeRef.number, ++this.#indexed);
      const name = fullNameOf(this.#builder, row);
      addTo(this.#byName, name, row);
    }
    return (this.#byName.get(fullName) ?? []).filter((row) => TypeRef.has(row));
  }

  /** The TypeRef for a full name, with `+` before each nested type. */
  inScope(scope: Token, fullName: string): Token {
    const { TypeRef } = this.#builder.tables;
    return fullName
      .split('+')
      .reduce((ResolutionScope, name) => TypeRef.intern({ ResolutionScope, ...splitName(name) }), scope);
  }

  /** A TypeRef that the module has for the name, or else a new one into its core library. */
  anywhere(fullName: string): Token {
    const [known] = this.named(fullName);
    if (known !== undefined) return known;
    const scope = this.#objectScope() ?? NIL;
    const core = this.#source?.tables.AssemblyRef.has(scope)
      ? this.#source.entity('AssemblyRef', scope).resolve()
      : undefined;
    if (core?.resolveType(fullName.split('+')[0]).failure?.reason === 'typeNotFound') {
      throw new WriteError(`${fullName} is not in ${core.name.name}: say which assembly has it`);
    }
    return this.coreType(fullName);
  }

  /** A type that the runtime itself knows. */
  coreType(fullName: string): Token {
    if (this.#definesObject) {
      const defined = this.#types.find(fullName);
      if (defined === undefined) throw new WriteError(`this is a core library, and has no type ${fullName}`);
      return defined;
    }
    return this.named(fullName).find((row) => this.isInFramework(row)) ?? this.inScope(this.#coreScope(), fullName);
  }

  isInFramework(type: Token): boolean {
    const { TypeDef, AssemblyRef } = this.#builder.tables;
    if (tableOf(type) === TypeDef.number) return this.#definesObject;
    const { scope } = pathOf(this.#builder, type);
    return AssemblyRef.has(scope) && (isFrameworkAssembly(this.assemblyName(scope)) || scope === this.#objectScope());
  }

  remember(type: Token, facts: TypeFacts): Token {
    this.#facts.set(type, { ...this.#facts.get(type), ...facts });
    return type;
  }

  /** How a signature names a TypeDef or a TypeRef. The runtime refuses `System.Int32` where `int32` belongs. */
  signatureOf(token: Token): TypeSignature {
    const fullName = this.#nameOf(token);
    const name = primitiveNamed(fullName);
    if (name !== undefined && this.isInFramework(token)) return { kind: 'primitive', name };
    const isValueType = this.#isValueType(token);
    if (isValueType !== undefined) return { kind: 'named', token, isValueType };
    throw new WriteError(
      'is not found, so it is unknown whether it is a value type: use referenceClass or referenceStruct',
      fullName,
    );
  }

  readonly resolveEnum: EnumResolver = (reference) => {
    const source = this.#source;
    const token = typeof reference === 'string' ? this.#byTypeName(reference) : reference;
    if (token !== undefined && tableOf(token) === this.#builder.tables.TypeDef.number)
      return this.#underlyingType(token);
    const told = token && this.#facts.get(token)?.underlying;
    if (told || source === undefined) return told || undefined;
    if (typeof reference !== 'string' && !source.tables.TypeRef.has(reference)) return undefined;
    return resolveEnum(source, reference).definition?.enumUnderlyingType;
  };

  #byTypeName(text: string): Token | undefined {
    const name = parseTypeName(text);
    if (name === undefined) return undefined;
    const fullName = qualify(name.namespace, name.names.join('+'));
    return (this.#types.isHere(name) ? this.#types.find(fullName) : undefined) ?? this.named(fullName)[0];
  }

  #underlyingType(type: Token): ScalarName | undefined {
    const { Field } = this.#builder.tables;
    if (this.#baseName(type) !== 'System.Enum') return undefined;
    const field = Field.membersOf(type).find((row) => !hasFlag(Field.get(row, 'Flags'), FieldAttributes.Static));
    const signature = field && this.#builder.signatureOf(field);
    const value = signature && signature.kind === 'field' ? withoutModifiers(signature.type) : undefined;
    return value?.kind === 'primitive' && isScalar(value.name) ? value.name : undefined;
  }

  #isValueType(token: Token): boolean | undefined {
    if (tableOf(token) === this.#builder.tables.TypeDef.number) {
      const base = this.#baseName(token);
      return base === 'System.Enum' || (base === 'System.ValueType' && this.#nameOf(token) !== 'System.Enum');
    }
    const told = this.#facts.get(token)?.isValueType;
    if (told !== undefined || !this.#source?.tables.TypeRef.has(token)) return told;
    const reference = this.#source.entity('TypeRef', token);
    return valueTypeHint(reference) ?? reference.resolve()?.isValueType;
  }

  #nameOf(type: Token): string {
    return fullNameOf(this.#builder, type);
  }

  #baseName(type: Token): string | undefined {
    const { TypeDef, TypeSpec } = this.#builder.tables;
    const base = TypeDef.get(type, 'Extends');
    return base === NIL || tableOf(base) === TypeSpec.number ? undefined : this.#nameOf(base);
  }

  get #definesObject(): boolean {
    const object = this.#types.find(OBJECT);
    return object !== undefined && this.#builder.tables.TypeDef.get(object, 'Extends') === NIL;
  }

  #objectScope(): Token | undefined {
    const [object] = this.named(OBJECT);
    return object && pathOf(this.#builder, object).scope;
  }

  #coreScope(): Token {
    const { AssemblyRef } = this.#builder.tables;
    if (this.#core !== undefined) return this.assembly(this.#core);
    const isCore = (row: Token): boolean => CORE_NAMES.some((name) => sameName(name, AssemblyRef.get(row, 'Name')));
    return this.#objectScope() ?? [...AssemblyRef].find(isCore) ?? this.assembly(DEFAULT_CORE);
  }
}

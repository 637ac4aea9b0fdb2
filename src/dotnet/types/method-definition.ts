import { inFile } from '../../binary/errors.ts';
import { hasFlag } from '../../binary/flags.ts';
import { type MethodBody, methodBody } from '../cil/method-body.ts';
import { MethodAttributes } from '../metadata/flags.ts';
import { NIL, type Token } from '../metadata/token.ts';
import type { Constant } from '../signatures/constant.ts';
import { methodSignature } from '../signatures/signatures.ts';
import type { MethodSignature, TypeSignature } from '../signatures/type-signature.ts';
import { type Access, memberAccess } from './access.ts';
import { constantOf, Entity, Member } from './entity.ts';
import { type GenericParameter, genericParametersOf } from './generic-parameter.ts';
import type { EventDefinition, PropertyDefinition } from './members.ts';
import type { ModuleDefinition } from './module-definition.ts';
import type { TypeDefinition } from './type-definition.ts';

export class MethodDefinition extends Member {
  readonly kind = 'method';
  #declaringType: TypeDefinition | undefined;
  #signature: MethodSignature | undefined;
  #genericParameters: readonly GenericParameter[] | undefined;
  #parameters: readonly ParameterDefinition[] | undefined;
  #returnParameter: ParameterDefinition | undefined;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token, module.tables.MethodDef.Name(token), module.tables.MethodDef.Flags(token));
  }

  override get declaringType(): TypeDefinition {
    this.#declaringType ??= super.declaringType;
    return this.#declaringType;
  }

  get signature(): MethodSignature {
    this.#signature ??= this.module.decode(this.module.tables.MethodDef.columns.Signature, this.token, methodSignature);
    return this.#signature;
  }

  /** See `MethodImplAttributes`. */
  get implFlags(): number {
    return this.module.tables.MethodDef.ImplFlags(this.token);
  }

  get access(): Access {
    return memberAccess(this.flags);
  }

  get isStatic(): boolean {
    return hasFlag(this.flags, MethodAttributes.Static);
  }

  get isVirtual(): boolean {
    return hasFlag(this.flags, MethodAttributes.Virtual);
  }

  get isAbstract(): boolean {
    return hasFlag(this.flags, MethodAttributes.Abstract);
  }

  get isFinal(): boolean {
    return hasFlag(this.flags, MethodAttributes.Final);
  }

  /** An instance constructor or a type initialiser. */
  get isConstructor(): boolean {
    return this.name === '.ctor' || this.name === '.cctor';
  }

  get genericParameters(): readonly GenericParameter[] {
    this.#genericParameters ??= genericParametersOf(this);
    return this.#genericParameters;
  }

  /** One for each in the signature, which leaves out `this`. */
  get parameters(): readonly ParameterDefinition[] {
    this.#parameters ??= this.passingParameters;
    return this.#parameters;
  }

  /** The same, for a look at every method: they are not kept, so `===` does not hold between two calls. */
  get passingParameters(): readonly ParameterDefinition[] {
    const { parameters } = this.signature;
    const rows = parameters.length === 0 ? [] : this.#rowsBySequence();
    return this.module.read(() => parameters.map((type, i) => new ParameterDefinition(this, i, type, rows[i + 1])));
  }

  /** The return value's type and attributes. */
  get returnParameter(): ParameterDefinition {
    const { returnType } = this.signature;
    this.#returnParameter ??= this.module.read(
      () => new ParameterDefinition(this, -1, returnType, this.#rowsBySequence()[0]),
    );
    return this.#returnParameter;
  }

  /** The property or event that this is an accessor of. */
  get accessorOf(): PropertyDefinition | EventDefinition | undefined {
    const { module } = this;
    const { MethodSemantics, Event } = module.tables;
    const row = MethodSemantics.firstWhere('Method', this.token);
    if (row === NIL) return undefined;
    const owner = module.read(() => MethodSemantics.Association(row));
    return module.entity(Event.has(owner) ? 'Event' : 'Property', owner);
  }

  /** `undefined` when it has no CIL. Each call reads it anew. */
  get body(): MethodBody | undefined {
    const { module } = this;
    try {
      return methodBody(module.file.module, this.token);
    } catch (error) {
      throw inFile(error, module.path);
    }
  }

  /** `undefined` for a Param row that the signature has no place for. */
  parameterOfRow(row: Token): ParameterDefinition | undefined {
    const sequence = this.module.tables.Param.Sequence(row);
    const parameter = sequence === 0 ? this.returnParameter : this.parameters[sequence - 1];
    return parameter?.token === row ? parameter : undefined;
  }

  #rowsBySequence(): (Token | undefined)[] {
    const { module } = this;
    const rows: Token[] = new Array(this.signature.parameters.length + 1);
    for (const row of module.read(() => module.metadata.paramsOf(this.token)))
      rows[module.tables.Param.Sequence(row)] ??= row;
    return rows;
  }
}

/** One that has no Param row has the token `NIL` and an empty name. */
export class ParameterDefinition extends Entity {
  readonly kind = 'parameter';
  readonly method: MethodDefinition;
  /** From 0; -1 for the return value. */
  readonly index: number;
  readonly type: TypeSignature;
  readonly name: string;
  /** See `ParamAttributes`. */
  readonly flags: number;

  constructor(method: MethodDefinition, index: number, type: TypeSignature, token: Token = NIL) {
    super(method.module, token);
    const { Param } = method.module.tables;
    this.method = method;
    this.index = index;
    this.type = type;
    this.name = token === NIL ? '' : Param.Name(token);
    this.flags = token === NIL ? 0 : Param.Flags(token);
  }

  /** The default value. */
  get constant(): Constant | undefined {
    return constantOf(this);
  }
}

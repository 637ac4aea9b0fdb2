/** Writing instructions by calling methods that are named after them. */
import { WriteError, writing } from '../../../binary/write-error.ts';
import { OPCODES, type Opcode } from '../../cil/opcodes.ts';
import { formsOf, Label } from '../code-encoder.ts';
import type { BodyEditor } from './body-editor.ts';
import type { CodeNode, EditedHandler, GeneralMnemonic, OperandKindOf, OperandOf } from './instructions.ts';
import { type MethodShape, own, signatureOfMethod, type TypeLike } from './shapes.ts';
import { MemberUse } from './uses.ts';

/** `ldc.i4` is `ldc_i4`, and the prefix `tail.` is `tail`. */
type MethodName<Name extends string> = Name extends `${infer Head}.`
  ? Head
  : Name extends `${infer Head}.${infer Rest}`
    ? `${Head}_${MethodName<Rest>}`
    : Name;

interface Inputs {
  none: [];
  int64: [value: bigint | number];
  type: [type: TypeLike];
  token: [typeOrMember: TypeLike | MemberUse];
  signature: [shape: MethodShape];
}

type InstructionMethods = {
  readonly [Name in GeneralMnemonic as MethodName<Name>]: (
    ...operand: OperandKindOf<Name> extends keyof Inputs ? Inputs[OperandKindOf<Name>] : [operand: OperandOf<Name>]
  ) => Emitter;
};

/** Each method adds to the code and returns the emitter. There is one for each mnemonic, and those of `Shorthands`. */
export interface Emitter extends Shorthands, InstructionMethods {}

export type WriteCode = (emit: Emitter) => unknown;

/** In code, a member of a generic type needs that type's arguments. Inside the type they are its own parameters. */
function inInstance({ method }: BodyEditor, member: MemberUse): MemberUse {
  const { TypeDef, TypeRef, GenericParam, MethodSpec } = method.module.builder.tables;
  const type = member.declaringType;
  if (type === undefined) return member;
  const isGeneric = TypeDef.has(type.token)
    ? GenericParam.where('Owner', type.token).length > 0
    : TypeRef.has(type.token) && /`\d+(\+|$)/.test(type.fullName);
  if (!isGeneric) return member;
  if (type === method.declaringType && !MethodSpec.has(member.token)) return member.on(method.declaringType.self);
  throw new WriteError(`${member.fullName} is in a generic type: say which instance with on(type.of(…))`);
}

function operandFrom(body: BodyEditor, { operand: kind }: Opcode, input: unknown): unknown {
  const { module } = body.method;
  if (kind === 'signature') return signatureOfMethod(module, input as MethodShape);
  if (kind === 'int64' && Number.isSafeInteger(input)) return BigInt(input as number);
  if (kind === 'token' && input instanceof MemberUse) return own(module, input);
  if (kind === 'type' || kind === 'token') return module.type(input as TypeLike);
  if (kind !== 'method' && kind !== 'field') return input;
  const member = own(module, input as MemberUse);
  if (member.signature?.kind !== kind) throw new WriteError(`expected a ${kind}, found ${member.fullName}`);
  return inInstance(body, member);
}

class Shorthands {
  readonly #body: BodyEditor;
  readonly #nodes: CodeNode[];

  constructor(body: BodyEditor, nodes: CodeNode[]) {
    this.#body = body;
    this.#nodes = nodes;
  }

  /** An instruction or a label as an object. */
  node(node: CodeNode): this {
    this.#nodes.push(node);
    return this;
  }

  /** Places a label here. */
  label(label: Label): this {
    return this.node(label);
  }

  /** `handle` starts with the exception on the stack. Both blocks go on after the statement when they reach their end. */
  tryCatch(protect: WriteCode, type: TypeLike, handle: WriteCode): this {
    return this.#try(protect, handle, { kind: 'catch', catchType: this.#body.method.module.type(type) });
  }

  tryFinally(protect: WriteCode, handle: WriteCode): this {
    return this.#try(protect, handle, { kind: 'finally' });
  }

  #try(protect: WriteCode, handle: WriteCode, kind: Pick<EditedHandler, 'kind' | 'catchType'>): this {
    const emit = this as unknown as Emitter;
    const [tryStart, handlerStart, handlerEnd] = [new Label(), new Label(), new Label()];
    protect(emit.label(tryStart));
    handle(emit.leave(handlerEnd).label(handlerStart));
    if (kind.kind === 'finally') emit.endfinally();
    else emit.leave(handlerEnd);
    this.#body.handlers.push({ ...kind, tryStart, tryEnd: handlerStart, handlerStart, handlerEnd });
    return this.node(handlerEnd);
  }

  static emitterClass(): new (body: BodyEditor, nodes: CodeNode[]) => Emitter {
    class Instructions extends Shorthands {}
    for (const opcode of OPCODES.filter((one) => formsOf(one).general === one)) {
      const { mnemonic } = opcode;
      Reflect.set(
        Instructions.prototype,
        mnemonic.replace(/\.$/, '').replaceAll('.', '_'),
        function (this: Shorthands, input: unknown) {
          try {
            return this.node({ mnemonic, operand: operandFrom(this.#body, opcode, input) } as CodeNode);
          } catch (error) {
            throw writing(error, mnemonic);
          }
        },
      );
    }
    return Instructions as never;
  }
}

let EmitterClass: ReturnType<typeof Shorthands.emitterClass> | undefined;

/** An emitter that appends to `nodes`. */
export function emitterOf(body: BodyEditor, nodes: CodeNode[]): Emitter {
  EmitterClass ??= Shorthands.emitterClass();
  return new EmitterClass(body, nodes);
}

/** What a bare method body returns, by the typed flow analysis of the module that it became. */
import { FormatError } from '../../binary/errors.ts';
import { InvalidIlError } from '../flow/invalid-il.ts';
import { analyseFlow } from '../flow/method-flow.ts';
import { isFloat, isInteger, type Stack } from '../flow/stack.ts';
import type { Block } from '../flow/steps.ts';
import type { Token } from '../metadata/token.ts';
import type { PrimitiveName, TypeSignature } from '../signatures/type-signature.ts';
import { readModule } from '../types/resolver.ts';
import { TypeSystem } from '../types/system/type-system.ts';
import type { Type } from '../types/system/types.ts';
import { encodeSignature } from '../writer/signature-writer.ts';
import { writeModule } from '../writer/write-module.ts';
import type { Member } from './declarations.ts';
import type { Job } from './job.ts';
import { staticSignature } from './syntax/methods.ts';
import { primitive } from './syntax/type-syntax.ts';

/** The analysis sees no other assembly, so every type is one that the module defines or refers to. */
function signatureOf(type: Type): TypeSignature {
  if (type.primitive !== undefined) return primitive(type.primitive);
  if (type.kind === 'array') {
    const element = signatureOf(type.element);
    return type.isVector
      ? { kind: 'vector', element }
      : { kind: 'array', element, rank: type.rank, sizes: [], lowerBounds: [] };
  }
  if (type.kind === 'pointer' || type.kind === 'byref') return { kind: type.kind, element: signatureOf(type.element) };
  if (type.kind !== 'defined' && type.kind !== 'unresolved') return primitive('native int');
  const [row] = type.kind === 'defined' ? [type.definition] : type.missing.references;
  if (row === undefined) return primitive('object');
  const named = { kind: 'named', token: row.token, isValueType: type.isValueType === true } as const;
  return type.typeArguments.length === 0
    ? named
    : { kind: 'generic', type: named, arguments: type.typeArguments.map(signatureOf) };
}

/** A type that holds any value of the kind. */
function widestFor({ kind, type }: Stack): TypeSignature {
  if (isInteger(kind) || isFloat(kind)) return primitive(kind as PrimitiveName);
  return kind === 'object' || type === undefined ? primitive('object') : signatureOf(type);
}

function analyse({ module }: Job, token: Token): { blocks: readonly Block[]; error?: InvalidIlError } {
  const written = readModule(writeModule(module).bytes);
  try {
    const method = new TypeSystem(written).method(written.entity('MethodDef', token));
    return { blocks: analyseFlow(method)?.blocks ?? [] };
  } catch (error) {
    if (error instanceof InvalidIlError) return { blocks: error.blocks, error };
    // The fault is in some declaration, and the engine says which when it meets it.
    if (error instanceof FormatError) return { blocks: [] };
    throw error;
  }
}

/** The stack before each `ret` that the analysis reached. */
function returnedIn(blocks: readonly Block[]): Stack[] {
  return blocks.flatMap(({ last }) => (last.opcode.mnemonic === 'ret' && last.before !== undefined ? last.before : []));
}

/** Sets the signature of `body`, which has been written as returning nothing, and gives its return type. */
export function inferReturnType(job: Job, body: Member): TypeSignature {
  const declare = (type: TypeSignature): TypeSignature => {
    job.module.tables.MethodDef.set(body.token, 'Signature', encodeSignature(staticSignature(type)));
    return type;
  };
  let flow = analyse(job, body.token);
  const first = returnedIn(flow.blocks).find(({ depth }) => depth > 0);
  const widest = first === undefined ? primitive('void') : declare(widestFor(first));
  if (first !== undefined) flow = analyse(job, body.token);
  if (flow.error !== undefined) {
    const { ilOffset, expected, found } = flow.error;
    job.diagnostics.error(
      job.sourceMap.spanAt(body, ilOffset),
      `This cannot run: expected ${expected}, found ${found}.`,
    );
  }
  const [value, ...others] = returnedIn(flow.blocks);
  const type = value?.type;
  const isBoxed = value?.kind === 'object' && type?.isReferenceType !== true;
  const isExact = type !== undefined && !isBoxed && others.every((other) => other.type === type);
  return isExact ? declare(signatureOf(type)) : widest;
}

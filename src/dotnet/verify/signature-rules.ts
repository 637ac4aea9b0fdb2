/** What may stand where in a signature that decodes. ECMA-335 II.23.2, as its augments correct it. */
import type { MethodSignature, NamedType, Signature, TypeSignature } from '../signatures/type-signature.ts';
import type { ModuleDefinition } from '../types/module-definition.ts';
import type { Place } from './module-check.ts';

/** The special types that each position takes. */
const POSITIONS = {
  result: { text: 'a return type', takes: ['void', 'byref', 'pointer'] },
  parameter: { text: 'a parameter', takes: ['byref', 'pointer'] },
  local: { text: 'a local', takes: ['byref', 'pointer', 'pinned'] },
  field: { text: 'a field', takes: ['byref', 'pointer'] },
  operand: { text: 'a TypeSpec', takes: ['void', 'byref', 'pointer'] },
  element: { text: 'the element of an array', takes: ['pointer'] },
  referent: { text: 'the target of a ref', takes: ['void', 'pointer'] },
  pointee: { text: 'the target of a pointer', takes: ['void', 'pointer'] },
  argument: { text: 'a type argument', takes: [] },
} satisfies Record<string, { text: string; takes: readonly Special[] }>;

type Position = keyof typeof POSITIONS;
type Special = 'void' | 'byref' | 'pointer' | 'pinned';

const MOST_DIMENSIONS = 32;

function specialOf(type: TypeSignature): Special | undefined {
  if (type.kind === 'primitive') return type.name === 'void' ? 'void' : undefined;
  if (type.kind === 'functionPointer') return 'pointer';
  return type.kind === 'byref' || type.kind === 'pointer' || type.kind === 'pinned' ? type.kind : undefined;
}

function checkNamed(module: ModuleDefinition, named: NamedType, argumentCount: number | undefined, place: Place): void {
  const entity = module.type(named.token);
  if (entity.kind === 'typeSpecification') throw place.fault('a TypeDef or TypeRef in a signature', 'a TypeSpec');
  const definition = entity.resolve();
  if (definition === undefined) return;
  const { fullName, isValueType, genericParameters } = definition;
  if (isValueType !== named.isValueType) {
    const [is, isNot] = isValueType ? ['valuetype', 'class'] : ['class', 'valuetype'];
    throw place.fault(`${is} ${fullName}`, `${isNot} ${fullName}`);
  }
  if (argumentCount !== undefined && argumentCount !== genericParameters.length) {
    throw place.fault(`${genericParameters.length} type arguments for ${fullName}`, `${argumentCount}`);
  }
}

export function checkTypeSignature(module: ModuleDefinition, type: TypeSignature, at: Position, place: Place): void {
  const special = specialOf(type);
  if (special !== undefined && !(POSITIONS[at].takes as readonly Special[]).includes(special)) {
    throw place.fault(`a type that can be ${POSITIONS[at].text}`, special === 'void' ? special : `a ${special} type`);
  }
  const inner = (part: TypeSignature, position: Position): void => checkTypeSignature(module, part, position, place);
  switch (type.kind) {
    case 'named':
      checkNamed(module, type, at === 'operand' ? undefined : 0, place);
      break;
    case 'generic':
      if (type.arguments.length === 0) throw place.fault('a type argument', 'none');
      checkNamed(module, type.type, type.arguments.length, place);
      for (const argument of type.arguments) inner(argument, 'argument');
      break;
    case 'array':
      if (type.rank > MOST_DIMENSIONS) throw place.fault(`at most ${MOST_DIMENSIONS} dimensions`, `${type.rank}`);
      inner(type.element, 'element');
      break;
    case 'vector':
      inner(type.element, 'element');
      break;
    case 'byref':
      inner(type.element, 'referent');
      break;
    case 'pointer':
      inner(type.element, 'pointee');
      break;
    case 'pinned':
    case 'modified':
      inner(type.element, at);
      break;
    case 'functionPointer':
      checkMethodSignature(module, type.signature, place);
  }
}

function checkMethodSignature(module: ModuleDefinition, signature: MethodSignature, place: Place): void {
  const { convention, explicitThis, hasThis, parameters, fixedParameterCount, genericParameterCount } = signature;
  if (explicitThis && !hasThis) throw place.fault('HASTHIS with EXPLICITTHIS', 'EXPLICITTHIS alone');
  if (convention === 'default' && fixedParameterCount < parameters.length) {
    throw place.fault('a sentinel only in a vararg signature', 'one with the default convention');
  }
  if (convention !== 'default' && genericParameterCount > 0) {
    throw place.fault('the default convention for a generic method', convention);
  }
  checkTypeSignature(module, signature.returnType, 'result', place);
  for (const parameter of parameters) checkTypeSignature(module, parameter, 'parameter', place);
}

/** Many rows can share one long signature, which is decoded to one object. */
const SOUND = new WeakSet<Signature>();

export function checkSignature(module: ModuleDefinition, signature: Signature, place: Place): void {
  if (SOUND.has(signature)) return;
  const all = (types: readonly TypeSignature[], at: Position): void => {
    for (const type of types) checkTypeSignature(module, type, at, place);
  };
  if (signature.kind === 'method') checkMethodSignature(module, signature, place);
  else if (signature.kind === 'locals') all(signature.types, 'local');
  else if (signature.kind === 'instantiation') all(signature.arguments, 'argument');
  else all([signature.type], 'field');
  if (signature.kind === 'property') all(signature.parameters, 'parameter');
  SOUND.add(signature);
}

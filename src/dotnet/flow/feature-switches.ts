/**
 * Properties such as `Vector128.IsHardwareAccelerated`, which are constants of the engine's class library, and the
 * framework's own properties that only pass one on. What lies behind them is dead code there.
 */

import { cached } from '../../binary/maps.ts';
import type { Token } from '../metadata/token.ts';
import { isFrameworkAssembly } from '../types/binding.ts';
import type { MethodDefinition } from '../types/method-definition.ts';
import type { Method } from '../types/system/members.ts';
import { formOf } from './forms.ts';

/** The declaring type, by the method's name. The second is what a runtime that cannot emit code is built with. */
const SWITCHED_OFF: ReadonlyMap<string, string> = new Map([
  ['IsEnabled', 'System.Diagnostics.Tracing.EventSource'],
  ['get_CanEmitObjectArrayDelegate', 'System.Dynamic.Utils.DelegateHelpers'],
]);

/** `call` with its token, and `ret`. */
const LONGEST_BODY = 6;
const VALUES = new WeakMap<MethodDefinition, { value?: number }>();

function readValue({ definition, scope }: Method): number | undefined {
  const body = definition?.body;
  if (body === undefined || body.codeSize > LONGEST_BODY) return undefined;
  const cursor = body.cursor();
  if (!cursor.next()) return undefined;
  const { family, builtIn } = formOf(cursor.opcode);
  const operand = cursor.integer;
  if (!cursor.next() || cursor.opcode.mnemonic !== 'ret') return undefined;
  if (family === 'call') return switchValue(scope.method(operand as Token));
  return family === 'ldc' ? builtIn : undefined;
}

/** 0 or 1 for a switch, and `undefined` for any other method. */
export function switchValue(method: Method): number | undefined {
  const { definition, name } = method;
  if (definition?.module.resolver.classLibrary === undefined) return undefined;
  const { signature } = method;
  if (signature.returnType.primitive !== 'bool') return undefined;
  if (SWITCHED_OFF.get(name) === definition.declaringType.fullName) return 0;
  if (!method.isStatic || definition.isVirtual || signature.parameters.length > 0) return undefined;
  const { assembly } = definition.module;
  if (assembly === undefined || !isFrameworkAssembly(assembly.name)) return undefined;
  // The entry is there before it is filled, so a property that calls itself has no value.
  const isNew = !VALUES.has(definition);
  const entry = cached(VALUES, definition, (): { value?: number } => ({}));
  if (isNew) entry.value = readValue(method);
  return entry.value;
}

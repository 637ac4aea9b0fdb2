import { u16le } from '../../binary/cursor.ts';
import type { ModuleDefinition } from './module-definition.ts';

const DEBUGGABLE = 'System.Diagnostics.DebuggableAttribute';
const TRACKING = 0x001;
const DISABLE_OPTIMIZATIONS = 0x100;

/**
 * Debug when the assembly tells the JIT not to optimise it. `undefined` for a module with no manifest to say so.
 * Like the runtime, this reads the two bytes after the prolog, which mean the same for both of the attribute's
 * constructors, and so needs no other assembly for the enum.
 */
export function buildConfiguration(module: ModuleDefinition): 'Debug' | 'Release' | undefined {
  const attribute =
    module.assembly?.findAttribute(DEBUGGABLE) ?? module.attributes.find(({ typeName }) => typeName === DEBUGGABLE);
  if (attribute === undefined) return module.assembly && 'Release';
  const { metadata, tables } = attribute.module;
  const modes = u16le(metadata.blobs.bytes(tables.CustomAttribute.Value(attribute.token)), 2);
  return modes & TRACKING && modes & DISABLE_OPTIMIZATIONS ? 'Debug' : 'Release';
}

/*
 * The types of the local variables, as an immutable value: a list of chunks, of which a change copies one. Frames share
 * the chunks that they have in common and comparisons skip them, so thousands of locals times thousands of frames
 * stay cheap. A slot past the end of its chunk, or of the list, is `top`.
 */
import type { StepBudget } from './step-budget.ts';
import { TOP, type VerificationType } from './verification-type.ts';

type Chunk = readonly VerificationType[];
export type Locals = readonly Chunk[];

const CHUNK_BITS = 6;
const CHUNK_SIZE = 1 << CHUNK_BITS;
const NO_TYPES: Chunk = [];

function chunkAt(locals: Locals, index: number): Chunk {
  return index < locals.length ? locals[index] : NO_TYPES;
}

function typeAt(chunk: Chunk, position: number): VerificationType {
  return position < chunk.length ? chunk[position] : TOP;
}

export function localAt(locals: Locals, slot: number): VerificationType {
  return typeAt(chunkAt(locals, slot >> CHUNK_BITS), slot & (CHUNK_SIZE - 1));
}

/** `slots` must not change afterwards. */
export function localsOf(slots: readonly VerificationType[]): Locals {
  if (slots.length > 0 && slots.length <= CHUNK_SIZE) return [slots];
  const chunks: Chunk[] = [];
  for (let at = 0; at < slots.length; at += CHUNK_SIZE) chunks.push(slots.slice(at, at + CHUNK_SIZE));
  return chunks;
}

/** One type a slot, up to the last that is not `top`. */
export function localSlots(locals: Locals): VerificationType[] {
  let end = locals.length === 0 ? 0 : (locals.length - 1) * CHUNK_SIZE + locals[locals.length - 1].length;
  while (end > 0 && localAt(locals, end - 1) === TOP) end--;
  const slots: VerificationType[] = [];
  for (let slot = 0; slot < end; slot++) slots.push(localAt(locals, slot));
  return slots;
}

/** The same object if nothing changes. */
export function withLocal(locals: Locals, slot: number, type: VerificationType): Locals {
  if (localAt(locals, slot) === type) return locals;
  const index = slot >> CHUNK_BITS;
  const position = slot & (CHUNK_SIZE - 1);
  const chunks = locals.slice();
  while (chunks.length <= index) chunks.push(NO_TYPES);
  const old = chunks[index];
  const chunk = new Array<VerificationType>(Math.max(old.length, position + 1));
  for (let i = 0; i < chunk.length; i++) chunk[i] = typeAt(old, i);
  chunk[position] = type;
  chunks[index] = chunk;
  return chunks;
}

/** The first slot in which the two differ and `test` fails, or -1. */
export function firstMismatch(
  found: Locals,
  wanted: Locals,
  budget: StepBudget,
  test: (found: VerificationType, wanted: VerificationType) => boolean,
): number {
  let steps = wanted.length;
  for (let index = 0; index < wanted.length; index++) {
    const chunk = wanted[index];
    const other = chunkAt(found, index);
    if (other === chunk) continue;
    steps += chunk.length;
    for (let position = 0; position < chunk.length; position++) {
      const type = typeAt(other, position);
      if (type !== chunk[position] && !test(type, chunk[position])) return (index << CHUNK_BITS) + position;
    }
  }
  budget.spend(steps);
  return -1;
}

/** Puts what `choose` gives in each slot in which the two differ. It returns `base` itself if nothing changes. */
export function combineLocals(
  base: Locals,
  other: Locals,
  budget: StepBudget,
  choose: (base: VerificationType, other: VerificationType, slot: number) => VerificationType,
): Locals {
  let chunks: Chunk[] | undefined;
  const count = Math.max(base.length, other.length);
  for (let index = 0; index < count; index++) {
    const ours = chunkAt(base, index);
    const theirs = chunkAt(other, index);
    if (ours === theirs) continue;
    const length = Math.max(ours.length, theirs.length);
    let chunk: VerificationType[] | undefined;
    for (let position = 0; position < length; position++) {
      const a = typeAt(ours, position);
      const b = typeAt(theirs, position);
      const chosen = a === b ? a : choose(a, b, (index << CHUNK_BITS) + position);
      if (chosen === a) continue;
      chunk ??= ours.slice();
      while (chunk.length < length) chunk.push(TOP);
      chunk[position] = chosen;
    }
    budget.spend(2 * length);
    if (chunk === undefined) continue;
    chunks ??= base.slice();
    while (chunks.length < count) chunks.push(NO_TYPES);
    chunks[index] = chunk;
  }
  budget.spend(count);
  return chunks ?? base;
}

/** Puts what `change` gives in each slot that is not `top`. */
export function mapLocals(
  locals: Locals,
  budget: StepBudget,
  change: (type: VerificationType, slot: number) => VerificationType,
): Locals {
  return combineLocals(locals, [], budget, (type, _, slot) => change(type, slot));
}

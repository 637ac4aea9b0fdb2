import { ByteWriter } from '../../binary/byte-writer.ts';
import { u16be } from '../../binary/cursor.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import { CLASS_HEADER_SIZE, POOL_ENTRY_SIZES } from '../classfile/class-layouts.ts';
import type { ConstantPool } from '../classfile/constant-pool.ts';
import { type PoolIndex, Tag } from '../classfile/pool-tags.ts';
import { LDC, scanBody, scanEntry } from './pool-references.ts';

/** The offset after an entry. */
export function entryEnd(pool: ConstantPool, index: PoolIndex): number {
  const offset = pool.offset(index);
  return offset + (POOL_ENTRY_SIZES[pool.tag(index)] || 3 + u16be(pool.bytes, offset + 1));
}

/**
 * The class without the constants that nothing uses. The others keep their order, so every `ldc` still reaches its own.
 * An unknown attribute may hold indexes that cannot be patched: then no entry moves that any two of its bytes could
 * name, and the unused ones before the last of those become empty texts.
 */
export function compactPool(classFile: ClassFile): Uint8Array {
  const { pool, bytes } = classFile;
  const used = new Set<PoolIndex>();
  const places: number[] = [];
  const shortPlaces: number[] = [];
  const unknown = scanBody(classFile, (index, offset, field) => {
    used.add(index);
    (field === LDC ? shortPlaces : places).push(offset);
  });
  let lastPinned = 0;
  for (const { bytes: content } of unknown) {
    for (let at = 0; at + 1 < content.length; at++) {
      const index = u16be(content, at) as PoolIndex;
      if (pool.tag(index) === 0) continue;
      used.add(index);
      lastPinned = Math.max(lastPinned, index);
    }
  }
  // A Set's iterator also visits what is added on the way.
  for (const index of used) {
    scanEntry(pool, index, (target, offset) => {
      used.add(target);
      places.push(offset);
    });
  }

  const moved = new Array<number>(pool.count).fill(0);
  let count = 1;
  for (let index = 1 as PoolIndex; index < pool.count; index++) {
    const isSecondSlot = pool.tag(index) === 0 && used.has((index - 1) as PoolIndex);
    if (used.has(index) || isSecondSlot || index < lastPinned) moved[index] = count++;
  }
  const patched = new ByteWriter(bytes.length).bytes(bytes);
  for (const offset of places) patched.patchU16be(offset, moved[u16be(bytes, offset)]);
  for (const offset of shortPlaces) patched.buffer[offset] = moved[bytes[offset]];

  const out = new ByteWriter(bytes.length).bytes(bytes, 0, CLASS_HEADER_SIZE - 2).u16be(count);
  for (let index = 1 as PoolIndex; index < pool.count; index++) {
    if (used.has(index)) out.bytes(patched.buffer, pool.offset(index), entryEnd(pool, index));
    else if (moved[index] !== 0 && (pool.tag(index) !== 0 || !used.has((index - 1) as PoolIndex))) {
      out.u8(Tag.Utf8).u16be(0);
    }
  }
  return out.bytes(patched.buffer, pool.end).written();
}

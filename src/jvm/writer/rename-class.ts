/*
 * Renaming changes texts in the pool and nothing else, so every index and offset stays. One Utf8 entry may serve as a
 * class name and as a string literal, though. Where its uses disagree, the renamed ones are pointed at a new entry.
 */
import { ByteWriter } from '../../binary/byte-writer.ts';
import { u16be } from '../../binary/cursor.ts';
import { ClassFile } from '../classfile/class-file.ts';
import { CLASS_HEADER_SIZE } from '../classfile/class-layouts.ts';
import type { ConstantPool } from '../classfile/constant-pool.ts';
import { type PoolIndex, Tag } from '../classfile/pool-tags.ts';
import { isArrayName } from '../types/class-names.ts';
import { entryEnd } from './compact-pool.ts';
import { checkPoolCount, writeUtf8 } from './pool-builder.ts';
import { scanClass } from './pool-references.ts';
import { renameCompilerStrings } from './rename-strings.ts';
import type { Renaming } from './renaming.ts';

type Role = 'class' | 'package' | 'descriptor' | 'signature' | 'annotation' | 'element' | 'simpleName';

/** What the text is, by the field that points at it. Any other text stays. */
const ROLES = new Map<string, Role>([
  ['Class.name_index', 'class'],
  ['Package.name_index', 'package'],
  ['NameAndType.descriptor_index', 'descriptor'],
  ['MethodType.descriptor_index', 'descriptor'],
  ['descriptor_index', 'descriptor'],
  ['type_name_index', 'descriptor'],
  ['class_info_index', 'descriptor'],
  ['signature_index', 'signature'],
  ['type_index', 'annotation'],
  ['const_value_index', 'element'],
  ['inner_name_index', 'simpleName'],
]);

/** From `inner_class_info_index` to `inner_name_index`. */
const SIMPLE_NAME_DISTANCE = 4;
const KOTLIN_METADATA = 'Lkotlin/Metadata;';
/** It names a coroutine's class for stack traces, beside its file and its variables. */
const COROUTINE_METADATA = 'Lkotlin/coroutines/jvm/internal/DebugMetadata;';

/** Kotlin's reflection and compiler read these strings as descriptors and class names. */
function kotlinString(text: string, renaming: Renaming): string {
  return /^(\(|\[*L.*;$)/.test(text) ? renaming.descriptor(text) : text.includes('/') ? renaming.apply(text) : text;
}

/** It changes only when the nested class is itself given another name, not when its outer class or package is. */
function simpleName(text: string, className: string, renaming: Renaming): string {
  const renamed = renaming.className(className);
  if (renamed === className || /[$/]\d*$/.test(beforeSuffix(renamed, text))) return text;
  return renamed.replace(/^.*[/$]/s, '').replace(/^\d+(?=\D)/, '') || text;
}

function beforeSuffix(text: string, suffix: string): string {
  return text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : '';
}

/** The texts that the places of a class ask for. */
class Changes {
  /** By Utf8 entry: whether some use of it stays. */
  readonly isKept: boolean[];
  readonly places: { readonly index: PoolIndex; readonly offset: number; readonly text: string }[] = [];
  readonly #pool: ConstantPool;
  readonly #renaming: Renaming;
  /** The type of the annotation whose elements are being visited. */
  #annotation = '';

  constructor(classFile: ClassFile, renaming: Renaming) {
    const { pool } = classFile;
    this.#pool = pool;
    this.#renaming = renaming;
    this.isKept = new Array(pool.count).fill(false);
    scanClass(classFile, (index, offset, field) => {
      if (pool.tag(index) !== Tag.Utf8) return;
      const role = ROLES.get(field);
      const text = role && this.#renamed(role, pool.utf8(index), offset);
      if (text === undefined || text === pool.utf8(index)) this.isKept[index] = true;
      else this.places.push({ index, offset, text });
    });
  }

  #renamed(role: Role, text: string, offset: number): string {
    const renaming = this.#renaming;
    switch (role) {
      case 'class':
        return isArrayName(text) ? renaming.descriptor(text) : renaming.className(text);
      case 'package':
        return renaming.packageName(text);
      case 'annotation':
        this.#annotation = text;
        return renaming.descriptor(text);
      case 'element':
        if (this.#annotation === COROUTINE_METADATA && /[./](?!kts?$)/.test(text))
          return text.includes('/') ? renaming.apply(text) : renaming.dottedName(text);
        return this.#annotation === KOTLIN_METADATA ? kotlinString(text, renaming) : text;
      case 'simpleName': {
        const inner = u16be(this.#pool.bytes, offset - SIMPLE_NAME_DISTANCE) as PoolIndex;
        return simpleName(text, this.#pool.className(inner), renaming);
      }
      default:
        return renaming[role](text);
    }
  }
}

function renameTexts(classFile: ClassFile, renaming: Renaming): Uint8Array {
  const { pool, bytes } = classFile;
  const { isKept, places } = new Changes(classFile, renaming);
  if (places.length === 0) return bytes;
  const inPlace = new Array<string | undefined>(pool.count).fill(undefined);
  const added = new Map<string, number>();
  let patched: ByteWriter | undefined;
  for (const { index, offset, text } of places) {
    if (!isKept[index]) inPlace[index] ??= text;
    if (inPlace[index] === text) continue;
    const newIndex = added.get(text) ?? pool.count + added.size;
    added.set(text, newIndex);
    patched ??= new ByteWriter(bytes.length).bytes(bytes);
    patched.patchU16be(offset, newIndex);
  }
  checkPoolCount(pool.count + added.size);

  const source = patched?.buffer ?? bytes;
  const out = new ByteWriter(bytes.length + (bytes.length >> 2));
  let copied = 0;
  for (let index = 1 as PoolIndex; index < pool.count; index++) {
    const text = inPlace[index];
    if (text === undefined) continue;
    writeUtf8(out.bytes(source, copied, pool.offset(index)), text);
    copied = entryEnd(pool, index);
  }
  out.bytes(source, copied, pool.end).patchU16be(CLASS_HEADER_SIZE - 2, pool.count + added.size);
  for (const text of added.keys()) writeUtf8(out, text);
  return out.bytes(source, pool.end, bytes.length).written();
}

/**
 * The class with the new names wherever it names a class or a package. It is the same array if nothing changes. String
 * literals stay, and `onLiteral` hears of each.
 */
export function renameClass(classFile: ClassFile, renaming: Renaming, onLiteral?: (text: string) => void): Uint8Array {
  const bytes = renameCompilerStrings(classFile, renaming);
  const source = bytes === classFile.bytes ? classFile : new ClassFile(bytes);
  const { pool } = source;
  for (let index = 1 as PoolIndex; onLiteral !== undefined && index < pool.count; index++) {
    if (pool.tag(index) === Tag.String) onLiteral(pool.string(index));
  }
  return renameTexts(source, renaming);
}

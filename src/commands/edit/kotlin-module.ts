/*
 * A `.kotlin_module` file tells Kotlin's compiler which classes hold the top-level functions of each package. It is a
 * counted list of version numbers, a word of flags from version 1.4 on, and a Protocol Buffers message.
 */
import { ByteWriter } from '../../binary/byte-writer.ts';
import { Cursor } from '../../binary/cursor.ts';
import { decodeUtf8 } from '../../binary/text.ts';
import { readField } from '../../jvm/kotlin-protobuf.ts';
import { packageOf } from '../../jvm/types/class-names.ts';
import type { Renaming } from '../../jvm/writer/renaming.ts';
import { baseName } from '../../workspace/slash-path.ts';

/** Field numbers of the messages Module and PackageParts, in Kotlin's jvm_module.proto. */
const MODULE = { package_parts: 1, metadata_parts: 2, jvm_package_name: 3 } as const;
const PARTS = { package_fq_name: 1, short_class_name: 2, multifile_facade_short_name: 4 } as const;

/** A copy of the message at the cursor, with what `change` gives for each string or inner message. */
function changeFields(
  input: Cursor,
  change: (field: number, content: Cursor) => Uint8Array | string | undefined,
): Uint8Array {
  const out = new ByteWriter();
  while (input.remaining > 0) {
    const offset = input.position;
    const { number, value, keyEnd } = readField(input);
    const changed = typeof value === 'number' ? undefined : change(number, value);
    if (changed === undefined) {
      out.bytes(input.bytes, offset, input.position);
      continue;
    }
    const content = typeof changed === 'string' ? new TextEncoder().encode(changed) : changed;
    out.bytes(input.bytes, offset, keyEnd);
    for (let left = content.length, isLast = false; !isLast; left >>>= 7) {
      isLast = left < 0x80;
      out.u8(isLast ? left : left | 0x80);
    }
    out.bytes(content);
  }
  return out.written();
}

function textOf(content: Cursor): string {
  return decodeUtf8(content.take(content.remaining));
}

function renameParts(parts: Cursor, renaming: Renaming): Uint8Array {
  let folder = '';
  return changeFields(parts, (field, content) => {
    if (field === PARTS.package_fq_name) {
      const name = textOf(content);
      folder = name && `${name.replaceAll('.', '/')}/`;
      return renaming.dottedPackage(name);
    }
    if (field !== PARTS.short_class_name && field !== PARTS.multifile_facade_short_name) return undefined;
    const renamed = renaming.apply(folder + textOf(content));
    return packageOf(renamed) === packageOf(renaming.apply(folder)) ? baseName(renamed) : undefined;
  });
}

export function renameKotlinModule(bytes: Uint8Array, renaming: Renaming): Uint8Array {
  const input = new Cursor(bytes);
  const version = new Cursor(input.take(4 * input.u32be()));
  const [major, minor] = [version.u32be(), version.u32be()];
  if (major > 1 || minor >= 4) input.skip(4);
  const out = new ByteWriter().bytes(bytes, 0, input.position);
  out.bytes(
    changeFields(input, (field, content) => {
      if (field === MODULE.jvm_package_name) return renaming.dottedPackage(textOf(content));
      return field === MODULE.package_parts || field === MODULE.metadata_parts
        ? renameParts(content, renaming)
        : undefined;
    }),
  );
  return out.written();
}

import { hex } from '../../binary/text.ts';
import type { Attribute, AttributeOwner } from '../../jvm/classfile/attributes.ts';
import type { ConstantPool } from '../../jvm/classfile/constant-pool.ts';
import { javaName } from '../../jvm/classfile/java-text.ts';
import type { Member } from '../../jvm/classfile/members.ts';
import { hasTag, type PoolIndex, Refers } from '../../jvm/classfile/pool-tags.ts';
import { referenceText, resolveMember } from '../../jvm/types/resolution.ts';
import { Unresolved } from '../../jvm/types/unresolved.ts';
import { InputError } from '../../workspace/input-error.ts';
import type { JvmModuleView } from '../../workspace/jvm-view.ts';
import type { Selected } from '../../workspace/selection.ts';
import { type RawFile, type RawRow, type RowDetail, unnumberedTable } from './raw-table.ts';

const POOL = 'constant_pool';

function poolRow(pool: ConstantPool, index: PoolIndex): RawRow {
  return {
    key: index,
    offset: pool.offset(index),
    links: () =>
      pool.entry(index).fields.flatMap(({ value, isIndex }) => (isIndex ? { column: 3, table: POOL, key: value } : [])),
    values() {
      const { tag, offset, fields, text } = pool.entry(index);
      return { token: index, tag, offset, ...Object.fromEntries(fields.map(({ name, value }) => [name, value])), text };
    },
    texts() {
      const { tag, offset, fields, text } = pool.entry(index);
      return [
        `#${index}`,
        tag,
        hex(offset),
        fields.map(({ value, isIndex }) => (isIndex ? `#${value}` : value)).join(' '),
        text,
      ];
    },
  };
}

function memberRow(member: Member): RawRow {
  const { index, offset, accessFlags, name, descriptor } = member;
  const attributes = member.attributes.map((attribute) => attribute.name).join(' ');
  return {
    key: index,
    offset,
    links: () => [member.nameIndex, member.descriptorIndex].map((key, i) => ({ column: 3 + i, table: POOL, key })),
    values: () => ({ index, offset, access_flags: accessFlags, name, descriptor, attributes }),
    texts: () => [
      `${index}`,
      hex(offset),
      [hex(accessFlags, 4), ...member.flagNames].join(' '),
      name,
      descriptor,
      attributes,
    ],
  };
}

function attributeRow({ path, offset, size, name }: Attribute): RawRow {
  return { offset, values: () => ({ path, offset, size, name }), texts: () => [path, hex(offset), `${size}`, name] };
}

function resolutionOf({ classFile: { pool }, classPath }: JvmModuleView, index: PoolIndex): string | undefined {
  const tag = pool.tag(index);
  if (hasTag(Refers.member, tag)) {
    const found = resolveMember(classPath, pool.member(index));
    if (found instanceof Unresolved) return `unknown: ${found.message}`;
    return `${referenceText(found.owner.name, found.member)} in ${found.owner.path}`;
  }
  const found = hasTag(Refers.Class, tag) ? classPath.resolveClass(pool.className(index)) : undefined;
  if (found instanceof Unresolved) return `unknown: ${found.message}`;
  return found?.element && `${javaName(found.element.name)} in ${found.element.path}`;
}

export function jvmTables(view: JvmModuleView, selected: readonly Selected[] | undefined): RawFile {
  const { classFile } = view;
  const { pool } = classFile;
  const chosen = selected?.[0].methods?.map((method) => method.definition);
  const methods = classFile.methods.filter((method) => chosen?.includes(method) ?? true);
  const fields = chosen ? [] : classFile.fields;
  const owners = (): AttributeOwner[] => [
    ...fields,
    ...methods.flatMap((method) => [method, ...(method.code ? [method.code] : [])]),
    ...(chosen ? [] : [classFile]),
  ];
  const memberColumns = ['index', 'offset', 'access_flags', 'name', 'descriptor', 'attributes'];
  const poolTable = unnumberedTable(
    [POOL, 'pool', 'constants', 'cp'],
    'Every name, reference and literal.',
    ['index', 'tag', 'offset', 'fields', 'text'],
    () => [...pool.indexes()],
    (index) => poolRow(pool, index),
  );

  function detail(number: number): RowDetail {
    if (pool.tag(number) === 0)
      throw new InputError(`the constant pool has no entry ${number}: its last index is ${pool.count - 1}`);
    const index = number as PoolIndex;
    const targets = pool
      .entry(index)
      .fields.filter(({ isIndex }) => isIndex)
      .map(({ name, value }) => ({ column: name, table: poolTable, row: poolRow(pool, value as PoolIndex) }));
    return { table: poolTable, row: poolRow(pool, index), targets, resolution: resolutionOf(view, index) };
  }

  const tables = [
    poolTable,
    unnumberedTable(
      ['interfaces'],
      'The interfaces that it declares.',
      ['index', 'name'],
      () => classFile.interfaceNames,
      (name, index) => ({
        values: () => ({ index, name }),
        texts: () => [`${index}`, name],
      }),
    ),
    unnumberedTable(['fields', 'field'], 'Fields defined here.', memberColumns, () => fields, memberRow),
    unnumberedTable(['methods', 'method'], 'Methods defined here.', memberColumns, () => methods, memberRow),
    unnumberedTable(
      ['attributes', 'attribute'],
      'The attributes of the class, its members and their code.',
      ['path', 'offset', 'size', 'name'],
      () => owners().flatMap((owner) => owner.attributes),
      attributeRow,
    ),
  ];
  return { tables, detail };
}

/** The rows for layout, marshalling and P/Invoke, which the text may ask for by keywords or by attributes. */
import { hasFlag } from '../../binary/flags.ts';
import { FieldAttributes, MethodAttributes, MethodImplAttributes, ParamAttributes } from '../metadata/flags.ts';
import { type Declaration, type Member, storedName, type TypeDeclaration } from './declarations.ts';
import type { Job } from './job.ts';
import type { Span } from './text/sources.ts';

export interface Import {
  readonly library: string;
  readonly name: string | undefined;
  readonly flags: number;
}

export function addImport(job: Job, method: Member, { library, name, flags }: Import): void {
  method.flags |= MethodAttributes.PInvokeImpl;
  if (library === '') return;
  method.hasImport = true;
  // ECMA-335 II.15.5.2 marks an import `native unmanaged`, which runtimes take for a body of machine code.
  if (hasFlag(method.implementationFlags, MethodImplAttributes.Native))
    method.implementationFlags = MethodImplAttributes.PreserveSig;
  const row = {
    MappingFlags: flags,
    ImportName: name ?? storedName(method.name),
    ImportScope: job.types.moduleNamed(library),
  };
  job.later(method.span, () => job.module.tables.ImplMap.add({ ...row, MemberForwarded: method.token }));
}

export function addMarshal(job: Job, owner: Declaration, NativeType: Uint8Array | undefined, span: Span): void {
  if (NativeType === undefined) return;
  owner.flags |= (owner.kind === 'field' ? FieldAttributes : ParamAttributes).HasFieldMarshal;
  job.later(span, () => job.module.tables.FieldMarshal.add({ Parent: owner.token, NativeType }));
}

export function addFieldOffset(job: Job, field: Member, Offset: number): void {
  field.hasOffset = true;
  job.later(field.span, () => job.module.tables.FieldLayout.add({ Offset, Field: field.token }));
}

export function setLayout(job: Job, type: TypeDeclaration, column: 'PackingSize' | 'ClassSize', value: number): void {
  const { ClassLayout } = job.module.tables;
  type.layout ||= ClassLayout.add({ Parent: type.token });
  ClassLayout.set(type.layout, column, value);
}

/** The assembly, the assemblies and files that it uses, its exported types and its resources. ECMA-335 II.6 */
import { digest } from '#digest';
import { assemblyWords, exportedTypeWords, resourceWords } from '../../ilasm/flag-words.ts';
import {
  AssemblyFlags,
  AssemblyHashAlgorithm,
  FileAttributes,
  ManifestResourceAttributes,
} from '../../metadata/flags.ts';
import { NIL, type Token } from '../../metadata/token.ts';
import { decodeUtf16 } from '../../pe/windows-types.ts';
import { VERSION_COLUMNS } from '../../writer/assembly-names.ts';
import { encodeUtf8 } from '../../writer/primitives.ts';
import type { Handle } from '../declarations.ts';
import { cited } from '../diagnostics.ts';
import type { Job } from '../job.ts';
import { INTEGER } from '../text/scanner.ts';
import type { Span } from '../text/sources.ts';
import { splitName } from '../type-table.ts';
import { acceptAttribute, acceptPermission } from './attributes.ts';
import { readFlags, unspelledFlags } from './flags.ts';
import { readRawToken } from './type-syntax.ts';

/** A path that could lead out of the source's folder. */
const OUTSIDE = /^([/\\]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i;

function readBlob({ tokens }: Job): Uint8Array {
  tokens.expect('=');
  return tokens.bytes();
}

function readAssemblyFlags({ tokens }: Job): number {
  let flags = 0;
  // A keyword right before the block is the assembly's name.
  while (tokens.following() !== '{') {
    const { start } = tokens;
    if (tokens.accept('legacy')) tokens.expect('library');
    else if (tokens.accept('ia64')) flags |= AssemblyFlags.IA64[1];
    else flags = readFlags(tokens, assemblyWords, flags, 1);
    if (tokens.start === start) break;
  }
  return flags | unspelledFlags(tokens, assemblyWords);
}

/** `.ver` and `.locale`, which an assembly and a reference to one share. */
function acceptIdentity(job: Job, row: Token): boolean {
  const { tokens } = job;
  const table = job.module.tableOf(row);
  if (tokens.accept('.ver')) {
    for (const column of VERSION_COLUMNS) {
      if (column !== VERSION_COLUMNS[0] && !tokens.accept(':')) tokens.expected("':'", 'A version is written 1:0:0:0.');
      table.set(row, column, tokens.accept('*') ? 0 : tokens.integer(0, 0xffff, 'a version, written as 1:0:0:0'));
    }
  } else if (tokens.accept('.locale')) {
    table.set(row, 'Culture', tokens.key === '=' ? decodeUtf16(readBlob(job)).replace(/\0.*/s, '') : tokens.quoted());
  } else return false;
  return true;
}

function readAssemblyReference(job: Job): void {
  const { tokens } = job;
  const { AssemblyRef } = job.module.tables;
  const flags = readAssemblyFlags(job);
  const name = tokens.dottedName("an assembly's name");
  const token = job.types.assembly(
    tokens.accept('as') ? tokens.dottedName('another name for the assembly') : name,
    name,
  );
  AssemblyRef.set(token, 'Name', name);
  AssemblyRef.set(token, 'Flags', AssemblyRef.get(token, 'Flags') | flags);
  tokens.block(() => {
    if (acceptIdentity(job, token) || acceptAttribute(job, { token }) || tokens.accept('auto')) return;
    if (tokens.accept('.hash')) AssemblyRef.set(token, 'HashValue', readBlob(job));
    else if (tokens.key === '.publickey' || tokens.key === '.publickeytoken') {
      AssemblyRef.set(token, 'Flags', tokens.keyword() === '.publickey' ? flags | AssemblyFlags.PublicKey : flags);
      AssemblyRef.set(token, 'PublicKeyOrToken', readBlob(job));
    } else tokens.unexpected('in an .assembly extern', '.ver .publickeytoken .publickey .hash .locale .custom');
  });
}

export function addAssembly({ module }: Job, Name: string, Flags = 0): Token {
  return module.tables.Assembly.add({ Name, Flags, HashAlgId: AssemblyHashAlgorithm.SHA1[1] });
}

export function readAssembly(job: Job): void {
  const { tokens } = job;
  const { Assembly } = job.module.tables;
  tokens.next();
  if (tokens.accept('extern')) {
    readAssemblyReference(job);
    return;
  }
  const flags = readAssemblyFlags(job);
  const { place } = tokens;
  const name = tokens.dottedName("the assembly's name");
  const [earlier] = Assembly;
  if (earlier !== undefined && Assembly.get(earlier, 'Name') !== name) {
    const message = `The text is already of the assembly ${cited(Assembly.get(earlier, 'Name'))}. To use another, write .assembly extern.`;
    job.diagnostics.fail(tokens.since(place), message);
  }
  const token = earlier ?? addAssembly(job, name, flags);
  tokens.block(() => {
    if (acceptIdentity(job, token) || acceptAttribute(job, { token }) || acceptPermission(job, { token })) return;
    if (tokens.accept('.hash')) {
      tokens.expect('algorithm');
      Assembly.set(token, 'HashAlgId', tokens.uint32());
    } else if (tokens.accept('.publickey')) {
      Assembly.set(token, 'PublicKey', readBlob(job));
      Assembly.set(token, 'Flags', flags | AssemblyFlags.PublicKey);
    } else tokens.unexpected('in an .assembly', '.ver .custom .hash .publickey .locale .permissionset');
  });
}

/** A name in a listing comes from the file that was listed, so it must not reach for whatever it likes. */
function readBeside(job: Job, name: string, span: Span): Uint8Array | undefined {
  if (OUTSIDE.test(name))
    job.diagnostics.fail(
      span,
      `${cited(name)} is outside the source's folder. Put the file in it, and name it after 'as'.`,
    );
  const content = job.readFile(name.replaceAll('\\', '/'));
  return typeof content === 'string' ? encodeUtf8(content) : content;
}

/** After `.file`. Gives the row. */
export function readFileDeclaration(job: Job): Handle {
  const { tokens, module } = job;
  const Flags = tokens.accept('nometadata') ? FileAttributes.ContainsNoMetaData[1] : 0;
  const { place } = tokens;
  const Name = tokens.dottedName("a file's name");
  const span = tokens.since(place);
  const isEntry = tokens.accept('.entrypoint');
  const stated = tokens.accept('.hash') ? readBlob(job) : undefined;
  const content = stated === undefined ? readBeside(job, Name, span) : undefined;
  const token = module.tables.File.add({ Flags, Name, HashValue: stated ?? (content && digest('sha1', content)) });
  job.files.set(Name, token);
  if (tokens.accept('.entrypoint') || isEntry) module.entryPoint = token;
  return { token };
}

/** Reads `.file Name` or `.assembly extern Name`, if one stands next. The row is looked for once the text has ended. */
function acceptImplementation(job: Job): (() => Token) | undefined {
  const { tokens, types, diagnostics } = job;
  if (tokens.accept('.assembly')) {
    tokens.expect('extern');
    const token = types.assembly(tokens.dottedName("an assembly's name"));
    return () => token;
  }
  if (!tokens.accept('.file')) return undefined;
  const { place } = tokens;
  const name = tokens.dottedName("a file's name");
  const span = tokens.since(place);
  return () => {
    if (!job.files.has(name))
      diagnostics.error(span, `There is no .file ${cited(name)} outside this block. Declare it there.`);
    return job.files.get(name) ?? NIL;
  };
}

/** After `.class extern`. */
export function readExportedType(job: Job): void {
  const { tokens, module, exportedTypes, diagnostics } = job;
  const { ExportedType } = module.tables;
  let Flags = readFlags(tokens, exportedTypeWords);
  if (tokens.accept('private')) Flags = readFlags(tokens, exportedTypeWords, Flags);
  const name = tokens.typeName("a type's name");
  const { span } = name;
  const row = { token: NIL };
  let enclosing = '';
  let TypeDefId = 0;
  let implementation = (): Token => NIL;
  tokens.block(() => {
    if (acceptAttribute(job, row)) return;
    if (tokens.key === 'mdtoken') {
      const token = readRawToken(job);
      implementation = () => token;
    } else if (!tokens.accept('.class')) {
      implementation =
        acceptImplementation(job) ?? tokens.unexpected('in a .class extern', '.assembly .file .class .custom');
    } else if (tokens.key === INTEGER) TypeDefId = tokens.uint32();
    else {
      tokens.expect('extern');
      do enclosing += `${tokens.dottedName("the enclosing type's name")}/`;
      while (tokens.accept('/'));
      implementation = () => {
        if (!exportedTypes.has(enclosing))
          diagnostics.error(span, `No .class extern declares ${cited(enclosing.slice(0, -1))}, which this is in.`);
        return exportedTypes.get(enclosing) ?? NIL;
      };
    }
  });
  row.token = ExportedType.add({ Flags, TypeDefId, ...splitName(name, enclosing !== '') });
  exportedTypes.set(`${enclosing}${name.text}/`, row.token);
  job.later(span, () => ExportedType.set(row.token, 'Implementation', implementation()));
}

/** With neither `.file` nor `.assembly extern`, the resource is embedded from the file of its name, or that after `as`. */
export function readResource(job: Job): void {
  const { tokens, module, diagnostics } = job;
  const { ManifestResource } = module.tables;
  tokens.next();
  const Flags = readFlags(tokens, resourceWords) || ManifestResourceAttributes.Public[1];
  const { place } = tokens;
  const Name = tokens.dottedName("the resource's name");
  const fileName = tokens.accept('as') ? tokens.dottedName("a file's name") : Name;
  const span = tokens.since(place);
  const token = ManifestResource.add({ Flags, Name });
  let isEmbedded = true;
  tokens.block(() => {
    if (acceptAttribute(job, { token })) return;
    const implementation =
      acceptImplementation(job) ?? tokens.unexpected('in an .mresource', '.assembly .file .custom');
    isEmbedded = false;
    if (tokens.accept('at')) ManifestResource.set(token, 'Offset', tokens.uint32());
    job.later(span, () => ManifestResource.set(token, 'Implementation', implementation()));
  });
  if (!isEmbedded) return;
  const content = readBeside(job, fileName, span);
  const advice =
    "If the text is a listing, 'bytelens resources FILE --extract FOLDER' writes its assembly's resources.";
  if (content === undefined)
    diagnostics.error(span, `There is no file ${cited(fileName)} beside the source to embed. ${advice}`);
  else module.resources.set(token, content);
}

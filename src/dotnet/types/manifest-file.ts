/** The other files of an assembly. ECMA-335 II.22.19 and II.22.31 */
import { digest } from '#digest';
import type { DigestAlgorithm } from '../../binary/digest-algorithm.ts';
import { hasFlag } from '../../binary/flags.ts';
import { cached } from '../../binary/maps.ts';
import { hexBytes } from '../../binary/text.ts';
import { AssemblyHashAlgorithm, FileAttributes } from '../metadata/flags.ts';
import type { Column } from '../metadata/table.ts';
import type { Token } from '../metadata/token.ts';
import { sameName } from './binding.ts';
import { Reference } from './entity.ts';
import type { ModuleDefinition } from './module-definition.ts';
import { follow, type Resolution, unresolved } from './resolution.ts';
import { dotnetFile } from './search.ts';

/** `unchecked`: the file is there, but the manifest has no hash for it, or one of an unknown kind. */
export type FileStatus = 'matches' | 'differs' | 'missing' | 'unchecked';

interface FileContent {
  readonly path: string;
  readonly bytes: Uint8Array;
}

const DIGESTS = new Map<number, DigestAlgorithm>([
  // Compilers that leave the algorithm unsaid use the default.
  [AssemblyHashAlgorithm.None[1], 'sha1'],
  [AssemblyHashAlgorithm.MD5[1], 'md5'],
  [AssemblyHashAlgorithm.SHA1[1], 'sha1'],
  [AssemblyHashAlgorithm.SHA256[1], 'sha256'],
  [AssemblyHashAlgorithm.SHA384[1], 'sha384'],
  [AssemblyHashAlgorithm.SHA512[1], 'sha512'],
]);

const NOT_A_FILE_NAME = /[/\\:]|^[. ]*$/;

/** Any number of rows may name one large file, which is read and hashed once. */
const FILES_BESIDE = new WeakMap<ModuleDefinition, Map<string, FileContent | undefined>>();
const HASHES = new WeakMap<ModuleDefinition, Map<string, string>>();

/** The one place where a name from a file reaches the search, so that it can never lead out of the folder. */
function readBeside({ module, token, name }: ManifestFile | ModuleReference, column: Column): Resolution<FileContent> {
  if (NOT_A_FILE_NAME.test(name))
    throw column.fault(token, 'a file name with no path', `"${name}"`).inFile(module.path);
  const files = cached(FILES_BESIDE, module, () => new Map<string, FileContent | undefined>());
  const definition = cached(files, name, () => module.resolver.search.beside(module.file, name));
  if (definition !== undefined) return { definition };
  return unresolved('fileNotFound', name, `file ${name} was not found beside ${module.path}`);
}

function openBeside(module: ModuleDefinition, content: Resolution<FileContent>): Resolution<ModuleDefinition> {
  return follow(content, ({ path, bytes }) => ({ definition: module.sibling(dotnetFile(path, bytes)) }));
}

/** Another module, which `resolve` opens, or a linked resource. */
export class ManifestFile extends Reference<ModuleDefinition> {
  readonly kind = 'file';
  readonly name: string;
  readonly isModule: boolean;
  /** Of the whole file, as the manifest has it. */
  readonly hash: Uint8Array;
  #checked: { readonly content: Resolution<FileContent>; readonly status: FileStatus } | undefined;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    const { File } = module.tables;
    this.name = File.Name(token);
    this.isModule = hasFlag(File.Flags(token), FileAttributes.ContainsMetaData);
    this.hash = module.metadata.blobs.bytes(File.HashValue(token));
  }

  get hashAlgorithm(): DigestAlgorithm | undefined {
    const { Assembly } = this.module.tables;
    return Assembly.count === 0 ? undefined : DIGESTS.get(Assembly.HashAlgId(Assembly.token(1)));
  }

  /** A file whose hash differs is still given, with a caveat. */
  get content(): Resolution<FileContent> {
    this.#checked ??= this.#check();
    return this.#checked.content;
  }

  get status(): FileStatus {
    this.#checked ??= this.#check();
    return this.#checked.status;
  }

  protected find(): Resolution<ModuleDefinition> {
    if (this.isModule) return openBeside(this.module, this.content);
    return unresolved('fileNotFound', this.name, `${this.module.path} lists ${this.name} as data, not as a module`);
  }

  #check(): { content: Resolution<FileContent>; status: FileStatus } {
    const content = readBeside(this, this.module.tables.File.columns.Name);
    const { definition } = content;
    const algorithm = this.hashAlgorithm;
    if (definition === undefined) return { content, status: 'missing' };
    if (algorithm === undefined || this.hash.length === 0) return { content, status: 'unchecked' };
    const hashes = cached(HASHES, this.module, () => new Map<string, string>());
    const actual = cached(hashes, this.name, () => hexBytes(digest(algorithm, definition.bytes)));
    if (actual === hexBytes(this.hash)) return { content, status: 'matches' };
    const caveat = `${definition.path} does not have the hash that ${this.module.path} gives for it`;
    return { content: { definition, caveat }, status: 'differs' };
  }
}

/** Another module of the same assembly or, for P/Invoke, a native library, which does not resolve. */
export class ModuleReference extends Reference<ModuleDefinition> {
  readonly kind = 'moduleReference';
  readonly name: string;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    this.name = module.tables.ModuleRef.Name(token);
  }

  protected find(): Resolution<ModuleDefinition> {
    const { module, name } = this;
    const { assembly } = module;
    for (const definition of [module, assembly?.module]) {
      if (definition !== undefined && sameName(definition.name, name)) return { definition };
    }
    const listed = assembly?.findFile(name);
    if (listed !== undefined) return listed.resolution;
    // With no manifest to ask, any file of that name will do, unless the name is a native library's.
    if (assembly === undefined && module.tables.ImplMap.where('ImportScope', this.token).length === 0) {
      return openBeside(module, readBeside(this, module.tables.ModuleRef.columns.Name));
    }
    return unresolved('fileNotFound', name, `${name} is not a module of ${(assembly?.module ?? module).path}`);
  }
}

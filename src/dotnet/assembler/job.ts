import { WriteError } from '../../binary/write-error.ts';
import type { Token } from '../metadata/token.ts';
import type { Signature, TypeSignature } from '../signatures/type-signature.ts';
import { ModuleBuilder } from '../writer/module-builder.ts';
import { addSignature } from '../writer/signature-writer.ts';
import { CodeStore } from './code/code-store.ts';
import { DataTable } from './data-table.ts';
import { type Handle, type Member, NO_GENERICS, type TypeDeclaration } from './declarations.ts';
import { Diagnostics } from './diagnostics.ts';
import { MemberTable } from './member-table.ts';
import { SourceMapBuilder } from './source-map.ts';
import { Memos } from './syntax/memos.ts';
import type { ReadFile } from './text/preprocessor.ts';
import type { Sources, Span } from './text/sources.ts';
import { Tokens } from './text/tokens.ts';
import { TypeTable } from './type-table.ts';

/** A `.custom`, with its owner if it names one. */
export interface Attribute {
  readonly owner: Handle | undefined;
  readonly method: Handle;
  readonly value: Uint8Array;
}

/** What a `.typedef` gives a name to. */
export type Alias =
  | { readonly kind: 'type'; readonly type: TypeSignature }
  | { readonly kind: 'class'; readonly token: Token }
  | { readonly kind: 'member'; readonly member: Handle }
  | { readonly kind: 'attribute'; readonly attribute: Attribute };

/** A `!T` or `!!T` in a header, which may come before the list that declares it. */
interface EarlyParameter {
  readonly type: { readonly kind: 'typeParameter' | 'methodParameter'; index: number };
  readonly name: string;
  readonly span: Span;
}

/** All that the readers of the grammar share while one text is assembled. */
export class Job {
  readonly sources: Sources;
  readonly diagnostics: Diagnostics;
  readonly tokens: Tokens;
  readonly readFile: ReadFile;
  readonly module = new ModuleBuilder('');
  readonly types: TypeTable;
  readonly members: MemberTable;
  readonly data: DataTable;
  readonly code = new CodeStore();
  readonly memos = new Memos(this);
  readonly sourceMap = new SourceMapBuilder();
  readonly aliases = new Map<string, Alias>();
  /** The File rows by name, and the ExportedType rows by their names with a slash after each. */
  readonly files = new Map<string, Token>();
  readonly exportedTypes = new Map<string, Token>();
  /** The class whose body is being read. Outside any, it is `<Module>`. */
  type: TypeDeclaration;
  /** With a dot at its end, unless it is empty. */
  namespace = '';
  methodGenerics = NO_GENERICS;
  /** Set while a header is read, up to the end of its list of generic parameters. */
  earlyParameters: EarlyParameter[] | undefined = undefined;
  entryPoint: Member | undefined = undefined;
  /** Counts the uses of what only holds in the current class or method. */
  scopeUses = 0;
  /** Changes whenever that may have changed. */
  scope = 0;
  readonly #standAlone = new Map<number, Token>();
  readonly #waiting: (() => void)[] = [];
  readonly #waitingSpans: Span[] = [];

  /** `frameworkTypes` are names that the text uses with no assembly and never defines. */
  constructor(sources: Sources, readFile: ReadFile, frameworkTypes: ReadonlySet<string>) {
    this.sources = sources;
    this.readFile = readFile;
    this.diagnostics = new Diagnostics(sources);
    this.tokens = new Tokens(sources, this.diagnostics, readFile);
    this.types = new TypeTable(this.module, this.tokens, frameworkTypes);
    this.members = new MemberTable(this.module, this.types, this.diagnostics);
    this.data = new DataTable(this.module, this.diagnostics);
    this.type = this.types.global;
  }

  /** The StandAloneSig row for locals or for a `calli`. */
  standAlone(signature: Signature): Token {
    const { heaps, tables } = this.module;
    const blob = addSignature(heaps.blobs, signature);
    const token = this.#standAlone.get(blob) ?? tables.StandAloneSig.add({ Signature: blob });
    this.#standAlone.set(blob, token);
    return token;
  }

  /** Puts off work until every handle has its token. It is then done in the order in which it was put off. */
  later(span: Span, work: () => void): void {
    this.#waiting.push(work);
    this.#waitingSpans.push(span);
  }

  doWaitingWork(): void {
    for (let i = 0; i < this.#waiting.length; i++) this.attempt(this.#waitingSpans[i], this.#waiting[i]);
  }

  /** What the writer refuses becomes an error at `span`. */
  attempt<Result>(span: Span, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof WriteError)) throw error;
      this.diagnostics.cannotWrite(span, error);
      return undefined;
    }
  }
}

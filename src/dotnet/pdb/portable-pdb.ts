import { i32le } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { hasFlag } from '../../binary/flags.ts';
import { checkLimit } from '../../binary/limits.ts';
import { keep } from '../../binary/maps.ts';
import { firstIndexWhere } from '../../binary/search.ts';
import type { Tables } from '../metadata/accessors.ts';
import { LocalVariableAttributes } from '../metadata/flags.ts';
import { Metadata } from '../metadata/metadata.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { NIL, rowOf, type Token, tableOf } from '../metadata/token.ts';
import { formatGuid, GUID_SIZE } from '../pe/windows-types.ts';
import { readDocument, type SourceDocument } from './documents.ts';
import { readSequencePoints, type SequencePoint } from './sequence-points.ts';

interface LocalVariable {
  /** Its number in the locals signature. */
  readonly slot: number;
  readonly name: string;
  /** The compiler's own, which debuggers do not list. */
  readonly isHidden: boolean;
}

/** The names that are visible from IL offset `start` up to, but not including, `end`. */
interface LocalScope {
  readonly start: number;
  readonly end: number;
  readonly variables: readonly LocalVariable[];
}

/** Source positions and names for one module. Methods are named by that module's MethodDef tokens. */
export class PortablePdb {
  readonly metadata: Metadata;
  readonly tables: Tables;
  /** With `stamp`, the id that the module's CodeView entry repeats. */
  readonly guid: string;
  readonly stamp: number;
  readonly #documents = new Map<Token, SourceDocument>();
  /** Callers ask about one method many times in a row. */
  #recent: { method: Token; points: readonly SequencePoint[] } | undefined;

  /** Reads the headers and no row. */
  constructor(bytes: Uint8Array) {
    checkLimit('assemblySize', bytes.length, 0);
    this.metadata = new Metadata(bytes);
    this.tables = this.metadata.tables;
    const id = this.metadata.pdbHeader?.Id;
    if (id === undefined) {
      throw new FormatError({ offset: 0, structure: 'metadata_root', expected: 'a #Pdb stream', found: 'none' });
    }
    this.guid = formatGuid(id);
    this.stamp = i32le(id, GUID_SIZE) >>> 0;
  }

  get documents(): SourceDocument[] {
    return Array.from(this.tables.Document, (token) => this.document(token));
  }

  document(token: Token): SourceDocument {
    return this.#documents.get(token) ?? keep(this.#documents, token, readDocument(this.metadata, token));
  }

  /** In the order of their IL offsets, hidden ones included. Empty for a method with no source. */
  sequencePoints(method: Token): readonly SequencePoint[] {
    if (this.#recent?.method !== method) {
      const table = this.tables.MethodDebugInformation;
      const row = table.token(rowOf(method));
      const isKnown = tableOf(method) === TableNumber.MethodDef && table.has(row);
      this.#recent = { method, points: isKnown ? readSequencePoints(this.metadata, row) : [] };
    }
    return this.#recent.points;
  }

  /**
   * Where the instruction at an IL offset came from: the last visible point at or before it, which is also what
   * .NET's stack traces show for the compiler's hidden code. `undefined` when there is none.
   */
  lineAt(method: Token, offset: number): SequencePoint | undefined {
    const points = this.sequencePoints(method);
    let next = firstIndexWhere(points.length, (i) => points[i].offset > offset);
    while (next > 0 && points[next - 1].isHidden) next--;
    return next === 0 ? undefined : points[next - 1];
  }

  /** A scope comes before those inside it. */
  localScopes(method: Token): LocalScope[] {
    const { LocalScope: scopes, LocalVariable: variables } = this.tables;
    const list = this.metadata.list(scopes.columns.VariableList);
    return scopes.where('Method', method).map((scope) => ({
      start: scopes.StartOffset(scope),
      end: scopes.StartOffset(scope) + scopes.Length(scope),
      variables: list.membersOf(scope).map((variable) => ({
        slot: variables.Index(variable),
        name: variables.Name(variable),
        isHidden: hasFlag(variables.Attributes(variable), LocalVariableAttributes.DebuggerHidden),
      })),
    }));
  }

  /** Names by slot. An optimised build may give one slot several names in turn: this is the first. */
  localNames(method: Token): Map<number, string> {
    const names = new Map<number, string>();
    for (const { variables } of this.localScopes(method)) {
      for (const { slot, name } of variables) if (!names.has(slot)) names.set(slot, name);
    }
    return names;
  }

  /** The async method or iterator that the user wrote, given its state machine's `MoveNext`; else `NIL`. */
  kickoffOf(moveNext: Token): Token {
    const { StateMachineMethod } = this.tables;
    const row = StateMachineMethod.firstWhere('MoveNextMethod', moveNext);
    return row === NIL ? NIL : StateMachineMethod.KickoffMethod(row);
  }

  /** The `MoveNext` that has the code of an async method or iterator; else `NIL`. */
  moveNextOf(kickoff: Token): Token {
    const { StateMachineMethod } = this.tables;
    const row = StateMachineMethod.firstWhere('KickoffMethod', kickoff);
    return row === NIL ? NIL : StateMachineMethod.MoveNextMethod(row);
  }

  /** Decodes all that the methods above can reach, so that damage is found now and not halfway through a listing. */
  check(): void {
    const { Document, MethodDebugInformation, LocalScope, LocalVariable, StateMachineMethod } = this.tables;
    for (const document of Document) this.document(document);
    // Rows share blobs, and whether a row names a document decides how its blob is read.
    const seen = new Set<number>();
    for (const row of MethodDebugInformation) {
      const key =
        2 * MethodDebugInformation.SequencePoints(row) + (MethodDebugInformation.Document(row) === NIL ? 0 : 1);
      if (!seen.has(key)) readSequencePoints(this.metadata, row);
      seen.add(key);
    }
    const variables = this.metadata.list(LocalScope.columns.VariableList);
    for (const scope of LocalScope) for (const variable of variables.membersOf(scope)) LocalVariable.Name(variable);
    for (const row of StateMachineMethod) {
      StateMachineMethod.MoveNextMethod(row);
      StateMachineMethod.KickoffMethod(row);
    }
  }
}

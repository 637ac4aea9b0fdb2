import { ByteWriter } from '../../binary/byte-writer.ts';
import { startsWith } from '../../binary/cursor.ts';
import { checkFits, WriteError } from '../../binary/write-error.ts';
import { writeLayout } from '../../binary/write-layout.ts';
import { EXCEPTION_TABLE } from '../classfile/attribute-layouts.ts';
import type { ExceptionHandler } from '../classfile/code.ts';
import type { StackMapFrame } from '../classfile/frame-layouts.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import { Assembly } from './assemble.ts';
import { withContent } from './attribute-list.ts';
import type { CodeBuilder } from './code-builder.ts';
import { type CodeNode, type Handler, Label } from './code-nodes.ts';
import type { Places } from './code-tables.ts';
import type { PoolBuilder } from './pool-builder.ts';

/** What the flow analysis adds to the instructions. */
interface Computed {
  readonly maxStack: number;
  readonly frames: readonly StackMapFrame[];
}

/** A method's code as bytes, on its way into a class file. */
export class EncodedCode implements Places {
  readonly pool: PoolBuilder;
  /** Undefined until the analysis has run. It is never needed for code that is the source's. */
  computed: Computed | undefined;
  readonly #code: CodeBuilder;
  /** The labels that stood before instructions that nothing reaches. */
  readonly #orphans = new Set<CodeNode>();
  #assembly: Assembly;
  #rows = new Map<Handler, number>();
  #exceptionTable: ExceptionHandler[] = [];
  readonly #isAsRead: boolean;

  constructor(code: CodeBuilder, pool: PoolBuilder, mayKeepFrames: boolean) {
    this.pool = pool;
    this.#code = code;
    this.#assembly = this.#assemble(code.nodes);
    if (this.#assembly.bytes.length === 0) throw new WriteError('the code has no instruction');
    // The analysis wants an instruction at every target, even if the jump is itself never reached.
    if (this.#assembly.jumpsToEnd) this.#assembly = this.#assemble([...code.nodes, { mnemonic: 'nop' }]);
    this.#isAsRead = mayKeepFrames && this.#equalsSource();
  }

  get needsAnalysis(): boolean {
    return !this.#isAsRead && this.computed === undefined;
  }

  find(node: CodeNode): number | undefined {
    return this.#assembly.find(node);
  }

  start(node: CodeNode): number | undefined {
    const offset = this.find(node);
    if (offset === undefined || this.#isAsRead) return offset;
    return offset < this.#assembly.bytes.length && !this.#orphans.has(node) ? offset : undefined;
  }

  row(handler: Handler): number | undefined {
    return this.#rows.get(handler);
  }

  /** For messages: `iadd at offset 5`. */
  describe(offset: number): string {
    const { nodes, offsets } = this.#assembly;
    const position = offsets.lastIndexOf(offset);
    return position < 0 ? `offset ${offset}` : `${nodes[position].mnemonic} at offset ${offset}`;
  }

  /** Leaves out the instructions that nothing reaches, since no frame can be inferred for them. */
  keepOnly(isReached: (offset: number) => boolean): void {
    const { nodes, offsets } = this.#assembly;
    const kept = nodes.filter((node, position) => {
      if (isReached(offsets[position])) return true;
      if (node instanceof Label) this.#orphans.add(node);
      return node instanceof Label;
    });
    this.#assembly = this.#assemble(kept);
  }

  /** The content of the Code attribute. Before the analysis that is a draft with no frames and the largest stack. */
  toBytes(mayCopy: boolean): Uint8Array {
    const code = this.#code;
    const source = this.#isAsRead ? code.source : undefined;
    const { bytes } = this.#assembly;
    const maxLocals = source && code.variables.every(({ indexes }) => indexes) ? source.maxLocals : code.maxLocals;
    checkFits(maxLocals, 0xffff, 'slots of local variables');
    const out = new ByteWriter(2 * bytes.length + 32);
    out.u16be(source?.maxStack ?? this.computed?.maxStack ?? 0xffff);
    out.u16be(Math.max(maxLocals, source?.maxLocals ?? 0));
    out.u32be(bytes.length).bytes(bytes);
    writeLayout(out, EXCEPTION_TABLE, this.#exceptionTable);
    if (this.needsAnalysis) return out.u16be(0).written();
    let items = code.attributesAt(this);
    if (this.computed !== undefined) {
      const { frames } = this.computed;
      items = withContent(items, 'StackMapTable', frames.length > 0 ? { entries: frames } : undefined);
      items = withContent(items, 'StackMap', undefined);
    }
    code.attributes.write(out, mayCopy, items);
    return out.written();
  }

  /** A handler whose range has become empty is left out, as the format demands. */
  #assemble(nodes: readonly CodeNode[]): Assembly {
    const assembly = new Assembly(nodes, this.pool);
    this.#rows = new Map();
    this.#exceptionTable = [];
    checkFits(this.#code.handlers.length, 0xffff, 'exception handlers');
    for (const handler of this.#code.handlers) {
      const [start_pc, end_pc, handler_pc] = [handler.start, handler.end, handler.target].map((label) =>
        assembly.offsetOf(label, 'an exception handler'),
      );
      if (start_pc > end_pc)
        throw new WriteError(`a handler's range ends at ${end_pc}, before it starts at ${start_pc}`);
      if (start_pc === end_pc) continue;
      const catch_type = handler.type === undefined ? (0 as PoolIndex) : this.pool.add(handler.type);
      this.#rows.set(handler, this.#exceptionTable.push({ start_pc, end_pc, handler_pc, catch_type }) - 1);
    }
    return assembly;
  }

  #equalsSource(): boolean {
    const { source } = this.#code;
    const { bytes } = this.#assembly;
    if (source?.length !== bytes.length || !startsWith(source.pool.bytes, bytes, source.start)) return false;
    const table = new ByteWriter(2 + 8 * this.#exceptionTable.length);
    writeLayout(table, EXCEPTION_TABLE, this.#exceptionTable);
    return startsWith(source.pool.bytes, table.written(), source.start + source.length);
  }
}

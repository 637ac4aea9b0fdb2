import type { TextSink } from '../../binary/text-sink.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import type { ConstantPool } from '../classfile/constant-pool.ts';
import { javaName } from '../classfile/java-text.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import type { CodeAnnotator } from './annotate-code.ts';
import { ConstantWriter } from './constant-writer.ts';
import { displayable, INDEX, LineWriter } from './line-writer.ts';

/** The lines of one class, and the constants that they mention. */
export class Printer extends LineWriter {
  readonly classFile: ClassFile;
  readonly pool: ConstantPool;
  readonly constants: ConstantWriter;
  /** For the method that is being printed. */
  annotator: CodeAnnotator | undefined;

  constructor(out: TextSink, classFile: ClassFile) {
    super(out);
    this.classFile = classFile;
    this.pool = classFile.pool;
    this.constants = new ConstantWriter(this, classFile);
  }

  /** `java/lang/String` */
  value(index: PoolIndex): this {
    this.at = this.constants.value(this.open().at, index);
    return this;
  }

  /** `class java/lang/String` */
  described(index: PoolIndex): this {
    this.at = this.constants.described(this.open().at, index);
    return this;
  }

  /** A Utf8 entry with its quotes and backslashes as they are. */
  raw(index: PoolIndex): this {
    this.at = this.constants.raw(this.open().at, index);
    return this;
  }

  /** `java.lang.String`, for a Class or Package entry. */
  dotted(index: PoolIndex): this {
    return this.print(displayable(javaName(this.pool.string(index))));
  }

  /** A line with `label`, an index and, unless that is 0, its text as a comment. */
  reference(label: string, index: PoolIndex): void {
    this.print(label).put(INDEX).number(index);
    if (index !== 0) this.comment().value(index);
    this.end();
  }

  /** Each flag of the table that is set, after a separator. */
  flags(flags: number, table: Readonly<Record<string, number>>, separator = ' '): this {
    for (const name in table) if (flags & table[name]) this.print(separator + name);
    return this;
  }
}

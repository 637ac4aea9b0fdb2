import type { Token } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import { InstructionCursor } from './instructions.ts';
import { MethodBody } from './method-body.ts';

/**
 * Walks every instruction of every method, in table order. One flat loop is the fastest way through a whole module,
 * because a JavaScript engine optimises it much sooner than a loop over methods with another inside.
 *
 *     for (const cursor = new ModuleCursor(module); cursor.next(); ) counts[cursor.slot]++;
 */
export class ModuleCursor extends InstructionCursor {
  declare protected readonly code: MethodBody;
  declare private nextMethod: Token;
  declare private readonly lastMethod: Token;

  constructor(module: DotnetModule) {
    super(new MethodBody(module));
    const { MethodDef } = module.tables;
    this.nextMethod = MethodDef.token(1);
    this.lastMethod = MethodDef.token(MethodDef.count);
  }

  /** The method that has the current instruction. */
  get method(): Token {
    return this.code.method;
  }

  protected override enterMoreCode(): boolean {
    const body = this.code;
    while (this.nextMethod <= this.lastMethod) {
      if (!body.moveTo(this.nextMethod++ as Token) || body.codeSize === 0) continue;
      this.nextPosition = body.codeOffset;
      this.end = body.codeOffset + body.codeSize;
      return true;
    }
    return false;
  }
}

import type { Token } from '../../metadata/token.ts';
import type { ModuleEditor } from './module-editor.ts';

/** It holds nothing of its row, so it stays right whoever changes the builder. */
export abstract class RowView {
  readonly module: ModuleEditor;
  readonly token: Token;

  constructor(module: ModuleEditor, token: Token) {
    this.module = module;
    this.token = token;
  }
}

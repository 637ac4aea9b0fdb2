import { describe, expect, test } from 'vitest';
import { ModuleEditor, readModule, tokenText, verifyModule } from '../../src/dotnet/index.ts';
import { fixture } from './fixture-files.ts';

const module = readModule(fixture('by-hand/ByHand.dll'));

test("the rows that ilasm makes for .typedef are shown by the source's names", () => {
  const texts = Array.from(module.tables.TypeSpec, (token) => tokenText(module, token));
  expect(texts.slice(4)).toEqual(['Bytes', 'Console', 'Old', 'Say', 'Table'].map((name) => `.typedef ${name}`));
});

test('they are no error', () => {
  expect(verifyModule(module).errors.filter(({ message }) => message.includes('TypeSpec'))).toEqual([]);
});

describe('in a module that is changed', () => {
  /** By alias, what the token after its name stands for. */
  function aliasesAfter(change) {
    const editor = new ModuleEditor(fixture('by-hand/ByHand.dll'));
    change(editor);
    const written = readModule(editor.write().bytes);
    const { TypeSpec } = written.tables;
    const blobs = Array.from(TypeSpec, (row) => Buffer.from(written.metadata.blobs.bytes(TypeSpec.Signature(row))));
    const aliases = blobs.filter((blob) => blob[0] === 0x24 && !blob.includes('Old'));
    const targetOf = (blob) => tokenText(written, blob.readInt32LE(blob.indexOf(0) + 1));
    return Object.fromEntries(aliases.map((blob) => [blob.toString('utf8', 1, blob.indexOf(0)), targetOf(blob)]));
  }
  const before = aliasesAfter(() => {});

  test('they follow a field that moves', () => {
    expect(before.Table).toContain('table');
    expect(aliasesAfter((editor) => editor.globalType.addField('first', 'int32', { isStatic: true }))).toEqual(before);
  });

  test('they do not stand in the way of renaming a member or removing a type', () => {
    const after = aliasesAfter((editor) => {
      editor.findType('Program').findField('table').name = 'renamed';
      editor.addType('Doomed').remove();
    });
    expect(after).toEqual({ ...before, Table: before.Table.replace('table', 'renamed') });
  });

  test('one goes with the field that it names', () => {
    const after = aliasesAfter((editor) => {
      const { Field, MethodDef } = editor.builder.tables;
      for (const method of MethodDef) editor.builder.setBody(method, undefined);
      Field.remove(editor.findType('Program').findField('table').token);
    });
    expect(Object.keys(after)).toEqual(['Bytes', 'Console', 'Say']);
  });
});

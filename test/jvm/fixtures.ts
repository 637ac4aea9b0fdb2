import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ClassFile } from '../../src/jvm/index.ts';
import { fixturePath } from '../files.ts';

export const FIXTURES = fixturePath('jvm');

export function sample(name: string): ClassFile {
  return new ClassFile(readFileSync(join(FIXTURES, 'language/classes/sample', `${name}.class`)));
}

export function allClasses(): Uint8Array[] {
  return readdirSync(FIXTURES, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.class'))
    .sort()
    .map((path) => new Uint8Array(readFileSync(join(FIXTURES, path))));
}

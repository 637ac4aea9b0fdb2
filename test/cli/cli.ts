import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { temporaryFolder, writeUnder } from '../files.ts';

export const BYTELENS = resolve('dist/cli/bytelens.cjs');
export const SHOP_DLL = join('examples', 'dotnet', 'Shop.dll');
export const SHOP_JAR = join('examples', 'jvm', 'shop.jar');
export const CART_CLASS = join('examples', 'jvm', 'classes', 'shop', 'Cart.class');
export const shopDll = readFileSync(SHOP_DLL);
export const shopJar = readFileSync(SHOP_JAR);
export const cartClass = readFileSync(CART_CLASS);

/** Runs the built executable. */
export function bytelens(words: string[], options: { input?: Uint8Array; env?: object; cwd?: string } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BYTELENS, ...words], {
    ...options,
    env: { ...process.env, ...options.env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** A folder with these files, which is removed after the test. */
export function folderWith(files: Record<string, Uint8Array | string> = {}): string {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeUnder(folder, name, content);
  return folder;
}

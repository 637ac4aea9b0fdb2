import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stats } from '../../src/index.ts';
import { open } from '../../src/node/index.ts';

test.skipIf(process.platform === 'win32')('workspaces that are never closed do not use up descriptors', () => {
  const before = readdirSync('/dev/fd').length;
  for (let i = 0; i < 200; i++) stats(open('examples/dotnet/Shop.dll'));
  expect(readdirSync('/dev/fd').length - before).toBeLessThan(100);
});

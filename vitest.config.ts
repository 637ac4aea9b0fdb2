import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/peers/**', 'test/explorer/**'],
          isolate: false,
          // Node reads that file each time it starts, and the tests start it hundreds of times.
          env: { NODE_EXTRA_CA_CERTS: '' },
          execArgv: ['--max-semi-space-size=64'],
          setupFiles: 'test/setup.ts',
          testTimeout: MINUTE,
        },
      },
      {
        test: {
          name: 'peers',
          include: ['test/peers/**/*.test.ts'],
          testTimeout: 15 * MINUTE,
          hookTimeout: 15 * MINUTE,
        },
      },
      {
        test: {
          name: 'explorer',
          include: ['test/explorer/**/*.test.ts'],
          testTimeout: 2 * MINUTE,
          hookTimeout: MINUTE,
          expect: { poll: { timeout: MINUTE / 2 } },
        },
      },
    ],
  },
});

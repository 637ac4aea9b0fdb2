import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { licenceNotices } from '../scripts/licence-notices.ts';

export default defineConfig({
  base: './',
  resolve: { alias: { '#class-library': fileURLToPath(new URL('stepper/class-library.ts', import.meta.url)) } },
  plugins: [licenceNotices()],
  worker: { format: 'es', plugins: () => [licenceNotices()] },
  build: {
    outDir: '../dist/explorer',
    emptyOutDir: true,
    target: ['chrome123', 'firefox120', 'safari17.5'],
    // The page's policy allows no data: URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
});

import { runChunk } from './chunks.ts';

runChunk('./serve.cjs');

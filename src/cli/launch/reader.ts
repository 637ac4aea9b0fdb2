import { runChunk } from './chunks.ts';

runChunk('./read.cjs');

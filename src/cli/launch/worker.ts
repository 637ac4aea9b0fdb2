import type * as PrintPart from '../print-part.ts';
import { runChunk } from './chunks.ts';

export default (runChunk('./print-part.cjs') as typeof PrintPart).printPart;

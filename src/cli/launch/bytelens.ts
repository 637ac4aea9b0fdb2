#!/usr/bin/env node
import { runChunk } from './chunks.ts';

runChunk('./main.cjs');

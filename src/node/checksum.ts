/** `#checksum` in Node. */
export { crc32 } from 'node:zlib';

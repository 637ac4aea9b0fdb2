/** For a fixture's recipe: prints what System.Reflection.Metadata reads from the files named. */
import { metadataReaderDumps } from './metadata.ts';

for await (const text of metadataReaderDumps(process.argv.slice(2))) process.stdout.write(text);

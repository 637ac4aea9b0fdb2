/** Makes a workspace of the page's files. The readers are synchronous, which only a worker's file access can be. */
import { type ByteSource, bytesSource, checkRange } from '../../src/binary/byte-source.ts';
import { HEAD_SIZE } from '../../src/workspace/file-kind.ts';
import { InputError } from '../../src/workspace/input-error.ts';
import { memoryHost } from '../../src/workspace/memory-host.ts';
import { REFERENCES_FOLDER } from '../../src/workspace/served-inputs.ts';
import { Workspace } from '../../src/workspace/workspace.ts';
import type { FileSet, GivenFile, ServedFiles } from '../files/file-set.ts';

/** Up to this size, one read of a whole file is cheaper than many small ones. */
const LARGEST_READ_WHOLE = 256 << 20;
const SERVER_GONE =
  'could not be fetched. If the inputs have changed, reload the page. `bytelens explore` must still be running.';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

type Sources = Map<string, ByteSource>;

function blobSource({ path, content }: GivenFile): ByteSource {
  let whole: ByteSource | undefined;
  function read(blob: Blob): Uint8Array {
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
    } catch {
      throw new InputError(`${path}: it has changed or gone since it was opened. Open it again.`);
    }
  }
  return {
    size: content.size,
    read(offset, length) {
      checkRange(this, offset, length);
      const isGlance = whole === undefined && offset + length <= HEAD_SIZE;
      if (isGlance || content.size > LARGEST_READ_WHOLE) return read(content.slice(offset, offset + length));
      whole ??= bytesSource(read(content));
      return whole.read(offset, length);
    },
  };
}

function download(url: string, path: string, size: number): Uint8Array {
  const request = new XMLHttpRequest();
  request.open('GET', url, false);
  request.responseType = 'arraybuffer';
  try {
    request.send();
  } catch {
    throw new InputError(`${path} ${SERVER_GONE}`);
  }
  if (request.status !== 200 || request.response.byteLength !== size) throw new InputError(`${path} ${SERVER_GONE}`);
  return new Uint8Array(request.response);
}

function lazySource(size: number, load: () => Uint8Array): ByteSource {
  let loaded: ByteSource | undefined;
  return {
    size,
    read(offset, length) {
      loaded ??= bytesSource(load());
      return loaded.read(offset, length);
    },
  };
}

function servedSources({ folder, index }: ServedFiles): Sources {
  const batchSize = index.files.reduce((sum, { size, isBatched }) => sum + (isBatched ? size : 0), 0);
  const batch = lazySource(batchSize, () => download(`${folder}batch`, 'The input', batchSize));
  let batched = 0;
  return new Map(
    index.files.map(({ path, size, isBatched }, position) => {
      const offset = batched;
      if (isBatched) batched += size;
      return [
        path,
        lazySource(size, () => (isBatched ? batch.read(offset, size) : download(folder + position, path, size))),
      ];
    }),
  );
}

export function openFiles(files: FileSet, onWarning: (message: string) => void): Workspace {
  const sources: Sources =
    files.kind === 'served' ? servedSources(files) : new Map(files.inputs.map((file) => [file.path, blobSource(file)]));
  const inputs = files.kind === 'served' ? files.index.inputs : sources.size === 1 ? [...sources.keys()] : [''];
  for (const file of files.refs) sources.set(REFERENCES_FOLDER + file.path, blobSource(file));

  const served = files.kind === 'served' ? files.index.files : [];
  const foreign = new Set(served.filter(({ mayHoldCode }) => !mayHoldCode).map(({ path }) => path));
  const host = memoryHost(sources);
  const filesUnder: typeof host.filesUnder = (folder, onFault) =>
    [...host.filesUnder(folder, onFault)].filter(
      ({ path }) => !foreign.has(path) && path.startsWith(REFERENCES_FOLDER) === (folder === REFERENCES_FOLDER),
    );
  const refs = host.find(REFERENCES_FOLDER) === undefined ? [] : [REFERENCES_FOLDER];
  return new Workspace({ ...host, filesUnder }, inputs, { refs, onWarning });
}

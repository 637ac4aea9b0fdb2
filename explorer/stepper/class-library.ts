/** `#class-library` in the explorer: a file of the site, fetched along with the engine. */
import url from '../../corlib/corlib.dll?url';

const response = await fetch(url);
if (!response.ok) throw new Error(`the class library could not be fetched: status ${response.status}`);
const bytes = new Uint8Array(await response.arrayBuffer());

export function classLibrary(): Uint8Array {
  return bytes;
}

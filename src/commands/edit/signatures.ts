import { MANIFEST_NAME } from '../../workspace/jar-manifest.ts';
import { changeText, withoutDigests } from './manifest.ts';
import type { Notify, TreeFile } from './tree.ts';

/** JAR File Specification, "Signed JAR File" */
const JAR_SIGNATURE = /^META-INF\/(SIG-[^/]*|[^/]*\.(SF|RSA|DSA|EC))$/i;
const PACKAGE_SIGNATURE = '.signature.p7s';

/** For a container that has changed. The JVM and NuGet refuse a signature that does not fit, and accept none at all. */
export function removeSignatures(files: readonly TreeFile[], path: string, notify: Notify): void {
  const isSignedJar = files.some(({ name }) => /^META-INF\/[^/]*\.SF$/i.test(name));
  const stale = files.filter(({ name }) => name === PACKAGE_SIGNATURE || (isSignedJar && JAR_SIGNATURE.test(name)));
  if (stale.length === 0) return;
  for (const file of stale) file.isRemoved = true;
  for (const file of files) if (file.name.toUpperCase() === MANIFEST_NAME) changeText(file, withoutDigests);
  const names = stale.map(({ name }) => name).join(', ');
  notify(`${path}: its signature no longer fits and is removed (${names}). Sign the copy again if it needs one.`);
}

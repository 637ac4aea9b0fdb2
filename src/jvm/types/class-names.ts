/* Classes are named as a Class entry names them: a binary name with slashes, or the descriptor of an array type. */

export const OBJECT = 'java/lang/Object';
export const STRING = 'java/lang/String';

/** JLS 10.8 */
export const ARRAY_INTERFACES: readonly string[] = ['java/lang/Cloneable', 'java/io/Serializable'];

export function isArrayName(name: string): boolean {
  return name[0] === '[';
}

export function dimensionsOf(name: string): number {
  let dimensions = 0;
  while (name[dimensions] === '[') dimensions++;
  return dimensions;
}

/** What an array holds after `depth` indexings; undefined if that is a primitive. */
export function componentName(array: string, depth = 1): string | undefined {
  if (array[depth] === '[') return array.slice(depth);
  return array[depth] === 'L' ? array.slice(depth + 1, -1) : undefined;
}

export function arrayName(component: string): string {
  return isArrayName(component) ? `[${component}` : `[L${component};`;
}

export function packageOf(name: string): string {
  return name.slice(0, Math.max(0, name.lastIndexOf('/')));
}

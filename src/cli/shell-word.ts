/** A word as it would be typed in a command that a message suggests. */
export function shellWord(word: string): string {
  if (process.platform === 'win32') return /^[\w./\\:+-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w./:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

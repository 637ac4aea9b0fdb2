/** `List<String>` for `java.util.List<java.lang.String>`. */
export function unqualified(type: string): string {
  return type.replace(/(?<!\w)\w+[./](?=\w)/g, '');
}

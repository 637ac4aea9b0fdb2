/** The engine sets it for V8, and other browsers ignore it. */
interface ErrorConstructor {
  stackTraceLimit: number;
}

import type { HostValue } from './options.ts';
import type { Session } from './session.ts';

/** A guest object, or a box with a struct. It stays alive while the handle does, and has only this one. */
export class Handle {
  /** Its exact type, as C# spells it. */
  readonly type: string;
  readonly #session: Session;

  constructor(session: Session, type: string) {
    this.#session = session;
    this.type = type;
  }

  /** Calls an instance method, virtually. */
  call(method: string, ...args: HostValue[]): HostValue {
    return this.#session.perform({ kind: 'call', target: this, name: method, args });
  }

  /** A property or a field. */
  get(name: string): HostValue {
    return this.#session.perform({ kind: 'get', target: this, name, args: [] });
  }

  set(name: string, value: HostValue): void {
    this.#session.perform({ kind: 'set', target: this, name, args: [value] });
  }

  /** As C#'s `is`. */
  is(type: string): boolean {
    return this.#session.perform({ kind: 'is', target: this, name: type, args: [] });
  }

  /** The items of an `IEnumerable`, one by one, as `foreach` takes them. */
  *[Symbol.iterator](): Generator<HostValue> {
    const enumerator: Handle = this.call('System.Collections.IEnumerable::GetEnumerator()');
    try {
      while (enumerator.call('System.Collections.IEnumerator::MoveNext()')) {
        yield enumerator.call('System.Collections.IEnumerator::get_Current()');
      }
    } finally {
      if (enumerator.is('System.IDisposable')) enumerator.call('System.IDisposable::Dispose()');
    }
  }

  /** The object's own `ToString()`. */
  toString(): string {
    return this.call('ToString()') ?? '';
  }
}

// expand: Put=Write PutAsync=WriteAsync
// expand: Put=WriteLine PutAsync=WriteLineAsync
using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

public abstract partial class TextWriter
{
    public virtual void Put(bool value) => Put(value.ToString());

    public virtual void Put(int value) => Put(value.ToString(_formatProvider));

    public virtual void Put(uint value) => Put(value.ToString(_formatProvider));

    public virtual void Put(long value) => Put(value.ToString(_formatProvider));

    public virtual void Put(ulong value) => Put(value.ToString(_formatProvider));

    public virtual void Put(float value) => Put(value.ToString(_formatProvider));

    public virtual void Put(double value) => Put(value.ToString(_formatProvider));

    public virtual void Put(decimal value) => Put(value.ToString(_formatProvider));

    public virtual void Put(string format, object arg0) => Put(string.Format(_formatProvider, format, arg0));

    public virtual void Put(string format, object arg0, object arg1) =>
        Put(string.Format(_formatProvider, format, arg0, arg1));

    public virtual void Put(string format, object arg0, object arg1, object arg2) =>
        Put(string.Format(_formatProvider, format, arg0, arg1, arg2));

    public virtual void Put(string format, params object[] arg) => Put(string.Format(_formatProvider, format, arg));

    public virtual void Put(string format, params ReadOnlySpan<object> arg) =>
        Put(string.Format(_formatProvider, format, arg));

    public virtual Task PutAsync(char value) => AtOnce.Do(() => Put(value));

    public virtual Task PutAsync(string value) => AtOnce.Do(() => Put(value));

    public Task PutAsync(char[] buffer) => AtOnce.Do(() => Put(buffer));

    public virtual Task PutAsync(char[] buffer, int index, int count) => AtOnce.Do(() => Put(buffer, index, count));

    public virtual Task PutAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken = default) =>
        AtOnce.Do(() => Put(buffer.Span), cancellationToken);

    public virtual Task PutAsync(StringBuilder value, CancellationToken cancellationToken = default) =>
        AtOnce.Do(() => Put(value), cancellationToken);
}

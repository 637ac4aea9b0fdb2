using System.Threading;

namespace System;

public class Progress<T>() : IProgress<T>
{
    private readonly SynchronizationContext _context = SynchronizationContext.Current ?? new();

    public Progress(Action<T> handler)
        : this()
    {
        Check.NotNull(handler);
        ProgressChanged += (_, value) => handler(value);
    }

    public event EventHandler<T> ProgressChanged;

    protected virtual void OnReport(T value) => _context.Post(_ => ProgressChanged?.Invoke(this, value), null);

    void IProgress<T>.Report(T value) => OnReport(value);
}

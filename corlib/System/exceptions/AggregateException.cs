using System.Collections.ObjectModel;
using System.Linq;

namespace System;

public class AggregateException : Exception
{
    private const string Usual = "One or more errors occurred.";

    public AggregateException()
        : this(Usual) { }

    public AggregateException(string message)
        : this(message, Array.Empty<Exception>()) { }

    public AggregateException(string message, Exception innerException)
        : this(message, new[] { innerException }) { }

    public AggregateException(params Exception[] innerExceptions)
        : this(Usual, innerExceptions) { }

    public AggregateException(IEnumerable<Exception> innerExceptions)
        : this(Usual, innerExceptions) { }

    public AggregateException(string message, IEnumerable<Exception> innerExceptions)
        : this(message, innerExceptions?.ToArray()) { }

    public AggregateException(string message, params Exception[] innerExceptions)
        : base(message ?? Usual, innerExceptions?.FirstOrDefault())
    {
        Check.NotNull(innerExceptions);
        InnerExceptions =
            Array.IndexOf(innerExceptions, null) < 0
                ? new(innerExceptions.ToArray())
                : throw new ArgumentException("An element of innerExceptions was null.");
    }

    public ReadOnlyCollection<Exception> InnerExceptions { get; }

    public override string Message =>
        base.Message + string.Concat(InnerExceptions.Select(inner => $" ({inner.Message})"));

    public override Exception GetBaseException()
    {
        Exception cause = this;
        while (cause is AggregateException { InnerExceptions.Count: 1 })
            cause = cause.InnerException;
        return cause;
    }

    public AggregateException Flatten()
    {
        var leaves = new List<Exception>();
        var pending = new Queue<AggregateException>([this]);
        while (pending.TryDequeue(out AggregateException next))
            foreach (Exception inner in next.InnerExceptions)
                if (inner is AggregateException nested)
                    pending.Enqueue(nested);
                else
                    leaves.Add(inner);
        return new(base.Message, leaves);
    }

    public void Handle(Func<Exception, bool> predicate)
    {
        Check.NotNull(predicate);
        if (InnerExceptions.Where(inner => !predicate(inner)).ToArray() is [_, ..] rest)
            throw new AggregateException(Message, rest);
    }

    public override string ToString() =>
        base.ToString()
        + string.Concat(
            InnerExceptions.Select(
                (inner, i) => inner == InnerException ? "" : $"\n ---> (Inner Exception #{i}) {inner}<---\n"
            )
        );
}

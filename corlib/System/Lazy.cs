using System.Runtime.ExceptionServices;
using System.Threading;

namespace System;

public class Lazy<T>
{
    private readonly bool _retries;
    private Func<T> _factory;
    private ExceptionDispatchInfo _failure;
    private T _value;

    /// <summary>The thread that runs the factory, or 0.</summary>
    private int _maker;

    public Lazy()
        : this(Construct, LazyThreadSafetyMode.PublicationOnly) { }

    public Lazy(bool isThreadSafe)
        : this() { }

    public Lazy(LazyThreadSafetyMode mode)
        : this() { }

    public Lazy(T value)
    {
        _value = value;
        IsValueCreated = true;
    }

    public Lazy(Func<T> valueFactory) =>
        _factory = valueFactory ?? throw new ArgumentNullException(nameof(valueFactory));

    public Lazy(Func<T> valueFactory, bool isThreadSafe)
        : this(valueFactory) { }

    public Lazy(Func<T> valueFactory, LazyThreadSafetyMode mode)
        : this(valueFactory) => _retries = mode == LazyThreadSafetyMode.PublicationOnly;

    private static T Construct()
    {
        try
        {
            return Activator.CreateInstance<T>();
        }
        catch (MissingMethodException)
        {
            throw new MissingMemberException(
                "The lazily-initialized type does not have a public, parameterless constructor."
            );
        }
    }

    private void AwaitMaker() => Scheduler.RunUntil(() => _maker == 0);

    public bool IsValueCreated { get; private set; }

    public T Value
    {
        get
        {
            if (_maker != 0 && _maker != Running.Id && !_retries)
                AwaitMaker();
            if (IsValueCreated)
                return _value;
            _failure?.Throw();
            Func<T> factory = _factory
                ?? throw new InvalidOperationException(
                    "ValueFactory attempted to access the Value property of this instance."
                );
            if (!_retries)
                _factory = null;
            (_maker, Running.Locks) = (Running.Id, Running.Locks + 1);
            try
            {
                _value = factory();
            }
            catch (Exception failure) when (!_retries)
            {
                _failure = ExceptionDispatchInfo.Capture(failure);
                throw;
            }
            finally
            {
                _maker = 0;
                Running.Release(1);
            }
            IsValueCreated = true;
            return _value;
        }
    }

    public override string ToString() => IsValueCreated ? _value.ToString() : "Value is not created.";
}

namespace System;

public class ArgumentException : SystemException
{
    private readonly string _paramName;

    public ArgumentException()
        : this(null, null, null) { }

    public ArgumentException(string message)
        : this(message, null, null) { }

    public ArgumentException(string message, Exception innerException)
        : this(message, null, innerException) { }

    public ArgumentException(string message, string paramName)
        : this(message, paramName, null) { }

    public ArgumentException(string message, string paramName, Exception innerException)
        : base(message ?? "Value does not fall within the expected range.", innerException)
    {
        _paramName = paramName;
        HResult = unchecked((int)0x80070057);
    }

    public virtual string ParamName => _paramName;

    public override string Message =>
        string.IsNullOrEmpty(_paramName) ? base.Message : $"{base.Message} (Parameter '{_paramName}')";

    public static void ThrowIfNullOrEmpty(
        string argument,
        [CallerArgumentExpression(nameof(argument))] string paramName = null
    )
    {
        ArgumentNullException.ThrowIfNull(argument, paramName);
        if (argument.Length == 0)
            throw new ArgumentException("The value cannot be an empty string.", paramName);
    }

    public static void ThrowIfNullOrWhiteSpace(
        string argument,
        [CallerArgumentExpression(nameof(argument))] string paramName = null
    )
    {
        ArgumentNullException.ThrowIfNull(argument, paramName);
        if (string.IsNullOrWhiteSpace(argument))
            throw new ArgumentException(
                "The value cannot be an empty string or composed entirely of whitespace.",
                paramName
            );
    }
}

public class ArgumentNullException : ArgumentException
{
    public ArgumentNullException()
        : this(null, null, null) { }

    public ArgumentNullException(string paramName)
        : this(paramName, null, null) { }

    public ArgumentNullException(string paramName, string message)
        : this(paramName, message, null) { }

    public ArgumentNullException(string message, Exception innerException)
        : this(null, message, innerException) { }

    private ArgumentNullException(string paramName, string message, Exception innerException)
        : base(message ?? "Value cannot be null.", paramName, innerException) => HResult = unchecked((int)0x80004003);

    public static void ThrowIfNull(
        object argument,
        [CallerArgumentExpression(nameof(argument))] string paramName = null
    )
    {
        if (argument is null)
            throw new ArgumentNullException(paramName);
    }
}

public class ArgumentOutOfRangeException : ArgumentException
{
    private readonly object _actualValue;

    public ArgumentOutOfRangeException()
        : this(null, null, null, null) { }

    public ArgumentOutOfRangeException(string paramName)
        : this(paramName, null, null, null) { }

    public ArgumentOutOfRangeException(string paramName, string message)
        : this(paramName, null, message, null) { }

    public ArgumentOutOfRangeException(string message, Exception innerException)
        : this(null, null, message, innerException) { }

    public ArgumentOutOfRangeException(string paramName, object actualValue, string message)
        : this(paramName, actualValue, message, null) { }

    private ArgumentOutOfRangeException(string paramName, object actualValue, string message, Exception innerException)
        : base(message ?? "Specified argument was out of the range of valid values.", paramName, innerException)
    {
        _actualValue = actualValue;
        HResult = unchecked((int)0x80131502);
    }

    public virtual object ActualValue => _actualValue;

    public override string Message =>
        _actualValue is null ? base.Message : $"{base.Message}\nActual value was {_actualValue}.";

    private static ArgumentOutOfRangeException Must(string paramName, object value, string rule) =>
        new(paramName, value, $"{paramName} ('{value ?? "null"}') must {rule}.");

    public static void ThrowIfZero<T>(T value, [CallerArgumentExpression(nameof(value))] string paramName = null)
        where T : INumberBase<T>
    {
        if (T.IsZero(value))
            throw Must(paramName, value, "be a non-zero value");
    }

    public static void ThrowIfNegative<T>(T value, [CallerArgumentExpression(nameof(value))] string paramName = null)
        where T : INumberBase<T>
    {
        if (T.IsNegative(value))
            throw Must(paramName, value, "be a non-negative value");
    }

    public static void ThrowIfNegativeOrZero<T>(
        T value,
        [CallerArgumentExpression(nameof(value))] string paramName = null
    )
        where T : INumberBase<T>
    {
        if (T.IsNegative(value) || T.IsZero(value))
            throw Must(paramName, value, "be a non-negative and non-zero value");
    }

    public static void ThrowIfEqual<T>(
        T value,
        T other,
        [CallerArgumentExpression(nameof(value))] string paramName = null
    )
    {
        if (EqualityComparer<T>.Default.Equals(value, other))
            throw Must(paramName, value, $"not be equal to '{(object)other ?? "null"}'");
    }

    public static void ThrowIfNotEqual<T>(
        T value,
        T other,
        [CallerArgumentExpression(nameof(value))] string paramName = null
    )
    {
        if (!EqualityComparer<T>.Default.Equals(value, other))
            throw Must(paramName, value, $"be equal to '{(object)other ?? "null"}'");
    }

    public static void ThrowIfGreaterThan<T>(
        T value,
        T other,
        [CallerArgumentExpression(nameof(value))] string paramName = null
    )
        where T : IComparable<T>
    {
        if (value.CompareTo(other) > 0)
            throw Must(paramName, value, $"be less than or equal to '{other}'");
    }

    public static void ThrowIfGreaterThanOrEqual<T>(
        T value,
        T other,
        [CallerArgumentExpression(nameof(value))] string paramName = null
    )
        where T : IComparable<T>
    {
        if (value.CompareTo(other) >= 0)
            throw Must(paramName, value, $"be less than '{other}'");
    }

    public static void ThrowIfLessThan<T>(
        T value,
        T other,
        [CallerArgumentExpression(nameof(value))] string paramName = null
    )
        where T : IComparable<T>
    {
        if (value.CompareTo(other) < 0)
            throw Must(paramName, value, $"be greater than or equal to '{other}'");
    }

    public static void ThrowIfLessThanOrEqual<T>(
        T value,
        T other,
        [CallerArgumentExpression(nameof(value))] string paramName = null
    )
        where T : IComparable<T>
    {
        if (value.CompareTo(other) <= 0)
            throw Must(paramName, value, $"be greater than '{other}'");
    }
}

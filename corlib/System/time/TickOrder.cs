// expand: Self=TimeSpan
// expand: Self=DateTime
// expand: Self=DateTimeOffset Ticks=UtcTicks OFFSET
// expand: Self=DateOnly DATE
// expand: Self=TimeOnly DATE

namespace System;

public readonly partial struct Self : IComparable, IComparable<Self>, IEquatable<Self>, IFormattable, ITextFormattable
{
#if !DATE
    public static int Compare(Self t1, Self t2) => t1.Ticks.CompareTo(t2.Ticks);

    public static bool Equals(Self t1, Self t2) => t1 == t2;
#endif

    public int CompareTo(Self value) => Ticks.CompareTo(value.Ticks);

#if OFFSET
    int IComparable.CompareTo(object value) => Order(value);
#else
    public int CompareTo(object value) => Order(value);
#endif

    private int Order(object value) =>
        value is null ? 1
        : value is Self other ? CompareTo(other)
        : throw Errors.MustBe(nameof(Self));

    public bool Equals(Self value) => this == value;

    public override bool Equals(object value) => value is Self other && this == other;

    public override int GetHashCode() => Ticks.GetHashCode();

    public override string ToString() => ToString(null, null);

    public string ToString(string format) => ToString(format, null);

    public string ToString(string format, IFormatProvider provider) => Scratch.Keep(Format(format));

    string ITextFormattable.Format(string format, IFormatProvider provider) => Format(format);

    public static Self Parse(string s) => Parse(s, null);

    public static bool operator ==(Self t1, Self t2) => t1.Ticks == t2.Ticks;

    public static bool operator !=(Self t1, Self t2) => t1.Ticks != t2.Ticks;

    public static bool operator <(Self t1, Self t2) => t1.Ticks < t2.Ticks;

    public static bool operator <=(Self t1, Self t2) => t1.Ticks <= t2.Ticks;

    public static bool operator >(Self t1, Self t2) => t1.Ticks > t2.Ticks;

    public static bool operator >=(Self t1, Self t2) => t1.Ticks >= t2.Ticks;
}

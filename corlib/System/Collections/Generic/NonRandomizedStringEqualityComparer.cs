namespace System.Collections.Generic;

/// <summary>The framework's `ConcurrentDictionary` asks this for a quicker comparer of strings. Ours has no other.</summary>
internal abstract class NonRandomizedStringEqualityComparer
{
    public static IEqualityComparer<string> GetStringComparer(object comparer) => null;

    public abstract IEqualityComparer<string> GetUnderlyingEqualityComparer();
}

namespace System.Collections.Specialized;

/// <summary>The framework's would give its own `SortedList`, which is not the one that programs are bound to.</summary>
public class CollectionsUtil
{
    public static Hashtable CreateCaseInsensitiveHashtable() => new(StringComparer.CurrentCultureIgnoreCase);

    public static SortedList CreateCaseInsensitiveSortedList() => new(StringComparer.CurrentCultureIgnoreCase);
}

namespace Microsoft.VisualBasic.CompilerServices;

// What the Visual Basic compiler calls for ordinary source under Option Strict. Late binding is absent.

public sealed class StandardModuleAttribute : Attribute;

public sealed class StaticLocalInitFlag
{
    public short State;
}

public sealed class IncompleteInitialization : Exception;

/// <summary>Every Catch block tells this about its exception, for `Err`, which is absent.</summary>
public sealed class ProjectData
{
    private ProjectData() { }

    public static void SetProjectError(Exception ex) { }

    public static void ClearProjectError() { }
}

public sealed class Operators
{
    private Operators() { }

    public static int CompareString(string Left, string Right, bool TextCompare) =>
        Math.Sign(string.Compare(Left ?? "", Right ?? "", TextCompare));
}

public sealed class Utils
{
    private Utils() { }

    /// <summary>`ReDim Preserve`, which may change only the last dimension.</summary>
    public static Array CopyArray(Array arySrc, Array aryDest)
    {
        if (arySrc is null || arySrc.Length == 0)
            return aryDest;
        int last = arySrc.Rank - 1,
            from = arySrc.GetLength(last),
            to = aryDest.GetLength(last);
        for (int i = 0; i < last; i++)
            if (arySrc.GetLength(i) != aryDest.GetLength(i))
                throw new ArrayTypeMismatchException("'ReDim' can only change the rightmost dimension.");
        for (int row = 0; row < arySrc.Length / from; row++)
            Array.Copy(arySrc, row * from, aryDest, row * to, Math.Min(from, to));
        return aryDest;
    }
}

namespace System.Runtime.CompilerServices;

public static class RuntimeHelpers
{
    [MethodImpl(InternalCall)]
    public static extern void InitializeArray(Array array, RuntimeFieldHandle fldHandle);

    [MethodImpl(InternalCall)]
    public static extern ReadOnlySpan<T> CreateSpan<T>(RuntimeFieldHandle fldHandle);

    [MethodImpl(InternalCall)]
    public static extern bool IsReferenceOrContainsReferences<T>();

    [MethodImpl(InternalCall)]
    public static extern void EnsureSufficientExecutionStack();

    [MethodImpl(InternalCall)]
    public static extern int GetHashCode(object o);

    [MethodImpl(InternalCall)]
    public static extern void RunClassConstructor(RuntimeTypeHandle type);

    public static bool TryEnsureSufficientExecutionStack()
    {
        try
        {
            EnsureSufficientExecutionStack();
            return true;
        }
        catch (InsufficientExecutionStackException)
        {
            return false;
        }
    }

    public static new bool Equals(object o1, object o2) =>
        o1 == o2 || (o1 is ValueType && o1.GetType() == o2?.GetType() && ValueType.FieldsEqual(o1, o2));

    /// <summary>Visual Basic calls this wherever it assigns an Object, so that a boxed struct keeps value semantics.</summary>
    public static object GetObjectValue(object obj) =>
        obj is ValueType and not Enum && !obj.GetType().IsPrimitive ? obj.MemberwiseClone() : obj;

    public static object GetUninitializedObject(Type type)
    {
        Check.NotNull(type);
        return type.IsAbstract
            ? throw new MemberAccessException("Cannot create an abstract class.")
            : (Nullable.GetUnderlyingType(type) ?? type).Allocate();
    }

    public static T[] GetSubArray<T>(T[] array, Range range)
    {
        Check.NotNull(array);
        var (start, length) = range.GetOffsetAndLength(array.Length);
        if (array.GetType() == typeof(T[]))
            return array.AsSpan(start, length).ToArray();
        var part = (T[])Array.CreateInstance(array.GetType().GetElementType(), length);
        Array.Copy(array, start, part, 0, length);
        return part;
    }
}

using System.Reflection;

namespace System;

public static class Activator
{
    [MethodImpl(InternalCall)]
    internal static extern bool HasConstructor(Type type, bool nonPublic);

    /// <summary>Runs the parameterless constructor on an object or a box.</summary>
    [MethodImpl(InternalCall)]
    internal static extern void Construct(object instance);

    [MethodImpl(InternalCall)]
    private static extern void Construct<T>(ref T value);

    public static T CreateInstance<T>()
    {
        if (!typeof(T).IsValueType)
            return (T)CreateInstance(typeof(T));
        T value = default;
        try
        {
            if (HasConstructor(typeof(T), false))
                Construct(ref value);
        }
        catch (Exception cause)
        {
            throw new TargetInvocationException(cause);
        }
        return value;
    }

    public static object CreateInstance(Type type) => CreateInstance(type, false);

    public static object CreateInstance(Type type, bool nonPublic)
    {
        Check.NotNull(type);
        if (type.ContainsGenericParameters)
            throw new ArgumentException(
                $"Cannot create an instance of {type} because Type.ContainsGenericParameters is true."
            );
        if (type.IsAbstract)
            throw Refusal(
                type,
                $"Cannot create an {(type.IsInterface ? "instance of an interface" : "abstract class")}."
            );
        if (type == typeof(string))
            throw Refusal(type, "Uninitialized Strings cannot be created.");
        if (!HasConstructor(type, nonPublic))
        {
            if (!type.IsValueType)
                throw HasConstructor(type, true)
                    ? new MissingMethodException($"No parameterless constructor defined for type '{type}'.")
                    : Refusal(type, "No parameterless constructor defined.");
            return Nullable.GetUnderlyingType(type) is null ? type.Allocate() : null;
        }
        object instance = type.Allocate();
        try
        {
            Construct(instance);
        }
        catch (Exception cause)
        {
            throw new TargetInvocationException(cause);
        }
        return instance;
    }

    public static object CreateInstance(Type type, params object[] args) =>
        CreateInstance(type, default, null, args, null);

    public static object CreateInstance(Type type, object[] args, object[] activationAttributes) =>
        CreateInstance(type, args);

    public static object CreateInstance(
        Type type,
        BindingFlags bindingAttr,
        Binder binder,
        object[] args,
        CultureInfo culture,
        object[] activationAttributes
    ) => CreateInstance(type, bindingAttr, binder, args, culture);

    public static object CreateInstance(
        Type type,
        BindingFlags bindingAttr,
        Binder binder,
        object[] args,
        CultureInfo culture
    )
    {
        Check.NotNull(type);
        if ((bindingAttr & Type.Everything) == 0)
            bindingAttr |= BindingFlags.Public | BindingFlags.Instance;
        args ??= [];
        if (args is [] && (type.IsValueType || (bindingAttr & BindingFlags.DoNotWrapExceptions) == 0))
            return CreateInstance(type, (bindingAttr & BindingFlags.NonPublic) != 0);
        ConstructorInfo chosen = Binding.ForValues(type.GetConstructors(bindingAttr), ref args)
            ?? throw new MissingMethodException($"Constructor on type '{type}' not found.");
        return chosen.Invoke(bindingAttr, binder, args, culture);
    }

    private static MissingMethodException Refusal(Type type, string reason) =>
        new($"Cannot dynamically create an instance of type '{type}'. Reason: {reason}");
}

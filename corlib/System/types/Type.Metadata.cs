using System.Reflection;

namespace System;

// Where a type comes from, and what is declared about it.
public abstract partial class Type
{
    [MethodImpl(InternalCall)]
    private extern Type[] Constraints();

    [MethodImpl(InternalCall)]
    private extern int Position();

    /// <summary>The handle of the method whose type parameter this is, or null.</summary>
    [MethodImpl(InternalCall)]
    private extern object OwningMethod();

    /// <summary>Above zero, and no other type's.</summary>
    [MethodImpl(InternalCall)]
    internal extern int Number();

    internal override object Row => Rows.Of(this);
    internal override MemberInfo Ancestor => BaseType;
    public override MemberTypes MemberType => IsNested ? MemberTypes.NestedType : MemberTypes.TypeInfo;
    public Assembly Assembly => Assembly.Of(Assemblies.Of(this));
    public new Module Module => base.Module;
    public new Type ReflectedType => DeclaringType;

    public bool IsVisible =>
        HasElementType
            ? GetElementType().IsVisible
            : IsGenericParameter
                || (
                    (IsPublic || (IsNestedPublic && DeclaringType.IsVisible))
                    && Array.TrueForAll(GenericTypeArguments, type => type.IsVisible)
                );

    public bool IsSerializable =>
        (Attributes & TypeAttributes.Serializable) != 0
        || IsEnum
        || IsPrimitive
        || this == typeof(string)
        || IsSubclassOf(typeof(Delegate));
    public bool IsSpecialName => (Attributes & TypeAttributes.SpecialName) != 0;
    public bool IsImport => (Attributes & TypeAttributes.Import) != 0;
    public bool IsAutoLayout => (Attributes & TypeAttributes.LayoutMask) == 0;
    public bool IsLayoutSequential => (Attributes & TypeAttributes.SequentialLayout) != 0;
    public bool IsExplicitLayout => (Attributes & TypeAttributes.ExplicitLayout) != 0;
    public bool IsTypeDefinition =>
        !HasElementType && !IsGenericParameter && !IsConstructedGenericType && !IsFunctionPointer;
    public bool IsVariableBoundArray => IsArray && !IsSZArray;
    public bool IsCOMObject => false;
    public bool IsMarshalByRef => false;

    private Type AsParameter =>
        IsGenericParameter
            ? this
            : throw new InvalidOperationException(
                "Method may only be called on a Type for which Type.IsGenericParameter is true."
            );
    public int GenericParameterPosition => AsParameter.Position();
    public GenericParameterAttributes GenericParameterAttributes =>
        (GenericParameterAttributes)Rows.Flags(AsParameter.Row);
    public MethodBase DeclaringMethod => MethodBase.Of(AsParameter.OwningMethod());
    public bool IsGenericMethodParameter => IsGenericParameter && DeclaringMethod is not null;
    public bool IsGenericTypeParameter => IsGenericParameter && DeclaringMethod is null;

    public Type[] GetGenericParameterConstraints() => AsParameter.Constraints();

    public bool IsEquivalentTo(Type other) => this == other;

    public static Type[] GetTypeArray(object[] args) => Array.ConvertAll(args, value => value.GetType());

    public static Type GetType(string typeName) => GetType(typeName, false);

    public static Type GetType(string typeName, bool throwOnError) => GetType(typeName, throwOnError, false);

    public static Type GetType(string typeName, bool throwOnError, bool ignoreCase)
    {
        Check.NotNull(typeName);
        return Assembly.GetExecutingAssembly().Find(typeName, throwOnError, ignoreCase, anywhere: true);
    }
}

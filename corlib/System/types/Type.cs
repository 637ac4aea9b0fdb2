using System.Reflection;

namespace System;

/// <summary>The runtime makes one for each type, and runs no constructor.</summary>
internal sealed class RuntimeType : TypeInfo
{
    internal EnumTable _enumTable;
    internal MemberLists _members;
}

public abstract partial class Type : MemberInfo
{
    public static readonly char Delimiter = '.';
    public static readonly Type[] EmptyTypes = [];

    public static readonly object Missing = Reflection.Missing.Value;

    private protected Type() { }

    /// <summary>The kernel's `TRAITS` has the same order.</summary>
    private enum Trait
    {
        ValueType,
        Enum,
        Primitive,
        Array,
        Vector,
        Pointer,
        ByRef,
        GenericParameter,
        Generic,
        GenericDefinition,
        Open,
        ByRefLike,
        FunctionPointer,
    }

    [MethodImpl(InternalCall)]
    private extern bool Has(Trait trait);

    /// <summary>Takes the type arguments as they are.</summary>
    [MethodImpl(InternalCall)]
    private extern Type Instantiate(Type[] typeArguments);

    /// <summary>A rank of 0 is a vector.</summary>
    [MethodImpl(InternalCall)]
    private extern Type ArrayOf(int rank);

    [MethodImpl(InternalCall)]
    private extern bool Accepts(Type other);

    [MethodImpl(InternalCall)]
    private extern Type Definition();

    [MethodImpl(InternalCall)]
    private extern int RankOfArray();

    [MethodImpl(InternalCall)]
    private extern Type UnderlyingPrimitive();

    /// <summary>A zeroed instance.</summary>
    [MethodImpl(InternalCall)]
    internal extern object Allocate();

    [MethodImpl(InternalCall)]
    public static extern Type GetTypeFromHandle(RuntimeTypeHandle handle);

    public extern override string Name
    {
        [MethodImpl(InternalCall)]
        get;
    }

    public extern string Namespace
    {
        [MethodImpl(InternalCall)]
        get;
    }

    public extern string FullName
    {
        [MethodImpl(InternalCall)]
        get;
    }

    public extern string AssemblyQualifiedName
    {
        [MethodImpl(InternalCall)]
        get;
    }

    public extern Type BaseType
    {
        [MethodImpl(InternalCall)]
        get;
    }

    public extern override Type DeclaringType
    {
        [MethodImpl(InternalCall)]
        get;
    }

    public extern TypeAttributes Attributes
    {
        [MethodImpl(InternalCall)]
        get;
    }

    [MethodImpl(InternalCall)]
    public extern override string ToString();

    [MethodImpl(InternalCall)]
    public extern Type GetElementType();

    [MethodImpl(InternalCall)]
    public extern Type[] GetGenericArguments();

    [MethodImpl(InternalCall)]
    public extern Type[] GetInterfaces();

    [MethodImpl(InternalCall)]
    public extern Type MakePointerType();

    [MethodImpl(InternalCall)]
    public extern Type MakeByRefType();

    public RuntimeTypeHandle TypeHandle => new((RuntimeType)this);
    public Type UnderlyingSystemType => this;
    public bool IsValueType => Has(Trait.ValueType);
    public bool IsEnum => Has(Trait.Enum);
    public bool IsPrimitive => Has(Trait.Primitive);
    public bool IsArray => Has(Trait.Array);
    public bool IsSZArray => Has(Trait.Vector);
    public bool IsPointer => Has(Trait.Pointer);
    public bool IsByRef => Has(Trait.ByRef);
    public bool IsByRefLike => Has(Trait.ByRefLike);
    public bool IsFunctionPointer => Has(Trait.FunctionPointer);
    public bool HasElementType => IsArray || IsPointer || IsByRef;
    public bool IsGenericParameter => Has(Trait.GenericParameter);
    public bool IsGenericType => Has(Trait.Generic);
    public bool IsGenericTypeDefinition => Has(Trait.GenericDefinition);
    public bool IsConstructedGenericType => IsGenericType && !IsGenericTypeDefinition;
    public bool ContainsGenericParameters => Has(Trait.Open);
    public bool IsInterface => (Attributes & TypeAttributes.Interface) != 0;
    public bool IsClass => !IsInterface && !IsValueType;
    public bool IsAbstract => (Attributes & TypeAttributes.Abstract) != 0;
    public bool IsSealed => (Attributes & TypeAttributes.Sealed) != 0;
    private TypeAttributes Visibility => Attributes & TypeAttributes.VisibilityMask;
    public bool IsPublic => Visibility == TypeAttributes.Public;
    public bool IsNotPublic => Visibility == TypeAttributes.NotPublic;
    public bool IsNestedPublic => Visibility == TypeAttributes.NestedPublic;
    public bool IsNestedPrivate => Visibility == TypeAttributes.NestedPrivate;
    public bool IsNestedFamily => Visibility == TypeAttributes.NestedFamily;
    public bool IsNestedAssembly => Visibility == TypeAttributes.NestedAssembly;
    public bool IsNestedFamANDAssem => Visibility == TypeAttributes.NestedFamANDAssem;
    public bool IsNestedFamORAssem => Visibility == TypeAttributes.NestedFamORAssem;
    public bool IsNested => DeclaringType is not null;
    public Type[] GenericTypeArguments => IsConstructedGenericType ? GetGenericArguments() : [];

    public new Type GetType() => base.GetType();

    public bool Equals(Type o) => (object)this == o;

    public override bool Equals(object o) => (object)this == o;

    public override int GetHashCode() => RuntimeHelpers.GetHashCode(this);

    public static bool operator ==(Type left, Type right) => (object)left == right;

    public static bool operator !=(Type left, Type right) => (object)left != right;

    public static RuntimeTypeHandle GetTypeHandle(object o)
    {
        Check.NotNull(o);
        return o.GetType().TypeHandle;
    }

    public bool IsAssignableFrom(Type c) => c is not null && Accepts(c);

    public bool IsAssignableTo(Type targetType) => targetType is not null && targetType.Accepts(this);

    public bool IsInstanceOfType(object o) => IsAssignableFrom(o?.GetType());

    public bool IsSubclassOf(Type c)
    {
        ArgumentNullException.ThrowIfNull(c, "type");
        for (Type ancestor = BaseType; ancestor is not null; ancestor = ancestor.BaseType)
            if (ancestor == c)
                return true;
        return c == typeof(object) && this != c;
    }

    public int GetArrayRank() => IsArray ? RankOfArray() : throw new ArgumentException("Must be an array type.");

    public Type MakeArrayType() => ArrayOf(0);

    public Type MakeArrayType(int rank) => rank > 0 ? ArrayOf(rank) : throw new IndexOutOfRangeException();

    public Type GetGenericTypeDefinition() =>
        IsGenericType
            ? Definition()
            : throw new InvalidOperationException("This operation is only valid on generic types.");

    public Type MakeGenericType(params Type[] typeArguments)
    {
        Check.NotNull(typeArguments);
        if (!IsGenericTypeDefinition)
            throw new InvalidOperationException(
                $"{this} is not a GenericTypeDefinition. MakeGenericType may only be called on a type for which Type.IsGenericTypeDefinition is true."
            );
        if (typeArguments.Length != GetGenericArguments().Length)
            throw new ArgumentException(
                "The number of generic arguments provided doesn't equal the arity of the generic type definition.",
                nameof(typeArguments)
            );
        foreach (Type argument in typeArguments)
            Check.NotNull(argument, null);
        Type instance = Instantiate(typeArguments);
        Binding.CheckConstraints(instance, this, GetGenericArguments(), typeArguments);
        return instance;
    }

    public Type GetEnumUnderlyingType() =>
        IsEnum ? UnderlyingPrimitive() : throw new ArgumentException("Type provided must be an Enum.", "enumType");

    public string GetEnumName(object value) => Enum.GetName(this, value);

    public bool IsEnumDefined(object value) => Enum.IsDefined(this, value);

    public string[] GetEnumNames() => Enum.GetNames(this);

    public Array GetEnumValues() => Enum.GetValues(this);

    public static TypeCode GetTypeCode(Type type)
    {
        if (type is null)
            return TypeCode.Empty;
        if (type.IsEnum)
            type = type.UnderlyingPrimitive();
        int index = Array.IndexOf(ByTypeCode, type);
        return index < 0 ? TypeCode.Object : (TypeCode)index;
    }

    internal static Type[] ByTypeCode =>
        field ??= Scratch.Copy<Type>([
            null,
            typeof(object),
            typeof(DBNull),
            typeof(bool),
            typeof(char),
            typeof(sbyte),
            typeof(byte),
            typeof(short),
            typeof(ushort),
            typeof(int),
            typeof(uint),
            typeof(long),
            typeof(ulong),
            typeof(float),
            typeof(double),
            typeof(decimal),
            typeof(DateTime),
            null,
            typeof(string),
        ]);
}

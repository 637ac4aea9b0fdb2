namespace System.Reflection;

public delegate bool MemberFilter(MemberInfo m, object filterCriteria);

public delegate bool TypeFilter(Type m, object filterCriteria);

public abstract partial class MemberInfo
{
    // The bits that field and method flags share.
    private protected const int AccessMask = 7,
        PrivateAccess = 1,
        PublicAccess = 6,
        StaticFlag = 0x10;

    /// <summary>The derived type through which an inherited member was found.</summary>
    private Type _heir;

    private protected MemberInfo() { }

    public virtual string Name => Rows.Name(Row);
    public abstract Type DeclaringType { get; }
    public abstract MemberTypes MemberType { get; }
    public Type ReflectedType => _heir ?? DeclaringType;
    public Module Module => (this as Type ?? DeclaringType).Assembly.ManifestModule;
    public int MetadataToken => Row is null ? 0x02000000 : Rows.Token(Row);
    public bool IsCollectible => false;

    internal abstract object Row { get; }

    /// <summary>The runtime's object for a field or a method. For a property or an event, its most visible accessor's.</summary>
    internal virtual object Handle => this;
    internal virtual int Flags => Rows.Flags(Row);
    internal int Access => Flags & AccessMask;

    /// <summary>The base type, or the member that this one overrides.</summary>
    internal virtual MemberInfo Ancestor => null;

    /// <summary>Whether a base type's member of the same kind is left out of a list that has this one.</summary>
    internal virtual bool Hides(MemberInfo inherited) => false;

    internal virtual MemberInfo InheritedBy(Type heir)
    {
        var copy = (MemberInfo)MemberwiseClone();
        copy._heir = heir;
        return copy;
    }

    internal bool Matches(BindingFlags wanted)
    {
        bool isStatic = (Flags & StaticFlag) != 0;
        if (
            _heir is not null
            && (
                (wanted & BindingFlags.DeclaredOnly) != 0 || (isStatic && (wanted & BindingFlags.FlattenHierarchy) == 0)
            )
        )
            return false;
        return (wanted & (isStatic ? BindingFlags.Static : BindingFlags.Instance)) != 0
            && (wanted & (Access == PublicAccess ? BindingFlags.Public : BindingFlags.NonPublic)) != 0;
    }

    public bool HasSameMetadataDefinitionAs(MemberInfo other)
    {
        Check.NotNull(other);
        return Row == other.Row;
    }

    public override bool Equals(object obj) =>
        obj is MemberInfo other && Handle == other.Handle && Row == other.Row && _heir == other._heir;

    public override int GetHashCode() => RuntimeHelpers.GetHashCode(Handle);
}

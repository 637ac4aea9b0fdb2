namespace System.Runtime.InteropServices;

public enum GCHandleType
{
    Weak,
    WeakTrackResurrection,
    Normal,
    Pinned,
}

public struct GCHandle : IEquatable<GCHandle>
{
    private sealed class Entry(GCHandleType type)
    {
        private readonly WeakSlot _weak =
            type <= GCHandleType.WeakTrackResurrection ? new(null, type != GCHandleType.Weak) : null;
        private object _strong;

        public bool IsPinned => type == GCHandleType.Pinned;

        public object Target
        {
            get => _weak is null ? _strong : _weak.Target;
            set => _ = _weak is null ? _strong = value : _weak.Target = value;
        }
    }

    private static readonly Dictionary<nint, Entry> Entries = [];
    private static nint s_last;
    private nint _number;

    /// <summary>The address of the first element, character or field. It stays valid for the rest of the run.</summary>
    [MethodImpl(InternalCall)]
    private static extern nint Pin(object value);

    private readonly Entry Held =>
        Entries.GetValueOrDefault(_number) ?? throw new InvalidOperationException("Handle is not initialized.");
    public readonly bool IsAllocated => _number != 0;

    public object Target
    {
        readonly get => Held.Target;
        set => Held.Target = value;
    }

    public static GCHandle Alloc(object value) => Alloc(value, GCHandleType.Normal);

    public static GCHandle Alloc(object value, GCHandleType type)
    {
        Entries.Add(s_last += 8, new(type) { Target = value });
        return new() { _number = s_last };
    }

    public readonly nint AddrOfPinnedObject() =>
        !Held.IsPinned ? throw new InvalidOperationException("Handle is not pinned.")
        : Target is null ? 0
        : Pin(Target);

    public void Free()
    {
        Target = null;
        Entries.Remove(_number);
        _number = 0;
    }

    public static GCHandle FromIntPtr(nint value) =>
        value != 0 ? new() { _number = value } : throw new InvalidOperationException("Handle is not initialized.");

    public static nint ToIntPtr(GCHandle value) => value._number;

    public static explicit operator GCHandle(nint value) => FromIntPtr(value);

    public static explicit operator nint(GCHandle value) => value._number;

    public readonly bool Equals(GCHandle other) => this == other;

    public override readonly bool Equals(object o) => o is GCHandle other && this == other;

    public override readonly int GetHashCode() => _number.GetHashCode();

    public static bool operator ==(GCHandle a, GCHandle b) => a._number == b._number;

    public static bool operator !=(GCHandle a, GCHandle b) => a._number != b._number;
}

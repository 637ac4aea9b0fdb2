using System.IO;

namespace System.Resources;

/// <summary>Version 2 of the format: a header, the sorted hashes of the names, where each name is, the names, the values.</summary>
public class ResourceSet : IDisposable, IEnumerable
{
    private const uint Magic = 0xBEEFCACE;
    private readonly BinaryReader _reader;
    private readonly int _count;
    private readonly long _hashes,
        _names,
        _values;

    public ResourceSet(Stream stream)
    {
        _reader = new(stream);
        if (_reader.ReadUInt32() != Magic)
            throw new ArgumentException("Stream is not a valid resource file.");
        if (IntAt(12 + IntAt(8)) is not 2 and var version)
            throw Engine.Lacks($"version {version} of the .resources format");
        _count = _reader.ReadInt32();
        for (int types = _reader.ReadInt32(); types > 0; types--)
            _reader.ReadString();
        _hashes = (stream.Position + 7) & ~7;
        _values = IntAt(_hashes + 8L * _count);
        _names = stream.Position;
    }

    private int IntAt(long position)
    {
        _reader.BaseStream.Position = position;
        return _reader.ReadInt32();
    }

    public virtual string GetString(string name) =>
        GetObject(name) is var value && value is null or string
            ? (string)value
            : throw new InvalidOperationException(
                $"Resource was of type '{value.GetType()}' instead of String - call GetObject instead."
            );

    public void Dispose() => _reader.Dispose();

    public virtual IDictionaryEnumerator GetEnumerator()
    {
        Dictionary<string, object> all = [];
        for (int i = 0; i < _count; i++)
            all[NameAt(i)] = NextValue();
        return ((IDictionary)all).GetEnumerator();
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    private string NameAt(int index)
    {
        _reader.BaseStream.Position = _names + IntAt(_hashes + 4L * (_count + index));
        return Encoding.Unicode.GetString(_reader.ReadBytes(_reader.Read7BitEncodedInt()));
    }

    public virtual object GetObject(string name)
    {
        Check.NotNull(name);
        int hash = 5381,
            low = 0;
        foreach (char unit in name)
            hash = (hash * 33) ^ unit;
        for (int high = _count; low < high; )
            if ((low + high) / 2 is var middle && IntAt(_hashes + 4L * middle) < hash)
                low = middle + 1;
            else
                high = middle;
        for (; low < _count && IntAt(_hashes + 4L * low) == hash; low++)
            if (NameAt(low) == name)
                return NextValue();
        return null;
    }

    /// <summary>Of the name that has just been read.</summary>
    private object NextValue()
    {
        _reader.BaseStream.Position = _values + _reader.ReadInt32();
        return _reader.Read7BitEncodedInt() switch
        {
            0 => null,
            1 => _reader.ReadString(),
            2 => _reader.ReadBoolean(),
            8 => _reader.ReadInt32(),
            10 => _reader.ReadInt64(),
            13 => _reader.ReadDouble(),
            32 => _reader.ReadBytes(_reader.ReadInt32()),
            var code => throw Engine.Lacks($"a resource whose type code is {code}"),
        };
    }
}

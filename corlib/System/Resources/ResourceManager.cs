using System.IO;
using System.Reflection;

namespace System.Resources;

/// <summary>Reads the neutral culture's `.resources`, which the assembly itself holds.</summary>
public class ResourceManager(string baseName, Assembly assembly)
{
    private ResourceFile _file;

    public ResourceManager(Type resourceSource)
        : this(resourceSource.FullName, resourceSource.Assembly) { }

    public virtual string BaseName => baseName;

    public virtual string GetString(string name) => GetString(name, null);

    public virtual string GetString(string name, CultureInfo culture) =>
        GetObject(name, culture) is var value && value is null or string
            ? (string)value
            : throw new InvalidOperationException(
                $"Resource was of type '{value.GetType()}' instead of String - call GetObject instead."
            );

    public virtual object GetObject(string name) => GetObject(name, null);

    public virtual object GetObject(string name, CultureInfo culture)
    {
        Check.NotNull(name);
        _file ??= new(assembly.GetManifestResourceStream($"{baseName}.resources") ?? throw NotEmbedded());
        return _file.Find(name);
    }

    private Exception NotEmbedded() =>
        new MissingManifestResourceException(
            $"Could not find the resource \"{baseName}.resources\" among the resources \"{string.Join("\", \"", assembly.GetManifestResourceNames())}\" embedded in the assembly \"{assembly.GetName().Name}\", nor among the resources in any satellite assemblies for the specified culture. Perhaps the resources were embedded with an incorrect name."
        );
}

public class MissingManifestResourceException(string message) : SystemException(message);

/// <summary>Version 2 of the format: a header, the sorted hashes of the names, where each name is, the names, the values.</summary>
internal sealed class ResourceFile
{
    private const uint Magic = 0xBEEFCACE;
    private readonly BinaryReader _reader;
    private readonly int _count;
    private readonly long _hashes,
        _names,
        _values;

    public ResourceFile(Stream stream)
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

    public object Find(string name)
    {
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
        {
            _reader.BaseStream.Position = _names + IntAt(_hashes + 4L * (_count + low));
            if (Encoding.Unicode.GetString(_reader.ReadBytes(_reader.Read7BitEncodedInt())) == name)
                return ValueAt(_values + _reader.ReadInt32());
        }
        return null;
    }

    private object ValueAt(long position)
    {
        _reader.BaseStream.Position = position;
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

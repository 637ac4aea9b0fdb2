namespace System.IO;

/// <summary>The guest has no files, so there never is one. Libraries test whether a stream is.</summary>
public abstract class FileStream : Stream
{
    private FileStream() { }

    public abstract string Name { get; }
}

namespace System.IO;

public class IOException : SystemException
{
    public IOException()
        : this("I/O error occurred.") { }

    public IOException(string message)
        : this(message, null) { }

    public IOException(string message, Exception innerException)
        : base(message, innerException) => HResult = unchecked((int)0x80131620);

    public IOException(string message, int hresult)
        : base(message) => HResult = hresult;
}

public class EndOfStreamException : IOException
{
    public EndOfStreamException()
        : this(null, null) { }

    public EndOfStreamException(string message)
        : this(message, null) { }

    public EndOfStreamException(string message, Exception innerException)
        : base(message ?? "Attempted to read past the end of the stream.", innerException) =>
        HResult = unchecked((int)0x80070026);
}

public sealed class InvalidDataException : SystemException
{
    public InvalidDataException()
        : this(null, null) { }

    public InvalidDataException(string message)
        : this(message, null) { }

    public InvalidDataException(string message, Exception innerException)
        : base(message ?? "Found invalid data while decoding.", innerException) { }
}

public class DirectoryNotFoundException : IOException
{
    public DirectoryNotFoundException()
        : this(null, null) { }

    public DirectoryNotFoundException(string message)
        : this(message, null) { }

    public DirectoryNotFoundException(string message, Exception innerException)
        : base(message ?? "Attempted to access a path that is not on the disk.", innerException) =>
        HResult = unchecked((int)0x80070003);
}

public class FileNotFoundException : IOException
{
    public FileNotFoundException()
        : this("Unable to find the specified file.") { }

    public FileNotFoundException(string message)
        : this(message, (Exception)null) { }

    public FileNotFoundException(string message, Exception innerException)
        : base(message, innerException) => HResult = unchecked((int)0x80070002);

    public FileNotFoundException(string message, string fileName)
        : this(message) => FileName = fileName;

    public string FileName { get; }
}

public class FileLoadException : IOException
{
    public FileLoadException()
        : this("Could not load the specified file.", null) { }

    public FileLoadException(string message)
        : this(message, null) { }

    public FileLoadException(string message, Exception innerException)
        : base(message, innerException) => HResult = unchecked((int)0x80131621);
}

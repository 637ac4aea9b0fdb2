namespace System.IO;

public partial class IOException
{
    public IOException(string message, int hresult)
        : base(message) => HResult = hresult;
}

public partial class FileNotFoundException
{
    public FileNotFoundException(string message, string fileName)
        : this(message, fileName, null) { }

    public FileNotFoundException(string message, string fileName, Exception innerException)
        : this(message, innerException) => FileName = fileName;

    public string FileName { get; }
}

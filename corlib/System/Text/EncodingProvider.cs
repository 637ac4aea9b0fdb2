namespace System.Text;

public abstract class EncodingProvider
{
    public abstract Encoding GetEncoding(int codepage);

    public abstract Encoding GetEncoding(string name);
}

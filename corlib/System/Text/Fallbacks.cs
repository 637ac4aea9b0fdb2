// expand: Self=EncoderFallback Replacing=EncoderReplacementFallback Throwing=EncoderExceptionFallback Thrown=EncoderFallbackException
// expand: Self=DecoderFallback Replacing=DecoderReplacementFallback Throwing=DecoderExceptionFallback Thrown=DecoderFallbackException
namespace System.Text;

public abstract class Self
{
    public static Self ReplacementFallback => field ??= new Replacing();
    public static Self ExceptionFallback => field ??= new Throwing();

    /// <summary>What stands for input that cannot be converted. Null if that is an error.</summary>
    internal virtual string Substitute => throw Engine.Lacks($"a fallback of the program's own, such as {GetType()}");
}

public sealed class Replacing(string replacement) : Self
{
    public Replacing()
        : this("?") { }

    public string DefaultString => replacement;
    internal override string Substitute => replacement;
}

public sealed class Throwing : Self
{
    internal override string Substitute => null;
}

public sealed class Thrown(string message) : ArgumentException(message)
{
    public int Index { get; internal init; }
}

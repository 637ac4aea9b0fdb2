// expand: Home=System Self=String Fill=Format static~Filled=static~string Target=null
// expand: Home=System.Text Self=StringBuilder Fill=AppendFormat static~Filled=StringBuilder Target=this BUILDER
namespace Home;

public sealed partial class Self
{
    public static Filled Fill<TArg0>(IFormatProvider provider, CompositeFormat format, TArg0 arg0) =>
        Finish(CompositeFormat.Apply(Target, provider, format, 1, arg0, "", "", default));

    public static Filled Fill<TArg0, TArg1>(IFormatProvider provider, CompositeFormat format, TArg0 arg0, TArg1 arg1) =>
        Finish(CompositeFormat.Apply(Target, provider, format, 2, arg0, arg1, "", default));

    public static Filled Fill<TArg0, TArg1, TArg2>(
        IFormatProvider provider,
        CompositeFormat format,
        TArg0 arg0,
        TArg1 arg1,
        TArg2 arg2
    ) => Finish(CompositeFormat.Apply(Target, provider, format, 3, arg0, arg1, arg2, default));

    public static Filled Fill(IFormatProvider provider, CompositeFormat format, params object[] args) =>
        Fill(provider, format, CompositeFormatting.Arguments(format?.Format, args));

    public static Filled Fill(IFormatProvider provider, CompositeFormat format, params ReadOnlySpan<object> args) =>
        Finish(CompositeFormat.Apply(Target, provider, format, args.Length, "", "", "", args));

#if BUILDER
    private StringBuilder Finish(string _) => this;
#else
    private static string Finish(string text) => Scratch.Keep(text);
#endif
}

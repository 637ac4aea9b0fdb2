// expand: Home=System.Runtime.CompilerServices Handler=DefaultInterpolatedStringHandler CountBox=CountInString
// expand: Home=System.Text Handler=AppendInterpolatedStringHandler class~Outer=sealed~partial~class~StringBuilder CountBox=CountInBuilder NESTED
// expand: Home=System Handler=TryWriteInterpolatedStringHandler class~Outer=static~partial~class~MemoryExtensions void=bool CountBox=CountInSpan NESTED
// expand: Home=System.Text.Unicode Handler=TryWriteInterpolatedStringHandler class~Outer=static~partial~class~Utf8 void=bool CountBox=CountInSpan NESTED
// expand: Home=System.Diagnostics Handler=AssertInterpolatedStringHandler class~Outer=static~partial~class~Debug CountBox=CountInBuilder NESTED
// expand: Home=System.Diagnostics Handler=WriteIfInterpolatedStringHandler class~Outer=static~partial~class~Debug CountBox=CountInBuilder NESTED

namespace Home;

#if NESTED
public class Outer
{
#endif
    public partial struct Handler
    {
        public void AppendFormatted<T>(T value) => AppendLiteral(Hole(value, null, false, 0));

        public void AppendFormatted<T>(T value, string format) => AppendLiteral(Hole(value, format, true, 0));

        public void AppendFormatted<T>(T value, int alignment) =>
            AppendAligned(Hole(value, null, false, alignment), alignment);

        public void AppendFormatted<T>(T value, int alignment, string format) =>
            AppendAligned(Hole(value, format, true, alignment), alignment);

        public void AppendFormatted(string value) => AppendFormatted<string>(value, null);

        public void AppendFormatted(string value, int alignment = 0, string format = null) =>
            AppendFormatted<string>(value, alignment, format);

        public void AppendFormatted(object value, int alignment = 0, string format = null) =>
            AppendFormatted<object>(value, alignment, format);

        public void AppendFormatted(scoped ReadOnlySpan<char> value) => AppendLiteral(Scratch.Of(value));

        public void AppendFormatted(scoped ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
            AppendAligned(Scratch.Of(value), alignment);

        private string Hole<T>(T value, string format, bool takesFormat, int alignment)
        {
            if (typeof(T).IsValueType)
                HoleBoxes<T>.CountBox(takesFormat, alignment);
            return _provider is null
                ? Scratch.Format(value, format)
                : CompositeFormatting.Hole(value, format, _provider);
        }
    }
#if NESTED
}
#endif

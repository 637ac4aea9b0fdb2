// expand: Self=AssertInterpolatedStringHandler IsWanted=!condition
// expand: Self=WriteIfInterpolatedStringHandler IsWanted=condition
namespace System.Diagnostics;

public static partial class Debug
{
    [InterpolatedStringHandler]
    public partial struct Self
    {
        private readonly IFormatProvider _provider;
        internal string Text;

        public Self(int literalLength, int formattedCount, bool condition, out bool shouldAppend) =>
            shouldAppend = IsWanted;

        public void AppendLiteral(string value) => Text = Scratch.Join(Text ?? "", value);

        private void AppendAligned(string text, int width) => AppendLiteral(Scratch.Align(text, width));
    }
}

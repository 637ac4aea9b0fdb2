namespace System.Text
{
    public enum NormalizationForm
    {
        FormC = 1,
        FormD = 2,
        FormKC = 5,
        FormKD = 6,
    }
}

namespace System
{
    /// <summary>With invariant globalisation, .NET takes all text to be in every normal form already.</summary>
    public static class StringNormalizationExtensions
    {
        public static bool TryNormalize(
            this ReadOnlySpan<char> source,
            Span<char> destination,
            out int charsWritten,
            NormalizationForm normalizationForm = NormalizationForm.FormC
        ) => Scratch.TryCopy(Scratch.Of(source).Normalize(normalizationForm), destination, out charsWritten);
    }

    public sealed partial class String
    {
        public bool IsNormalized() => IsNormalized(NormalizationForm.FormC);

        public bool IsNormalized(NormalizationForm normalizationForm) => Normalize(normalizationForm) == this;

        public string Normalize() => Normalize(NormalizationForm.FormC);

        public string Normalize(NormalizationForm normalizationForm) => this;

        public StringRuneEnumerator EnumerateRunes() => new(this);
    }
}

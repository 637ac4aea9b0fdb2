using System.Numerics;
using System.Runtime.Intrinsics;

static class WideNumbers
{
    static void Pairs<T>(Func<Random, T> next)
        where T : IBinaryInteger<T>, IMinMaxValue<T>
    {
        var random = new Random(1);
        T[] values =
        [
            T.Zero,
            T.One,
            T.AllBitsSet,
            T.MinValue,
            T.MaxValue,
            .. Enumerable.Range(0, 7).Select(_ => next(random) >> random.Next(128)),
        ];
        foreach (T a in values)
        {
            Show(() =>
                Each(
                    $"{a} {a:X} {a:N0} {a:E5}",
                    T.Parse(a.ToString(), null),
                    T.LeadingZeroCount(a),
                    T.TrailingZeroCount(a),
                    T.PopCount(a),
                    a.GetShortestBitLength(),
                    T.RotateLeft(a, 77)
                )
            );
            Show(() =>
                Each(
                    double.CreateChecked(a),
                    long.CreateSaturating(a),
                    byte.CreateTruncating(a),
                    decimal.CreateSaturating(a),
                    UInt128.CreateSaturating(a),
                    T.CreateSaturating(double.CreateChecked(a) * -1.5)
                )
            );
            Show(() => int.CreateChecked(a));
            foreach (T b in values)
            {
                Show(() =>
                    Each(a + b, a - b, a * b, a < b, a << int.CreateTruncating(b), a >> int.CreateTruncating(b))
                );
                foreach (
                    var operation in new Func<object>[]
                    {
                        () => T.DivRem(a, b),
                        () => checked(a + b),
                        () => checked(a - b),
                        () => checked(a * b),
                    }
                )
                    Show(operation);
            }
        }
    }

    public static void Run()
    {
        Pairs(random => new Int128((ulong)random.NextInt64() << 1, (ulong)random.NextInt64()));
        Pairs(random => new UInt128((ulong)random.NextInt64() << 1, (ulong)random.NextInt64()));
        for (int bits = 0; bits < 65536; bits += bits % 1024 < 2 ? 1 : 73)
        {
            Half half = BitConverter.UInt16BitsToHalf((ushort)bits);
            Show(() =>
                Each(
                    half,
                    (double)half,
                    $"{half:F3}",
                    half * half,
                    half / (Half)3,
                    Half.Sqrt(half),
                    (Half)((double)half * 1.0005),
                    Half.IsSubnormal(half),
                    Half.Parse(half.ToString())
                )
            );
        }
        Show(() =>
            Each(
                new Version("1.2.3") < new Version(1, 10),
                Version.Parse("4.0.0.1").ToString(3),
                Version.TryParse("1", out _)
            )
        );
        Show(() => Version.Parse("1.-2"));
        Show(() =>
            Each(
                Vector128.Create(3) * Vector128.Create<int>([1, 2, 3, 4]),
                Vector128.Sum(~Vector128<long>.Zero),
                Vector3.Normalize(Vector3.Cross(new(1, 2, 3), Vector3.UnitY)),
                new Vector2(3, 4).Length()
            )
        );
        var indian = new NumberFormatInfo
        {
            NumberGroupSizes = [3, 2],
            CurrencyGroupSizes = [2, 0],
            CurrencyDecimalDigits = 1,
        };
        Show(() => string.Format(indian, "{0:N} {0:#,#} {0:C}", 123456789.25));
    }
}

using System.Buffers.Binary;
using System.Buffers.Text;
using System.Numerics;

/// <summary>Numbers and their formats, `decimal`, `Convert`, bits and seeded `Random`.</summary>
static class Conversions
{
    public static void Run()
    {
        // Each throw of a die comes from a generator of its own.
        Show(() =>
            Enumerable.Range(0, 2000).Select(_ => (new Random().Next(6), new Random().Next(6))).Distinct().Count()
        );
        var seeded = new Random(1);
        for (int i = 0; i < 300; i++)
        {
            double x = (seeded.NextDouble() - 0.3) * double.Parse($"1e{seeded.Next(-31, 31)}");
            Show(() =>
                Each(
                    (decimal)x,
                    (decimal)(float)x,
                    (decimal)(double)(float)x,
                    double.Hypot(x, x * seeded.NextDouble() * 3)
                )
            );
        }
        foreach (
            double x in new[]
            {
                0,
                -0.0,
                0.1,
                0.25,
                0.5,
                0.75,
                0.9,
                1,
                1.5,
                2,
                -0.5,
                -1,
                -2,
                -7.77,
                1e20,
                4503599627370497,
                double.NaN,
                double.PositiveInfinity,
            }
        )
            Show(() => Each(double.SinCosPi(x), double.TanPi(x), float.SinCosPi((float)x), Half.SinPi((Half)x)));
        Formats();
        Converting();
        Bits();
        Seeded();
    }

    static void Formats()
    {
        Show(() =>
            Each(
                $"{1234.5:C}{-1234.5:C0}",
                $"{.1256:P1}",
                $"{-0.0}",
                $"{1e15}{1e14}",
                $"{(sbyte)-1:X}{5:B8}",
                $"{1234567:#,##0,.0K}",
                $"{2.5:F0}{2.5m:F0}",
                $"{float.MaxValue:N0}",
                1e-5,
                100m / 3
            )
        );
        for (int pattern = 0; pattern < 17; pattern++)
            Show(() =>
            {
                var info = new NumberFormatInfo
                {
                    CurrencySymbol = "$",
                    CurrencyNegativePattern = pattern,
                    CurrencyPositivePattern = pattern % 4,
                    NumberNegativePattern = pattern % 5,
                    PercentNegativePattern = pattern % 12,
                    PercentPositivePattern = pattern % 4,
                    PercentDecimalDigits = 1,
                    PercentDecimalSeparator = ",",
                    PercentGroupSeparator = "_",
                };
                return string.Format(info, "{0:C}|{1:C}|{0:N}|{0:P}|{1:P}", -12.5, 12.5m);
            });
        Show(() => int.Parse("2147483648"));
        Show(() => byte.Parse("-1"));
        Show(() => int.Parse(null));
        Show(() =>
            Each(
                double.Parse("1,000.5e1"),
                double.Parse("1e999"),
                double.Parse("-infinity"),
                int.Parse(" ff ", NumberStyles.HexNumber),
                int.Parse("101", NumberStyles.BinaryNumber),
                bool.Parse(" TRUE "),
                long.Parse("12"u8)
            )
        );
        Show(() => decimal.Add(decimal.MaxValue, 1));
        Show(() => 1 / decimal.Parse("0"));
        Show(() => (int)decimal.Parse("3e9", NumberStyles.Float));
        Show(() => (decimal)double.Parse("NaN"));
        Show(() =>
            Each(
                decimal.GetBits(-1.50m),
                decimal.Round(2.345m, 2),
                (decimal)double.Parse(".1"),
                decimal.ToOACurrency(1.23456m),
                decimal.FromOACurrency(12340)
            )
        );
        Show(() =>
            Each(
                Math.BigMul(long.MaxValue, 4L),
                int.BigMul(int.MaxValue, 2),
                double.RootN(-32, 5),
                double.AtanPi(1),
                double.ExpM1(0),
                double.LogP1(0),
                double.ConvertToInteger<int>(1e20)
            )
        );
    }

    static void Converting()
    {
        Show(() =>
            Each(
                Convert.ToInt32(2.5),
                Convert.ToInt32("ff", 16),
                Convert.ToString(-1, 2),
                Convert.ToInt32(null),
                Convert.ToBoolean(.1),
                Convert.ChangeType("1.5", typeof(decimal)),
                Convert.IsDBNull(Convert.DBNull),
                Convert.ToDateTime("2024-01-02")
            )
        );
        Show(() => Each(Base64Url.EncodeToString([251, 255]), Base64Url.DecodeFromChars("-_8")));
        Show(() => Convert.ToByte(256));
        Show(() => Convert.ToInt32("12", 2));
        Show(() => Convert.ToChar(1.5));
        Show(() => Convert.ChangeType("1", typeof(int?)));
        Show(() => Convert.FromBase64String("abc"));
        Show(() => Convert.ToHexString([1], 1, 1));
        Show(() =>
            Each(
                Convert.ToHexStringLower([1, 0xAB], 1, 1),
                After(new char[4], c => Convert.TryToHexString([1, 0xAB], c, out _)),
                Convert.FromHexString("0aFF"u8),
                Convert.ToBase64String(new byte[60], 1, 59, Base64FormattingOptions.InsertLineBreaks)
            )
        );
    }

    static void Bits()
    {
        Show(() =>
            Each(
                BitConverter.GetBytes((Half)1.5),
                BitConverter.ToInt128(BitConverter.GetBytes((Int128)(-2))),
                BitConverter.ToString([1, 2]),
                BinaryPrimitives.ReverseEndianness((UInt128)1),
                BinaryPrimitives.ReverseEndianness((byte)1)
            )
        );
        Show(() =>
            Each(
                After(new byte[16], b => BinaryPrimitives.WriteInt128BigEndian(b, 258)),
                BinaryPrimitives.ReadHalfBigEndian([0x3E, 0]),
                After(new short[2], s => BinaryPrimitives.ReverseEndianness([1, 2], s))
            )
        );
        Show(() => BitConverter.ToInt32([1, 2, 3], 0));
        Show(() => BitConverter.ToString([1, 2], 1, 2));
        Show(() => BinaryPrimitives.ReadInt32BigEndian([1]));
        Show(() =>
            Each(
                BitOperations.Log2(0),
                BitOperations.TrailingZeroCount(0L),
                BitOperations.RoundUpToPowerOf2(0x80000001),
                BitOperations.RotateLeft((nuint)1, -1),
                BitOperations.Crc32C(1, (byte)2),
                BitOperations.Crc32C(7, ulong.MaxValue)
            )
        );
    }

    class Loaded : Random
    {
        protected override double Sample() => .75;
    }

    static void Seeded()
    {
        Show(() =>
            Each(
                new Random(1).GetItems([1, 2, 3], 6),
                new Random(1).GetItems([1, 2, 3, 4], 6),
                new Random(2).GetString("abcde", 8),
                new Random(3).GetHexString(9),
                new Random(3).GetHexString(4, true)
            )
        );
        Show(() => After(new[] { 1, 2, 3, 4, 5 }, new Random(-7).Shuffle));
        Show(() =>
            new Random(int.MinValue) is var r
                ? Each(
                    r.Next(),
                    r.Next(int.MinValue, int.MaxValue),
                    r.NextInt64(),
                    r.NextInt64(-5, 5),
                    r.NextSingle(),
                    r.NextDouble(),
                    r.Next(0),
                    r.Next(3, 3)
                )
                : null
        );
        Show(() => Each(new Loaded().Next(8), new Loaded().NextDouble()));
        Show(() => new Random(1).Next(2, 1));
        Show(() => new Random(1).Next(-1));
        Show(() => new Random(1).GetItems(new int[0], 1));
    }
}

static class Numbers
{
    static string Attempt(Func<object> get)
    {
        try
        {
            return get().ToString();
        }
        catch (Exception e)
        {
            return e.GetType().Name[..^9];
        }
    }

    public static void Run()
    {
        object[] values =
        [
            0,
            -7,
            (byte)200,
            (short)-1,
            int.MinValue,
            ulong.MaxValue,
            1234567L,
            0.0,
            -0.0,
            2.5,
            0.125,
            -0.0004,
            1e-5,
            1234.5678,
            1e15,
            1e16,
            1e17,
            1.2345678901234568E+20,
            double.MaxValue / 1e280,
            double.NaN,
            0.1f,
            1e7f,
            1e9f,
            16777216f,
            -1.5e-10f,
            1.10m,
            -0.005m,
            0.00001m,
            decimal.MaxValue,
        ];
        foreach (
            string format in (string[])
                [
                    null,
                    "G3",
                    "R",
                    "F0",
                    "F",
                    "N1",
                    "E2",
                    "e",
                    "P1",
                    "C",
                    "D4",
                    "x",
                    "B",
                    "0.00",
                    "#,##0.#",
                    "00.0e+00",
                    "#;(#);zero",
                    "0,.0'k'",
                    "#.##%",
                    @"\#0-0",
                ]
        )
            Say(format, Array.ConvertAll(values, v => Attempt(() => ((IFormattable)v).ToString(format, null))));
        foreach (
            string text in (string[])
                [
                    "12",
                    " -12 ",
                    "+0",
                    "-0",
                    "1,000",
                    "1.50",
                    "1e3",
                    ".5",
                    "5.",
                    "",
                    "-",
                    "1 2",
                    "0x1",
                    "(3)",
                    "3-",
                    "256",
                    "2147483648",
                    "-9223372036854775809",
                    "1e400",
                    "nan",
                    "-Infinity",
                    "0.1234567890123456789012345678901",
                ]
        )
            Say(
                $"'{text}'",
                Attempt(() => int.Parse(text)),
                Attempt(() => byte.Parse(text)),
                Attempt(() => long.Parse(text, NumberStyles.Any)),
                Attempt(() => short.Parse(text, NumberStyles.HexNumber)),
                Attempt(() => double.Parse(text)),
                Attempt(() => float.Parse(text)),
                Attempt(() => decimal.Parse(text))
            );
        Show(() => int.Parse("x"));
        Show(() => byte.Parse("256"));
        Show(() => uint.Parse("-1"));
        Show(() => long.Parse((string)null));
        Show(() => bool.Parse("yes"));
        Show(() => Math.Abs(int.MinValue));
        Show(() => Math.Clamp(1, 3, 2));
        Show(() => Math.Round(1.0, 16));
        Show(() => Convert.ToInt32(3e9));
        Show(() => Convert.ToByte(-1));
        Show(() => Convert.ToChar(1.5));
        Show(() => Convert.ToInt32("12", 2));
        Show(() => Convert.ToInt32("", 2));
        Show(() => (int)decimal.Parse("1e10", NumberStyles.Float));
        Show(() => decimal.MaxValue + Math.Abs(1m));
        Show(() => 1m / Math.Abs(0m));
        var comma = new NumberFormatInfo { NumberDecimalSeparator = ",", NumberGroupSeparator = "." };
        Span<char> room = stackalloc char[4];
        Say(
            1234.5.ToString("N2", comma),
            double.Parse("1.000,5", comma),
            1234.TryFormat(room, out int written),
            written,
            12345.TryFormat(room, out written),
            bool.Parse(" TRUE "),
            int.TryParse((string)null, out _)
        );
        foreach (double x in (double[])[2.5, -2.5, 0.49999999999999994, 1.005, -0.3, 1e300, double.NaN])
            Say(
                Math.Round(x),
                Math.Round(x, MidpointRounding.AwayFromZero),
                Math.Round(x, 2),
                Math.Floor(x),
                Math.Ceiling(x),
                Math.Truncate(x),
                Math.Max(x, 0),
                Math.Min(x, -0.0),
                Math.IEEERemainder(x, 2),
                Math.BitIncrement(x),
                Math.ILogB(x),
                Math.ScaleB(x, -1070),
                Math.FusedMultiplyAdd(x, 0.1, 1),
                MathF.Round((float)x, 1),
                x.CompareTo(double.NaN),
                x.GetHashCode()
            );
        Say(
            Math.Sqrt(2),
            Math.Pow(2, 0.5),
            Math.Pow(10, 308),
            Math.Pow(1.05, 10),
            Math.Pow(-8, 1.0 / 3),
            Math.Exp(1),
            Math.Log(10),
            Math.Log(8, 2),
            Math.Log10(1000),
            Math.Log2(10),
            Math.Sin(Math.PI),
            Math.Cos(1),
            Math.Tan(1),
            Math.Atan2(1, -1),
            Math.Cbrt(8),
            MathF.Sin(1),
            MathF.Sqrt(2),
            Math.BigMul(-3L, long.MaxValue, out long low),
            low,
            Math.DivRem(-7, 2),
            Math.Sign(-2.0)
        );
        Say(
            int.PopCount(-1),
            long.LeadingZeroCount(5),
            byte.RotateLeft(129, 1),
            BitOperations.TrailingZeroCount(0L),
            BitOperations.Log2(1000),
            BitOperations.RoundUpToPowerOf2(17),
            int.MaxMagnitude(-3, 3),
            ((byte)1).CompareTo(9),
            1L.CompareTo(9),
            (-5L).GetHashCode(),
            ((short)-5).GetHashCode(),
            nint.MaxValue,
            1.Equals(1L)
        );
        Say(
            Convert.ToInt32(2.5),
            Convert.ToInt32(-3.5m),
            Convert.ToInt32("ff", 16),
            Convert.ToInt32("ffffffff", 16),
            Convert.ToString(-5, 2),
            Convert.ToString(255L, 8),
            Convert.ToBoolean(2),
            Convert.ToInt32('a'),
            Convert.ToDouble("1.5"),
            Convert.ChangeType("12", typeof(long)),
            Convert.ToInt32(DayOfWeek.Friday),
            Convert.ToString(null as object)
        );
        decimal[] amounts = [1.10m, -3m, 0.00m, 7.5m, 1e-28m, 123456789012345678.9m];
        foreach (decimal a in amounts)
        foreach (decimal b in amounts)
            Say(
                Attempt(() => a + b),
                Attempt(() => a - b),
                Attempt(() => a * b),
                Attempt(() => a / b),
                Attempt(() => a % b),
                a.CompareTo(b)
            );
        foreach (decimal a in amounts)
            Say(
                Math.Round(a),
                Math.Round(a, 1, MidpointRounding.AwayFromZero),
                Math.Floor(a),
                (double)a,
                (decimal)(double)a,
                (decimal)(float)a,
                (long)a,
                decimal.GetBits(a)
            );
    }
}

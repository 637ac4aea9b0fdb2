using System.Numerics;

static class BigNumbers
{
    public static void Run()
    {
        BigInteger factorial = Enumerable.Range(1, 300).Aggregate(BigInteger.One, (product, n) => product * n);
        BigInteger prime = BigInteger.Pow(2, 521) - 1;
        Show(() => Each(factorial, factorial / prime, factorial % prime, -factorial >> 700, prime << 77));
        Show(() =>
            Each(
                BigInteger.ModPow(3, prime - 2, prime),
                BigInteger.GreatestCommonDivisor(factorial, BigInteger.Pow(6, 400))
            )
        );
        Show(() =>
            Each(
                prime & -factorial,
                prime | 255,
                ~prime ^ factorial,
                prime.GetBitLength(),
                BigInteger.PopCount(factorial)
            )
        );
        Show(() =>
            Each(
                (double)prime,
                (BigInteger)1e40,
                (decimal)BigInteger.Pow(10, 28),
                (BigInteger)123.9m,
                BigInteger.Log10(prime)
            )
        );
        Show(() =>
            Each(
                prime.ToString("X"),
                prime.ToString("E10"),
                BigInteger.Pow(-7, 31).ToString("N0"),
                $"{(BigInteger)5:B8} {(BigInteger)1234:#,##0.0}"
            )
        );
        Show(() =>
            Each(
                BigInteger.Parse("-123456789012345678901234567890"),
                BigInteger.Parse("0FFFFFFFFFFFFFFFFF", NumberStyles.HexNumber),
                BigInteger.Parse("1.5e30", NumberStyles.Float)
            )
        );
        Show(() =>
            Each(BigInteger.Pow(-3, 51).ToByteArray(), new BigInteger(Sample(40), isUnsigned: true, isBigEndian: true))
        );
        Show(() =>
            Each(
                (Int128)BigInteger.Pow(-2, 101),
                (BigInteger)UInt128.MaxValue,
                (Half)new BigInteger(300),
                BigInteger.CreateChecked(7.0),
                long.CreateSaturating(prime)
            )
        );
        BigInteger huge = BigInteger.Pow(7, 20_000);
        Show(() =>
            Each(
                huge.ToString()[^30..],
                BigInteger.Parse(huge.ToString()) == huge,
                huge * huge / (huge + 1) % 1_000_000_007
            )
        );
        Show(() => (int)prime);
        Show(() => prime / 0);
        Show(() => BigInteger.Parse("12x"));
        Show(() => BigInteger.Pow(2, -1));
        var z = new Complex(3, -4);
        Show(() => Each(z * z, z / Complex.ImaginaryOne, z.Magnitude, Complex.Sqrt(-4), $"{Complex.Exp(z):F6}"));
    }
}

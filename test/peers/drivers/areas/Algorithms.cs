using System.Numerics;

/// <summary>Arrays, generic math and queues, as puzzles and exercises use them.</summary>
static class Algorithms
{
    static T Mean<T>(params ReadOnlySpan<T> values)
        where T : INumber<T>
    {
        T sum = T.Zero;
        foreach (T value in values)
            sum += value;
        return sum / T.CreateChecked(values.Length);
    }

    public static void Run()
    {
        Show(() =>
            Each(
                Mean(1, 2, 4),
                Mean(1m, 2m, 4m),
                Mean<Half>((Half)1, (Half)2),
                Mean<BigInteger>(9, 20),
                Mean<byte>(200, 100),
                int.Clamp(9, 1, 5),
                byte.CreateSaturating(300.7),
                long.PopCount(-1),
                Math.DivRem(-7, 2)
            )
        );
        Show(() => After(new[] { "b", "a", "c" }, names => Array.Sort(new[] { 2, 3, 1 }, names)));
        Show(() =>
            Each(
                Array.BinarySearch([1, 3, 5], 4),
                Array.ConvertAll("1 2".Split(), long.Parse),
                Array.FindLastIndex([1, 2, 1], x => x == 1),
                new int[2, 3]
                    .Cast<int>()
                    .Count(),
                Array.AsReadOnly([1]),
                Array.Empty<int>().DefaultIfEmpty()
            )
        );
        Show(() => After(new int[3, 3], grid =>
            {
                Array.Clear(grid);
                Buffer.BlockCopy(new[] { 1, 2 }, 0, grid, 4, 8);
            }));
        Show(() =>
        {
            IEnumerable<int> rest = Enumerable.Range(0, 30000).ToList();
            int sum = 0;
            while (rest.Any())
            {
                sum += rest.First();
                rest = rest.Skip(1);
            }
            return sum;
        });
        Show(() =>
        {
            var far = new Dictionary<(int, int), int>();
            var open = new PriorityQueue<(int X, int Y), int>(Comparer<int>.Create((a, b) => a.CompareTo(b)));
            open.Enqueue(default, 0);
            while (open.TryDequeue(out var at, out int cost))
                if (at is { X: < 3, Y: < 3 } && far.TryAdd(at, cost))
                {
                    open.Enqueue(at with { X = at.X + 1 }, cost + 1);
                    open.Enqueue((at.X, at.Y + 1), cost + 1);
                }
            return far.Keys;
        });
        Show(() =>
            Each(
                new Complex(1, 2) * Complex.ImaginaryOne,
                BigInteger.Pow(2, 100),
                Vector2.Normalize(new(3, 4)),
                Vector3.Cross(Vector3.UnitX, Vector3.UnitY),
                UInt128.MaxValue / 3
            )
        );
        Show(() =>
            Each(
                Convert.ToString(5, 2).PadLeft(8, '0'),
                Convert.ToInt64("777", 8),
                char.GetNumericValue('7'),
                (char)('a' + 1),
                string.Concat("listen".Order()),
                Uri.EscapeDataString("a b&é")
            )
        );
        Show(() =>
            Each(
                new Version(1, 2) < Version.Parse("1.10"),
                HashCode.Combine(1, 2) == HashCode.Combine(1, 2),
                5L.GetHashCode(),
                1.5.GetHashCode(),
                'a'.GetHashCode(),
                1.5m.GetHashCode(),
                true.GetHashCode()
            )
        );
    }
}

static class TuplesAndRecords
{
    record Person(string Name, int? Age, List<int> Marks = null);

    record Pupil(string Name, char Grade) : Person(Name, null);

    readonly record struct Money(decimal Amount, DayOfWeek Day);

    record Box<T>(T Item)
    {
        public double Weight { get; init; } = .1 + .2;
    }

    public static void Run()
    {
        Show(() =>
            Each(
                new Person("a", 3, []),
                new Pupil(null, 'x'),
                new Money(1.50m, (DayOfWeek)9),
                new Box<Box<int[]>>(new([1])) with
                {
                    Weight = 1e21,
                }
            )
        );
        Show(() =>
            Each(
                new Person("a", null) == new Pupil("a", 'x'),
                new Money(1.0m, 0) == new Money(1.00m, 0),
                new Money(1.0m, 0).GetHashCode() == new Money(1m, 0).GetHashCode(),
                new Box<double>(double.NaN) == new Box<double>(double.NaN)
            )
        );
        Show(() =>
            Each(
                (1, "a", (2.5, (string)null)),
                (1, 2, 3, 4, 5, 6, 7, 8, 9),
                Tuple.Create(1, 2, 3, 4, 5, 6, 7, 8),
                ValueTuple.Create(),
                (1, 'b').ToTuple()
            )
        );
        Show(() =>
            Each(
                (1, "b").CompareTo((1, "a")),
                (double.NaN, 1) == (double.NaN, 1),
                (double.NaN, 1).Equals((double.NaN, 1)),
                ((ITuple)(1, 2, 3, 4, 5, 6, 7, 8))[7]
            )
        );
        Show(() => ((IComparable)(1, 2)).CompareTo((1, 2L)));
        Show(() => ((ITuple)(1, 2))[2]);
        Show(() => (new object(), 1).CompareTo((new object(), 1)));
        Show(() => Each(new { A = 1, B = new { C = (string)null } }, new { A = 1 }.Equals(new { A = 1 })));
        Show(() =>
            Each(
                ^1,
                1..^2,
                ..,
                (2..^1).GetOffsetAndLength(5),
                "abcdef"[^3..],
                new[] { 1, 2, 3 }[3..],
                Index.FromEnd(0).GetOffset(4)
            )
        );
        Show(() => new[] { 1, 2 }[2..1]);
        Show(() => "ab"[..3]);
        Show(() => "ab"[^3]);
        Show(() => new Index(-1));
        int[] some = [1, 2];
        Show(() =>
            Each(
                (List<long>)[0, .. some, .. some.Select(x => -x)],
                (HashSet<int>)[.. some, 1],
                (IReadOnlyList<int>)[7],
                (IEnumerable<char>)[.. "ab"],
                (ICollection<int>)[.. some]
            )
        );
        Show(() => After((IList<int>)(IReadOnlyList<int>)[1, 2], l => l.Add(3)));
        Show(() => ((IReadOnlyList<int>)[1])[1]);
        Show(() =>
            some switch
            {
                [1, .. var rest] => rest,
                _ => null,
            }
        );
        Show(() =>
            some switch
            {
                [] => 0,
            }
        );
        Show(() =>
            (some[0], some[1]) switch
            {
                (0, 0) => 0,
            }
        );
        Show(() => default(int?).Value);
    }
}

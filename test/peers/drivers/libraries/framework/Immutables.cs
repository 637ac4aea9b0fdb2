using System.Collections.Frozen;
using System.Collections.Immutable;

static class Immutables
{
    public static void Run()
    {
        ImmutableArray<int> array = [5, 3, 9, 1];
        Show(() =>
            Each(
                array.Add(7).Sort(),
                array.RemoveAt(1).InsertRange(1, 8, 8),
                array.IndexOf(9),
                array.Select(n => n * 2),
                array.AsSpan()[1..].ToArray()
            )
        );
        ImmutableList<string> list = Enumerable.Range(0, 50).Select(n => $"n{n * 7 % 50}").ToImmutableList();
        Show(() =>
            Each(list.Sort().GetRange(5, 5), list.RemoveAll(s => s.Length > 2).Reverse(), list.SetItem(3, "x")[3])
        );
        ImmutableDictionary<int, string> map = list.Index()
            .ToImmutableDictionary(pair => pair.Index * 31 % 101, pair => pair.Item);
        Show(() => Each(map.Remove(0).SetItem(-4, "new").Take(8), map.GetValueOrDefault(31)));
        Show(() => list.ToImmutableSortedDictionary(s => s, s => s.Length, StringComparer.Ordinal).Take(6));
        Show(() =>
            Each(
                ImmutableHashSet.Create(1, 2, 3).SymmetricExcept([3, 4]),
                ImmutableSortedSet.Create(4, 2, 8).Union([5]).Reverse()
            )
        );
        Show(() => Each(ImmutableQueue.Create(1, 2).Enqueue(3).Dequeue(), ImmutableStack.Create('a', 'b').Pop()));
        Show(() =>
        {
            ImmutableArray<long>.Builder builder = ImmutableArray.CreateBuilder<long>();
            builder.AddRange(4, 6, 2);
            builder.Reverse();
            ImmutableInterlocked.Update(ref array, old => old.Add(0));
            return Each(builder.DrainToImmutable(), array);
        });
        Show(() => map.Add(31, "other"));
        Show(() => map[-1]);
        Show(() => ImmutableStack<int>.Empty.Pop());
        Show(() => default(ImmutableArray<int>).Sum());
        FrozenDictionary<string, int> frozen = list.ToFrozenDictionary(
            s => s,
            s => s.Length,
            StringComparer.OrdinalIgnoreCase
        );
        Show(() =>
            Each(
                frozen["N14"],
                frozen.ContainsKey("m1"),
                frozen.Count,
                frozen.GetAlternateLookup<ReadOnlySpan<char>>()["n7".AsSpan()]
            )
        );
        Show(() =>
            Each(
                map.Keys.ToFrozenSet().Contains(62),
                new[] { 3, 1, 2 }.ToFrozenSet(),
                map.ToFrozenDictionary()[62],
                new[] { "a", "bb" }.ToFrozenSet().IsSubsetOf(list)
            )
        );
        Show(() => Enum.GetValues<DayOfWeek>().ToFrozenDictionary(day => day, day => (int)day));
    }
}

static class UntypedCollections
{
    static ArrayList Five => [5, 3, 1, 4, 3];

    public static void Run()
    {
        Show(() => Each(Five.IndexOf(3, 2), Five.LastIndexOf(3), Five.LastIndexOf(3, 3), ArrayList.Repeat("x", 2)));
        Show(() => After(Five, l =>
            {
                l.Sort(1, 3, null);
                l.Reverse(0, 2);
                l.InsertRange(1, new[] { 8, 9 });
                l.SetRange(0, new[] { 0 });
                l.TrimToSize();
                l.Add(l.Capacity);
            }));
        Show(() => After(Five, l => l.Sort()).BinarySearch(4));
        Show(() => After(Five, l => l.GetRange(1, 2).Clear()));
        Show(() => ArrayList.ReadOnly(Five).Add(1));
        Show(() => After(new ArrayList { 1, "a" }, l => l.Sort()));
        Show(() => Five[7]);
        Show(() => Five.GetEnumerator().Current);
        Show(() => After(Five, l =>
            {
                foreach (object item in l)
                    l.Remove(item);
            }));
        Show(() => After(new Hashtable(4, 1f), t =>
            {
                for (int i = 0; i < 9; i++)
                    t[i * 5] = i;
                t.Remove(10);
            }).Keys);
        Show(() => new Hashtable(new Hashtable { ["a"] = 1 }, StringComparer.OrdinalIgnoreCase)["A"]);
        Show(() => new Hashtable { { 1, 1 }, { 1, 2 } });
        Show(() => After(new Queue(2), q =>
            {
                q.Enqueue(1);
                q.Enqueue(null);
                q.TrimToSize();
            }));
        Show(() => new Stack(3).Pop());
        static SortedList Sorted() =>
            new()
            {
                [3] = "c",
                [1] = "a",
                [2] = null,
            };
        Show(() =>
            Each(
                Sorted(),
                Sorted().Capacity,
                Sorted()[9],
                Sorted().IndexOfValue(null),
                Sorted().GetByIndex(2),
                Sorted().Clone(),
                Sorted().Values
            )
        );
        Show(() => After(Sorted(), l => l.Add(1, "x")));
        Show(() => After(Sorted(), l => l.Add("x", 1)));
        Show(() => Sorted().GetKey(3));
        Show(() => Sorted()[null]);
        Show(() => After(Sorted(), l =>
            {
                foreach (DictionaryEntry entry in l)
                    l.Remove(entry.Key);
            }));
        Show(() => new SortedList { ["b"] = 1, ["a"] = 2 }.GetKeyList());
        Show(() =>
            Each(
                StructuralComparisons.StructuralEqualityComparer.Equals(new[] { 1 }, new[] { 1 }),
                StructuralComparisons.StructuralComparer.Compare((1, 2), (1, 3))
            )
        );
        Show(() => new BitArray([true, false, true]).Xor(new BitArray(3, true)).LeftShift(1));
        Show(() => new BitArray(3).And(new BitArray(4)));
        Show(() => new System.Collections.Specialized.OrderedDictionary { ["b"] = 1, ["a"] = 2 }.Keys);
    }
}

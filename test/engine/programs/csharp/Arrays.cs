static class Arrays
{
    class Liar : IComparer<int>
    {
        public int Compare(int x, int y) => -1;
    }

    public static void Run()
    {
        int[,] grid =
        {
            { 1, 2, 3 },
            { 4, 5, 6 },
        };
        grid[1, 0] *= 10;
        Say(
            grid,
            grid.Rank,
            grid.GetLength(1),
            grid.GetUpperBound(0),
            grid.GetValue(1, 2),
            ((int[,])grid.Clone())[1, 0],
            new string[1, 2, 1].Length
        );
        Array shifted = Array.CreateInstance(typeof(long), [2], [5]);
        shifted.SetValue(3, 6);
        Say(
            shifted,
            shifted.GetType(),
            shifted.GetLowerBound(0),
            Array.IndexOf(shifted, 3L),
            Array.IndexOf(shifted, 3)
        );
        int[] a = [5, 3, 9, 1, 3];
        var wide = new double[5];
        var boxes = new object[5];
        Array.Copy(a, wide, 5);
        Array.Copy(a, boxes, 4);
        Array.Copy(a, 0, a, 1, 3);
        Say(a, wide, boxes);
        Array.Sort(a);
        Say(
            a,
            Array.BinarySearch(a, 5),
            Array.BinarySearch(a, 4),
            Array.LastIndexOf(a, 3),
            Array.FindAll(a, n => n > 3),
            Array.FindLastIndex(a, n => n < 5),
            Array.Exists(a, n => n > 9)
        );
        Array.Reverse(a, 1, 3);
        Array.Clear(a, 0, 1);
        Array.Resize(ref a, 7);
        Array.Fill(a, 8, 5, 1);
        Say(a);
        IList<int> list = a;
        list[0] = 2;
        Say(
            list.Count,
            list.IndexOf(8),
            list.IsReadOnly,
            ((IList)a).IsReadOnly,
            ((IReadOnlyList<object>)new[] { "s" })[0]
        );
        Try(() => list.Add(1));
        Show(() => list[7]);
        Show(() => grid[2, 0]);
        Show(() => grid.GetValue(1));
        Show(() => grid.GetLength(2));
        Try(() => Array.Copy(wide, a, 1));
        Try(() => Array.Copy(boxes, a, 5));
        Try(() => Array.Copy(a, wide, 6));
        Try(() => Array.Copy(a, -1, a, 0, 1));
        Try(() => Array.Copy(grid, a, 1));
        Try(() => a.SetValue("s", 0));
        Try(() => a.SetValue(1L, 0));
        Try(() => Array.Clear(a, 5, 5));
        Try(() => Array.Sort(new object[] { new(), new() }));
        Try(() => Array.Sort(new int[40], new Liar()));
        foreach (int size in (int[])[2, 3, 16, 17, 90])
        {
            uint seed = 1;
            var keys = new int[size];
            var items = new int[size];
            for (int i = 0; i < size; i++)
                (keys[i], items[i]) = ((int)((seed = seed * 1664525 + 1013904223) >> 29), i);
            int[] copy = [.. items],
                original = [.. keys];
            Array.Sort(copy, (x, y) => original[y] - original[x]);
            Array.Sort(keys, items);
            Say(items, copy);
        }
        double[] odd = [2, double.NaN, -0.0, double.NegativeInfinity];
        string[] words = ["b", null, "B", "a"];
        Array.Sort(odd);
        Array.Sort(words);
        Array.Sort((Array)boxes);
        Say(odd, words, boxes);
    }
}

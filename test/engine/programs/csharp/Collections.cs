static class Collections
{
    record struct Key(int A, string B);

    public static void Run()
    {
        var list = new List<int>();
        var capacities = new HashSet<int>();
        for (int i = 0; i < 40; i++)
        {
            list.Add(i * 7 % 10);
            capacities.Add(list.Capacity);
        }
        list.RemoveRange(8, 32);
        list.TrimExcess();
        Say(capacities, list, list.Capacity);
        list.Insert(1, 50);
        list.InsertRange(2, list);
        list.Remove(7);
        list.RemoveAt(0);
        Say(
            list,
            list.RemoveAll(n => n % 2 == 1),
            list.IndexOf(4),
            list.LastIndexOf(4),
            list.Find(n => n > 9),
            list.GetRange(1, 2),
            list.ConvertAll(n => n / 4.0)
        );
        list.Sort((x, y) => y - x);
        list.Reverse();
        Say(list, list.BinarySearch(5), list.AsReadOnly());
        Show(() => list[99]);
        Try(() => list.Insert(99, 0));
        Try(() => list.RemoveRange(1, 99));
        Try(() => list.Capacity = 1);
        Try(() => new List<int>(-1));
        Try(() =>
        {
            foreach (int n in list)
                list.Add(n);
        });
        Try(() => ((IList)list).Add("s"));
        Try(() => ((IList<int>)list.AsReadOnly()).Clear());
        var map = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase)
        {
            ["a"] = 1,
            ["b"] = 2,
            ["c"] = 3,
            ["d"] = 4,
        };
        map.Remove("B");
        map.Remove("c", out int gone);
        map["e"] = 5;
        map["f"] = 6;
        map["A"]++;
        CollectionsMarshal.GetValueRefOrAddDefault(map, "g", out _) += 7;
        Say(map, map.Keys, map.Values, gone, map.TryAdd("a", 0), map.GetValueOrDefault("z", -1), map.ContainsValue(6));
        foreach (var (key, value) in map)
            if (value > 5)
                map.Remove(key);
            else
                map[key] = 0;
        map.TrimExcess();
        map["h"] = 8;
        Say(map, new Dictionary<string, int>(map), ((IDictionary)map)["h"]);
        Show(() => map["z"]);
        Show(() => map[null]);
        Try(() => map.Add("A", 1));
        Try(() =>
        {
            foreach (string key in map.Keys)
                map[key + key] = 1;
        });
        var sizes = new List<int>();
        for (int n = 1; n < 3000; n = sizes[^1] + 1)
            sizes.Add(new HashSet<byte>().EnsureCapacity(n));
        Say(
            sizes,
            new Dictionary<Key, int> { [new(1, "x")] = 2 }[new(1, "x")],
            new Dictionary<(int, int), char> { [(1, 2)] = 'p' }.ContainsKey((1, 2))
        );
        var set = new HashSet<string> { "a", null, "b", "c" };
        set.ExceptWith(["a"]);
        set.UnionWith(["d", "e"]);
        set.SymmetricExceptWith(["b", "f", "f"]);
        Say(set);
        set.IntersectWith(["f", "c", null, "z"]);
        set.Add("g");
        Say(
            set,
            set.IsSubsetOf(set),
            set.IsProperSupersetOf(["c"]),
            set.Overlaps(["x"]),
            set.SetEquals(["g", "c", "f", null, "c"]),
            set.RemoveWhere(s => s is null)
        );
        var queue = new Queue<int>([1, 2, 3]);
        queue.Dequeue();
        queue.Enqueue(4);
        queue.Enqueue(5);
        var stack = new Stack<int>(queue);
        Say(
            queue,
            queue.Peek(),
            queue.Contains(4),
            stack.Pop(),
            stack,
            stack.ToArray(),
            new Stack<int>(stack),
            queue.TryDequeue(out int head),
            head
        );
        Show(() => new Queue<int>().Dequeue());
        Show(() => new Stack<int>().Peek());
        Try(() =>
        {
            foreach (int n in stack)
                stack.Push(n);
        });
        Try(() =>
        {
            foreach (int n in queue)
                queue.Enqueue(n);
        });
        var linked = new LinkedList<string>(["a", "c"]);
        linked.AddAfter(linked.First, "b");
        linked.AddFirst("z");
        var node = linked.Find("c");
        linked.Remove(node);
        linked.AddBefore(linked.First.Next, node);
        linked.RemoveLast();
        Say(linked, linked.Last.Previous.Value, linked.Last.Next, linked.Count);
        Try(() => linked.AddLast(node));
        Try(() => new LinkedList<int>().RemoveFirst());
        var heap = new PriorityQueue<int, int>();
        for (int i = 0; i < 30; i++)
            heap.Enqueue(i, i * 7 % 4);
        var order = new List<int> { heap.EnqueueDequeue(99, 1) };
        while (heap.TryDequeue(out int item, out _))
            order.Add(item);
        heap.EnqueueRange([(1, 2), (2, 1), (3, 1), (4, 0), (5, 0), (6, 0)]);
        Say(order, heap.UnorderedItems);
        var sorted = new SortedSet<int>();
        for (int i = 0; i < 60; i++)
            sorted.Add(i * 37 % 50);
        sorted.RemoveWhere(n => n % 3 == 0);
        var view = sorted.GetViewBetween(10, 20);
        view.Remove(11);
        sorted.Add(12);
        Say(sorted, sorted.Min, sorted.Max, view, view.Count, view.Max, view.Reverse());
        Try(() => view.Add(30));
        var byName = new SortedDictionary<string, int>
        {
            ["m"] = 1,
            ["c"] = 2,
            ["x"] = 3,
        };
        byName["c"]++;
        byName.Remove("m");
        var flat = new SortedList<int, string> { [3] = "c", [1] = "a" };
        flat.Add(2, "b");
        Say(byName, byName.Keys, byName.Values, flat, flat.Keys[1], flat.IndexOfKey(3));
        Try(() => byName.Add("x", 0));
        Try(() => flat.Add(1, ""));
        Show(() => byName["q"]);
        var bits = new BitArray(new[] { 0b1010_0101 });
        bits[1] = true;
        bits.Length = 10;
        var packed = new int[1];
        bits.Xor(new(10, true)).CopyTo(packed, 0);
        Say(packed, bits.HasAllSet(), new BitArray(new byte[] { 3 }));
        Show(() => bits[10]);
        var table = new Hashtable();
        for (int i = 0; i < 20; i++)
        {
            table[i * 37 % 64] = i;
            if (i % 3 == 0)
                table.Remove((i - 2) * 37 % 64);
        }
        Say(table, table.Keys.Count, table[99], ((Hashtable)table.Clone()).Values, new Stack(new Queue(list)).Clone());
        Try(() => table.Add(0, 0));
        var untyped = new ArrayList { 3, 1 };
        untyped.AddRange(new[] { 2 });
        untyped.Sort();
        var lazy = new Lazy<int>(() => untyped.Count);
        Say(untyped, untyped.Contains(2), lazy, lazy.Value, lazy);
    }
}

using System.Collections.ObjectModel;
using System.Runtime.InteropServices;

static class GenericCollections
{
    static List<int> Five => [5, 3, 1, 4, 2];
    static Dictionary<string, int> Map =>
        new()
        {
            ["a"] = 1,
            ["b"] = 2,
            ["c"] = 3,
            ["d"] = 4,
        };

    /// <summary>Whether an enumeration survives a change, and what the collection then holds.</summary>
    static void Disturb<T>(T items, Action<T> change, [CallerLineNumber] int line = 0)
        where T : IEnumerable =>
        Show(
            () =>
            {
                IEnumerator cursor = items.GetEnumerator();
                cursor.MoveNext();
                change(items);
                cursor.MoveNext();
                return items;
            },
            line
        );

    static void Unstarted(IEnumerable items, [CallerLineNumber] int line = 0) =>
        Show(() => items.GetEnumerator().Current, line);

    public static void Run()
    {
        Lists();
        Tables();
        Queues();
        Sorted();
        Wrappers();
    }

    static void Lists()
    {
        Disturb(Five, l => l[0] = 9);
        Disturb(Five, l => l.Sort());
        Disturb(Five, l => l.EnsureCapacity(50));
        Disturb(Five, l => l.AddRange([]));
        Disturb(Five, l => l.RemoveAll(x => x > 9));
        Show(() => Five[5]);
        Show(() => Five.GetRange(3, 3));
        Show(() => Five[1..^1]);
        Show(() => Five.IndexOf(1, 6));
        Show(() => Five.IndexOf(1, 2, 9));
        Show(() => Five.LastIndexOf(1, 5));
        Show(() => Five.LastIndexOf(1, -1));
        Show(() => Five.FindLastIndex(1, 3, x => true));
        Show(() => Five.Slice(-1, 2));
        Show(() => After(Five, l => l.ForEach(l.Add)));
        Show(() => After(Five, l => l.InsertRange(2, l)));
        Show(() => After(Five, l => l.AddRange(l.Where(x => x > 2))));
        Show(() => After(Five, l => l.CopyTo(new int[3])));
        Show(() => After(Five, l => l.Capacity = 2));
        Show(() => After(Five, l => l.Sort((a, b) => throw new FormatException())));
        Show(() => After(new List<object> { new(), new() }, l => l.Sort()));
        Show(() => After(Five, l => ((IList)l).Add("x")));
        Show(() => After(Five, l => ((IList)l).Add(null)));
        Unstarted(Five);
        Show(() => After(new LinkedList<int>(Five), l => l.AddAfter(new LinkedListNode<int>(1), 2)));
        Show(() => After(new LinkedList<int>(Five), l =>
            {
                var node = l.Find(1);
                l.Remove(node);
                l.AddFirst(node);
                l.RemoveLast();
            }));
        Show(() => After(new LinkedList<int>(Five), l => l.CopyTo(new int[2], 0)));
        Disturb(new LinkedList<int>(Five), l => l.AddLast(1));
        Unstarted(new LinkedList<int>(Five));
    }

    static void Tables()
    {
        Disturb(Map, d => d["a"] = 9);
        Disturb(Map, d => d.Remove("c"));
        Disturb(Map, d => d.Clear());
        Disturb(Map, d => d["z"] = 9);
        Disturb(Map, d => d.TrimExcess());
        Show(() => After(Map, d =>
            {
                d.Remove("a");
                d.Remove("c");
                d["x"] = 0;
                d["y"] = 0;
                d["z"] = 0;
            }));
        Show(() => After(Map, d =>
            {
                foreach (string key in Map.Keys)
                    d.Remove(key);
                d["x"] = 0;
                d["y"] = 0;
            }));
        Show(() => new Dictionary<string, int>(After(Map, d => d.Remove("b"))) { ["q"] = 1 });
        Show(() => Map[null]);
        Show(() => After(Map, d => d.Add("a", 1)));
        Show(() =>
            new Dictionary<string, int>(
                new Dictionary<string, int> { ["a"] = 1, ["A"] = 2 },
                StringComparer.OrdinalIgnoreCase
            )
        );
        Show(() => new Dictionary<int, int>(-1));
        Show(() =>
            new Dictionary<double, int>
            {
                [double.NaN] = 1,
                [0.0] = 2,
                [-0.0] = 3,
                [double.NaN] = 4,
            }
        );
        Show(() => After(Map, d => CollectionsMarshal.GetValueRefOrAddDefault(d, "n", out _) += 5));
        Show(() =>
            Each(Map.GetAlternateLookup<ReadOnlySpan<char>>().Remove("b", out string key, out int value), key, value)
        );
        Show(() =>
            After(Map, d =>
                CollectionsMarshal.GetValueRefOrAddDefault(d.GetAlternateLookup<ReadOnlySpan<char>>(), "b", out _)++
            )
        );
        Show(() => After(Map, d => d.Keys.CopyTo(new string[9], 10)));
        Show(() => After(Map, d => ((IDictionary)d)[1] = 2));
        Show(() => After(Five.ToHashSet(), s =>
            {
                s.IntersectWith([2, 5, 7]);
                s.UnionWith([8, 9]);
            }));
        Show(() => After(Five.ToHashSet(), s =>
            {
                s.SymmetricExceptWith([1, 6, 6, 3]);
                s.Add(0);
            }));
        Show(() => After(Five.ToHashSet(), s =>
            {
                s.RemoveWhere(x => x > 0);
                s.Add(1);
                s.Add(2);
            }));
        Show(() => new HashSet<string> { null, "", null });
        Disturb(Five.ToHashSet(), s => s.Remove(4));
        Disturb(Five.ToHashSet(), s => s.Add(5));
        Disturb(Five.ToHashSet(), s => s.Add(6));
        Show(() => After(new OrderedDictionary<string, int>(Map), d =>
            {
                d.Insert(1, "x", 0);
                d.Remove("a");
                d.SetAt(2, "y", 7);
                d["z"] = d.IndexOf("d");
            }));
        Show(() => new OrderedDictionary<string, int>(Map).GetAt(4));
        Show(() => After(new OrderedDictionary<string, int>(Map), d => d.Add("a", 0)));
    }

    static void Queues()
    {
        Show(() => new Queue<int>().Peek());
        Show(() => new Stack<int>().Pop());
        Show(() => Each(new Stack<int>(new Stack<int>(Five)), new Stack<int>(Five).ToArray()));
        Show(() => After(new Queue<int>(Five), q =>
            {
                q.Dequeue();
                q.Enqueue(6);
                q.Enqueue(7);
                q.TrimExcess(7);
                q.Enqueue(q.Capacity);
            }));
        Show(() => After(new Stack<int>(Five), s => s.TrimExcess(2)));
        Show(() => After(new Queue<int>(Five), q => q.CopyTo(new int[2], 0)));
        Show(() => After(new Stack<int>(Five), s => s.CopyTo(new int[2], 0)));
        Disturb(new Queue<int>(Five), q => q.Dequeue());
        Disturb(new Stack<int>(Five), s => s.Pop());
        Unstarted(new Queue<int>(Five));
        Unstarted(new Stack<int>(Five));
        static PriorityQueue<int, int> Heap() => new(Enumerable.Range(0, 20).Select(i => (i, i * 7 % 5)));
        static IEnumerable<int> Drain(PriorityQueue<int, int> heap)
        {
            while (heap.Count > 0)
                yield return heap.Dequeue();
        }
        Show(() => Drain(Heap()));
        Show(() => Drain(After(Heap(), h =>
                {
                    h.Remove(7, out _, out _);
                    h.Remove(18, out _, out _);
                    h.Remove(99, out _, out _);
                })));
        Show(() => Drain(After(Heap(), h => h.EnqueueRange(Five, 2))));
        Show(() => After(new List<int>(), l =>
            {
                foreach (var (item, _) in Heap().UnorderedItems)
                    l.Add(item);
            }));
        Show(() => Each(Heap().EnsureCapacity(21), After(Heap(), h =>
                {
                    h.Clear();
                    h.TrimExcess();
                }).Capacity));
    }

    static void Sorted()
    {
        Show(() => new SortedSet<int>(Five).GetViewBetween(2, 4).Reverse());
        Show(() => new SortedSet<int>(Five).GetViewBetween(2, 4).Add(9));
        Show(() => new SortedSet<int>(Five).GetViewBetween(4, 2));
        Show(() => After(new int[4], a => new SortedSet<int>(Five).CopyTo(a, 1, 2)));
        Show(() => SortedSet<int>.CreateSetComparer().Equals([1, 2], [2, 1]));
        Show(() => new SortedSet<string>(["b", "A", "a", "B"], StringComparer.OrdinalIgnoreCase));
        Show(() => new SortedSet<object> { new(), new() });
        Disturb(new SortedSet<int>(Five), s => s.Add(5));
        Disturb(new SortedSet<int>(Five), s => s.Remove(9));
        Disturb(new SortedDictionary<string, int>(Map), d => d["a"] = 0);
        Disturb(new SortedList<string, int>(Map), d => d["a"] = 0);
        Show(() => After(new SortedDictionary<string, int>(Map), d => d.Add("a", 7)));
        Show(() => After(new SortedList<string, int>(Map), d => d.Add("a", 7)));
        Show(() =>
            After(new SortedList<string, int>(8, StringComparer.Ordinal) { ["k"] = 1 }, d =>
                d.SetValueAtIndex(0, d.Capacity)
            )
        );
        Show(() =>
            Each(
                new SortedList<int, int> { [1] = 1 }.Capacity,
                After(new SortedList<string, int>(Map), d => d["e"] = 1).Capacity
            )
        );
        Show(() => new SortedList<string, int>(Map).Keys[9]);
        Show(() => After(new SortedList<string, int>(Map), d => d.Keys.Add("x")));
        Show(() => new SortedDictionary<string, int>(Map)["q"]);
        Show(() =>
            Each(
                Comparer<string>.Default.Compare("a", "B"),
                Comparer<int?>.Default.Compare(null, 1),
                Comparer<DayOfWeek>.Default.Compare(DayOfWeek.Friday, 0)
            )
        );
        Show(() => Comparer<object>.Default.Compare(1, "a"));
    }

    static void Wrappers()
    {
        Show(() => After(Five.AsReadOnly(), l => ((IList<int>)l).Add(1)));
        Show(() =>
            Each(Five.ToHashSet().AsReadOnly().IsSupersetOf([1]), new ReadOnlySet<int>(new SortedSet<int>(Five)))
        );
        Show(() => (ReadOnlyCollection<int>)[1, 2]);
        Show(() => Map.AsReadOnly().Keys.Contains("a"));
        Show(() => After(new List<object>(), log =>
            {
                var seen = new ObservableCollection<int>(Five);
                seen.CollectionChanged += (_, e) => log.Add(e.Action);
                seen.Move(0, 1);
                seen.Clear();
            }));
        Show(() => new ByLength { "ab", "c" }[2]);
    }

    class ByLength : KeyedCollection<int, string>
    {
        protected override int GetKeyForItem(string item) => item.Length;
    }
}

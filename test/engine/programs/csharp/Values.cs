static class Values
{
    struct Point
    {
        public int X,
            Y;

        public void Move(int by)
        {
            X += by;
            Y += by;
        }

        public override string ToString() => $"({X},{Y})";
    }

    struct Line
    {
        public Point From,
            To;

        public string Name;
        public long Weight;
    }

    struct Plain
    {
        public double D;
        public byte B;
        public string S;
        public Point P;
    }

    struct Seeded
    {
        public int N;

        public Seeded() => N = 7;
    }

    class Holder
    {
        public Point P;
        public readonly Point Frozen;
        public static Line Shared;

        public Point Copy => P;
    }

    interface IMover
    {
        void Move();

        int At { get; }
    }

    struct Mover : IMover
    {
        public int At { get; set; }

        public void Move() => At++;
    }

    ref struct Cursor(ref int place)
    {
        ref int _place = ref place;

        public void Bump() => _place++;

        public void Dispose() => Say("disposed", _place);
    }

    [InlineArray(4)]
    struct Four<T>
    {
        T _first;
    }

    record Person(string Name, int Age)
    {
        public List<string> Tags { get; init; } = [];
    }

    record Student(string Name, int Age, double Mark) : Person(Name, Age);

    record struct Size(int W, decimal H);

    static ref int Largest(int[] items)
    {
        ref int best = ref items[0];
        foreach (ref int item in items.AsSpan())
            if (item > best)
                best = ref item;
        return ref best;
    }

    static void Swap<T>(ref T a, ref T b) => (a, b) = (b, a);

    static int Peek(in Point p)
    {
        p.Move(1);
        return p.X;
    }

    static void Twice<T>(ref T mover)
        where T : IMover
    {
        mover.Move();
        mover.Move();
    }

    static int Sum(params ReadOnlySpan<int> values)
    {
        int sum = 0;
        foreach (int v in values)
            sum += v;
        return sum;
    }

    static T Make<T>()
        where T : new() => new T();

    static string Describe(object o) =>
        o switch
        {
            null => "null",
            int n and > 9 => $"big {n}",
            int => "small",
            string { Length: var n } => $"text {n}",
            Point { X: 0 } or (1, _) => "origin",
            int[] and [var first, .., var last] => $"{first}..{last}",
            Person(var name, < 18) => $"child {name}",
            _ => "other",
        };

    public static void Run()
    {
        Point a = new() { X = 1, Y = 2 },
            b = a;
        b.Move(5);
        Say(a, b, Peek(a));
        var holder = new Holder();
        holder.P.Move(1);
        holder.Frozen.Move(1);
        holder.Copy.Move(1);
        Say(holder.P, holder.Frozen);
        ref Point inner = ref Holder.Shared.To;
        Holder.Shared = new Line { To = b, Weight = -1 };
        inner.X++;
        Say(inner, Holder.Shared.To, Holder.Shared.Weight);
        var lines = new Line[2];
        ref Line second = ref lines[1];
        lines[1] = Holder.Shared;
        second.From.Move(3);
        Swap(ref lines[0].From, ref lines[1].From);
        Say(lines[0].From, lines[1].To);
        int[] numbers = [3, 9, 4];
        Largest(numbers) = 0;
        Swap(ref numbers[0], ref holder.P.Y);
        Say(numbers, holder.P);
        var mover = new Mover();
        IMover boxed = mover;
        boxed.Move();
        Twice(ref mover);
        Twice(ref boxed);
        Say(mover.At, boxed.At, ((Mover)boxed).At);
        int count = 0;
        using (var cursor = new Cursor(ref count))
        {
            cursor.Bump();
            cursor.Bump();
        }
        var four = new Four<string>();
        four[1] = "b";
        var other = four;
        other[^1] = "z";
        Say(((Span<string>)four).ToArray(), other[1..].ToArray());
        Say(
            Sum(),
            Sum(1),
            Sum(1, count, 3),
            Sum([.. numbers, 10]),
            Make<Seeded>().N,
            default(Seeded).N,
            Make<Holder>().P
        );
        Plain p = new() { D = double.NaN, S = "x" },
            q = p with { S = "xy"[..1] };
        Say(p.Equals(q), p.GetHashCode() == q.GetHashCode(), p.Equals(q with { P = a }), p.Equals(a), p);
        var ann = new Person("Ann", 17);
        var older = ann with { Age = 18 };
        Say(
            ann,
            ann == older,
            ann == (older with { Age = 17 }),
            new Student("Bo", 20, 1.5),
            new Size(1, 2.50m),
            new Size(1, 2) == new Size(1, 2.0m)
        );
        foreach (object o in Each(null, 10, 2, "abc", default(Point), (1, 2), numbers, ann, older))
            Say(Describe(o));
        int? some = 3,
            none = null;
        object full = some,
            empty = none;
        Say(
            full.GetType(),
            empty is null,
            some + none,
            some * 2,
            none < 1,
            none ?? 4,
            (int?)full,
            (int?)empty,
            some.Equals(3),
            $"<{none}>",
            full is int?
        );
        Show(() => none.Value);
        Show(() => (long)full);
        Show(() => (int)empty);
        Show(() => (long?)full);
        Show(() => (DayOfWeek)full);
        var nine = (1, "two", 3.5, '4', 5L, 6f, true, (byte)8, (string)null);
        Say(
            nine,
            nine.Item8,
            ((ITuple)nine).Length,
            (1, "b").CompareTo((1, "a")),
            (1, 2).Equals((1, 2)),
            Tuple.Create(1, "a"),
            Tuple.Create(1, "a").Equals(Tuple.Create(1, "a"))
        );
        Say(numbers[^1], numbers[1..], "abcdef"[2..^1], 1..^2);
        Show(() => numbers[2..1]);
        Show(() =>
            5 switch
            {
                1 => 1,
            }
        );
        List<int> spread = [0, .. numbers, .. new HashSet<int> { 7 }];
        IEnumerable<int> sequence = [1, 2];
        IReadOnlyList<string> single = ["x"];
        Say(spread, sequence, single, new { A = 1, B = "b" }, new { A = 1 }.Equals(new { A = 1 }));
    }
}

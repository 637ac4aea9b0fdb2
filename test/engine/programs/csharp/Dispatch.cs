static class Dispatch
{
    abstract class Animal
    {
        public virtual string Name => "animal";

        public abstract Animal Self();

        public virtual string Feed<T>(T food) => $"{Name} eats {typeof(T).Name}";

        public string Early() => "early animal";
    }

    class Cat : Animal
    {
        public override string Name => "cat/" + base.Name;

        public override Cat Self() => this;

        public override string Feed<T>(T food) => base.Feed(new List<T>()) + " " + food;

        public new string Early() => "early cat";
    }

    class Lion : Cat
    {
        public new virtual string Name => "lion";
    }

    interface IGreeter
    {
        string Greet() => "hello " + Who;

        string Who { get; }

        static int Made = 5;
    }

    interface ILoud : IGreeter
    {
        string IGreeter.Greet() => "HELLO " + Who;
    }

    class Quiet : IGreeter
    {
        public string Who => "quiet";
    }

    class Loud : Quiet, ILoud;

    struct Own : ILoud
    {
        string IGreeter.Who => "struct";
    }

    interface IShape<T>
        where T : IShape<T>
    {
        static abstract T Unit { get; }

        static abstract T operator +(T a, T b);

        static virtual string Kind => "shape";
    }

    record struct Square(int Side) : IShape<Square>
    {
        public static Square Unit => new(1);

        public static Square operator +(Square a, Square b) => new(a.Side + b.Side);
    }

    interface ISink<in T>
    {
        string Take(T item);
    }

    class Sink : ISink<object>, ISink<int>
    {
        public string Take(object item) => "object";

        public string Take(int item) => "int";
    }

    class Counter<T>
    {
        public static int Count;

        public class Inner<U>;
    }

    class Source
    {
        public event Action<int> Changed;

        public void Raise(int n) => Changed?.Invoke(n);
    }

    class Eager
    {
        static Eager() => Say("Eager starts");

        public static int N = Note("Eager.N", 1);

        public static void Touch() { }
    }

    class First
    {
        public static int N = Second.N + 1;

        static First() { }
    }

    class Second
    {
        public static int N = First.N + 10;

        static Second() { }
    }

    class Broken
    {
        static Broken() => throw new InvalidOperationException("no");

        public static void Touch() { }
    }

    static int Note(string what, int n)
    {
        Say(what);
        return n;
    }

    static string Double<T>()
        where T : IShape<T> => $"{T.Kind} {T.Unit + T.Unit}";

    static string Greet<T>(T greeter)
        where T : IGreeter => greeter.Greet();

    static T Mean<T>(params T[] items)
        where T : INumber<T>
    {
        T sum = T.Zero;
        foreach (T item in items)
            sum = checked(sum + item);
        return sum / T.CreateChecked(items.Length);
    }

    static string Nest<T>(int depth) => depth == 0 ? typeof(T).ToString() : Nest<Counter<T>>(depth - 1);

    static string Shout(this string text) => text.ToUpper();

    static IEnumerable<int> Walk()
    {
        try
        {
            yield return 1;
            yield return 2;
        }
        finally
        {
            Say("closed");
        }
    }

    public static void Run()
    {
        Animal lion = new Lion();
        Say(
            lion.Name,
            ((Lion)lion).Name,
            lion.Early(),
            ((Cat)lion).Early(),
            lion.Self() is Lion,
            lion.Feed(1.5),
            lion.Feed("fish")
        );
        Say(Greet(new Quiet()), Greet(new Loud()), Greet(new Own()), IGreeter.Made, Double<Square>(), Nest<int>(2));
        Say(
            Mean(1, 2, 4),
            Mean(1.0, 2, 4),
            Mean(1m, 2, 4),
            Mean<byte>(100, 100),
            byte.CreateSaturating(300),
            sbyte.CreateTruncating(200L),
            int.CreateSaturating(1e20)
        );
        Show(() => Mean<byte>(200, 100));
        ISink<string> sink = new Sink();
        IEnumerable<Animal> cats = new List<Cat> { new() };
        Func<Cat, object> namer = (Func<Animal, string>)(a => a.Name);
        Say(
            sink.Take("s"),
            ((ISink<int>)sink).Take(1),
            cats is IEnumerable<object>,
            new List<int>() is IEnumerable<object>,
            namer(new Cat())
        );
        object[] names = new string[1];
        Try(() => names[0] = 1);
        Show(() => (Cat)(object)"s");
        Show(() => (IGreeter)lion);
        Say((object)new int[0] is uint[], names is IList<string>, (object)new DayOfWeek[0] is int[]);
        Counter<int>.Count++;
        Counter<string>.Count += 2;
        Say(Counter<int>.Count, Counter<string>.Count, Counter<object>.Count);
        var source = new Source();
        Action<int> one = n => Say("one", n),
            two = n => Say("two", n);
        source.Changed += one;
        source.Changed += two;
        source.Changed += one;
        source.Raise(1);
        source.Changed -= one;
        source.Raise(2);
        source.Changed -= one + two;
        source.Raise(3);
        Func<string> early = lion.Early,
            shout = "hi".Shout,
            greet = ((IGreeter)new Own()).Greet;
        Func<int, string> feed = lion.Feed;
        Say(
            early == lion.Early,
            early == shout,
            shout(),
            shout.Target,
            greet(),
            feed(2),
            (early + shout)(),
            (one + two + one).GetInvocationList().Length,
            one + two == one + two,
            one - one is null
        );
        Show(() => Delegate.Combine(one, early));
        var closures = new List<Func<int>>();
        for (int i = 0; i < 2; i++)
        {
            int copy = i;
            closures.Add(() => i * 10 + copy++);
        }
        Say(closures[0](), closures[0](), closures[1]());
        foreach (int n in Walk())
        {
            Say(n);
            break;
        }
        Say("before");
        Eager.Touch();
        Say(First.N, Second.N);
        Try(Broken.Touch);
        Try(Broken.Touch);
        foreach (
            Type t in (Type[])
                [
                    typeof(int),
                    typeof(Lion),
                    typeof(Counter<>),
                    typeof(Counter<int>.Inner<string[]>),
                    typeof(int?[,][]),
                    typeof(IGreeter),
                    typeof(DayOfWeek),
                    typeof(void*),
                    typeof(Action),
                    typeof(Counter<>).GetGenericArguments()[0],
                ]
        )
            Say(
                t,
                t.Name,
                t.Namespace,
                t.FullName,
                t.BaseType,
                t.DeclaringType,
                t.IsValueType,
                t.IsClass,
                t.IsEnum,
                t.IsPrimitive,
                t.IsSealed,
                t.IsAbstract,
                t.IsGenericType,
                t.IsGenericTypeDefinition,
                t.GetElementType(),
                t.GetGenericArguments(),
                Type.GetTypeCode(t)
            );
        Say(
            typeof(Loud).GetInterfaces(),
            typeof(Animal).IsAssignableFrom(typeof(Lion)),
            typeof(Lion).IsSubclassOf(typeof(Cat)),
            Activator.CreateInstance(typeof(List<>).MakeGenericType(typeof(Square))).GetType(),
            Nullable.GetUnderlyingType(typeof(int?))
        );
        Show(() => Activator.CreateInstance(typeof(Animal)));
        Show(() => Activator.CreateInstance(typeof(string)));
        object gate = new();
        lock (gate)
            lock (gate)
                Say(System.Threading.Monitor.IsEntered(gate));
        Try(() => System.Threading.Monitor.Exit(gate));
        long total = 1;
        lock (new System.Threading.Lock())
            Say(
                System.Threading.Interlocked.Add(ref total, 4),
                System.Threading.Interlocked.CompareExchange(ref total, 9, 5),
                System.Threading.Volatile.Read(ref total)
            );
    }
}

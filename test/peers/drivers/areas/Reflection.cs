using System.Reflection;

static class Reflection
{
    [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
    class NoteAttribute(string text, params int[] marks) : Attribute
    {
        public Type Kind { get; set; }

        public override string ToString() => $"{text}{marks.Sum()}{Kind}";
    }

    [Flags]
    enum Rights
    {
        [System.ComponentModel.Description("may read")]
        Read = 1,
        Write = 2,
    }

    [Note("base")]
    abstract class Shape
    {
        public abstract double Area { get; }
        protected int sides = 3;
    }

    [Note("a", 1, 2, Kind = typeof(List<>))]
    class Square(double side) : Shape, IComparable<Square>
    {
        public const int Corners = 4;
        public event Action Changed;
        public override double Area => side * side;
        public string Name { get; init; }
        public int this[int i] => i * 2;

        public int CompareTo(Square other) => 0;

        public static T Pick<T>(T first, ref int count, string label = "x")
            where T : struct => count++ > 0 ? throw new FormatException(label) : first;
    }

    class Twice
    {
        public void Go() { }

        public void Go(int times) { }
    }

    public static void Run()
    {
        Type square = typeof(Square);
        Show(() =>
            Each(
                typeof(Dictionary<string, int[]>),
                typeof(List<>).FullName,
                typeof(int?).Name,
                square.FullName,
                typeof(int[,]).Name,
                square.BaseType.IsAbstract,
                square.GetInterfaces(),
                square.IsNested
            )
        );
        Show(() =>
            square
                .GetMembers(
                    BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly
                )
                .Select(m => $"{m.MemberType} {m}")
        );
        Show(() => square.GetFields(BindingFlags.NonPublic | BindingFlags.Instance).Select(f => f.Name));
        Show(() =>
            Each(
                square.GetCustomAttributes<NoteAttribute>(),
                square.GetCustomAttributes(typeof(NoteAttribute), false),
                typeof(Rights)
                    .GetField("Read")
                    .GetCustomAttribute<System.ComponentModel.DescriptionAttribute>()
                    .Description
            )
        );
        Show(() => square.GetCustomAttribute<NoteAttribute>());
        Show(() =>
            After((Square)Activator.CreateInstance(square, 2), s => square.GetProperty("Name").SetValue(s, "n"))
                is var made
                ? Each(made.Name, made.Area, square.GetProperty("Item").GetValue(made, [4]))
                : null
        );
        Show(() => Activator.CreateInstance(square));
        Show(() => Activator.CreateInstance(typeof(Shape)));
        Show(() => Activator.CreateInstance(square, "x"));
        Show(() => square.GetProperty("Area").GetValue(null));
        Show(() => square.GetProperty("Area").GetValue("x"));
        Show(() => After(new Square(1), s => square.GetProperty("Area").SetValue(s, 1)));
        Show(() => After(new Square(1), s => square.GetProperty("Name").SetValue(s, 1)));
        MethodInfo pick = square.GetMethod("Pick");
        Show(() =>
            After(new object[] { 5, 0, Type.Missing }, args => pick.MakeGenericMethod(typeof(int)).Invoke(null, args))
        );
        Show(() => pick.MakeGenericMethod(typeof(int)).Invoke(null, [5, 1, "y"]));
        Show(() => pick.MakeGenericMethod(typeof(int)).Invoke(null, [5]));
        Show(() => pick.Invoke(null, [5, 1, "y"]));
        Show(() => pick.MakeGenericMethod(typeof(string)));
        Show(() => pick.GetParameters().Select(p => Each(p, p.IsOptional, p.DefaultValue, p.ParameterType.IsByRef)));
        Show(() => typeof(Twice).GetMethod("Go"));
        Show(() =>
            Each(
                typeof(string).GetMethod("Substring", [typeof(int)]).Invoke("abc", [1]),
                square.GetField("Corners").GetRawConstantValue(),
                Type.GetType("Nope"),
                Type.GetType("System.Collections.Generic.List`1[System.Int32]")
            )
        );
        Show(() =>
            Each(
                Enum.GetValuesAsUnderlyingType<Rights>(),
                Enum.Parse<Rights>("read, write", true),
                (Rights)8,
                Enum.IsDefined((Rights)3)
            )
        );
        Show(() => Enum.Parse<Rights>("x"));
        Show(() => typeof(Shape).Assembly.GetTypes().Where(t => t.IsSubclassOf(typeof(Shape))));
        Show(() => Delegate.CreateDelegate(typeof(Func<string>), "aB", "ToUpper").DynamicInvoke());
        Show(() => After(new List<int>(), seen =>
            {
                Func<int> both = () => 1;
                both += () => 2;
                foreach (var each in Delegate.EnumerateInvocationList(both))
                    seen.Add(each());
            }));
    }
}

using System.ComponentModel;
using System.Reflection;

static class Reflecting
{
    [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
    class NoteAttribute(object value, params Type[] types) : Attribute
    {
        public DayOfWeek Day;
        public string Text { get; set; }

        public override string ToString() => $"{value} {string.Join<Type>('+', types)} {Day} {Text}";
    }

    [Serializable, Note(1.5f, typeof(List<int[,]>), Day = DayOfWeek.Friday, Text = "base")]
    class Base<T>
        where T : IComparable<T>
    {
        public const DayOfWeek Rest = DayOfWeek.Sunday;
        int _secret = 7;
        public event Action Changed;

        [Note(DayOfWeek.Monday)]
        public virtual T Value { get; private set; }

        public virtual string Greet([Note('c')] string name = "you", decimal tip = 1.5m, DayOfWeek day = Rest) =>
            $"{name} {tip} {day} {_secret}";

        public static TOut Make<TOut>(ref int count)
            where TOut : new() => ++count > 0 ? new() : default;

        public void Raise() => Changed();
    }

    [Note(new[] { 1, 2 })]
    class Derived : Base<int>, IDisposable
    {
        public Derived() { }

        public Derived(string first, params long[] rest) => Console.WriteLine(first + rest.Sum());

#nullable enable
        public Dictionary<string, int?[]?>? Maybe { get; set; }

#nullable restore

        public override string Greet(string name, decimal tip, DayOfWeek day) => "derived " + name;

        void IDisposable.Dispose() { }

        public class Inner;
    }

    class Vault
    {
        int _count = 3;

        Vault(int count) => _count += count;

        static long Twice(long value) => 2 * value;
    }

    [UnsafeAccessor(UnsafeAccessorKind.Constructor)]
    static extern Vault Open(int count);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "_count")]
    static extern ref int Count(Vault vault);

    [UnsafeAccessor(UnsafeAccessorKind.StaticMethod)]
    static extern long Twice(Vault _, long value);

    public static void Run()
    {
        Type derived = typeof(Derived),
            open = typeof(Base<>);
        MethodInfo greet = typeof(Base<int>).GetMethod("Greet"),
            make = typeof(Base<int>).GetMethod("Make");
        Show(() => derived.GetMembers().Select(member => $"{member} {member.ReflectedType.Name}"));
        Show(() =>
            typeof(Base<int>)
                .GetFields((BindingFlags)(-1) & ~BindingFlags.IgnoreCase)
                .Select(field => $"{field} {field.Attributes}")
        );
        Show(() =>
            Each(
                derived.GetProperty("Value").CanWrite,
                typeof(Base<int>).GetProperty("Value").GetSetMethod(true),
                derived.GetMethod("Greet").GetBaseDefinition() == greet
            )
        );
        Show(() =>
            Each(
                derived.GetCustomAttributes(true),
                open.GetCustomAttributesData().Where(data => data.AttributeType.Namespace is null or "System"),
                derived.CustomAttributes
            )
        );
        Show(() =>
            Each(
                derived.GetProperty("Value").GetCustomAttributes(),
                derived.GetMethod("Greet").GetParameters()[0].GetCustomAttributes()
            )
        );
        Show(() =>
            greet
                .GetParameters()
                .Select(parameter =>
                    Each(parameter, parameter.DefaultValue, parameter.RawDefaultValue, parameter.Attributes)
                )
        );
        Show(() => greet.Invoke(new Base<int>(), [Type.Missing, Type.Missing, Type.Missing]));
        Show(() =>
            Each(
                greet.CreateDelegate<Func<string, decimal, DayOfWeek, object>>(new Derived())("a", 1, 0),
                greet.CreateDelegate<Func<Derived, string, decimal, DayOfWeek, string>>()(new(), "b", 1, 0)
            )
        );
        Show(() => greet.CreateDelegate<Action>());
        object[] arguments = [1];
        Show(() =>
            Each(
                make.MakeGenericMethod(typeof(Derived)).Invoke(null, arguments),
                arguments,
                make.GetGenericArguments()[0].GenericParameterAttributes
            )
        );
        Show(() => make.MakeGenericMethod(typeof(string)));
        Show(() => open.MakeGenericType(typeof(object)));
        Show(() =>
            Each(
                open.GetGenericArguments()[0].GetGenericParameterConstraints(),
                derived.GetInterfaceMap(typeof(IDisposable)).TargetMethods
            )
        );
        Show(() => Activator.CreateInstance(derived, "sum ", 1L, 2L));
        Show(() =>
            derived.InvokeMember(
                "Greet",
                BindingFlags.InvokeMethod,
                null,
                new Derived(),
                ["late", 1m, DayOfWeek.Monday]
            )
        );
        var raiser = new Derived();
        derived.GetEvent("Changed").AddEventHandler(raiser, new Action(() => Console.WriteLine("raised")));
        raiser.Raise();
        foreach (
            string name in new[]
            {
                "Reflecting+Derived+Inner[]",
                "System.Collections.Generic.List`1[[System.Int32, mscorlib]][,]",
                "System.Uri, System.Private.Uri",
                "System.Uri",
                "Nothing",
            }
        )
            Show(() => Type.GetType(name));
        Show(() => Type.GetType("Nothing", throwOnError: true));
        Assembly assembly = Assembly.GetExecutingAssembly();
        Show(() =>
            Each(
                assembly.GetName().Version,
                assembly == Assembly.GetEntryAssembly(),
                assembly.GetType("Reflecting"),
                derived.Module.ScopeName,
                MethodBase.GetCurrentMethod().DeclaringType.DeclaringType
            )
        );
        NullabilityInfo info = new NullabilityInfoContext().Create(derived.GetProperty("Maybe"));
        Show(() =>
            Each(
                info.ReadState,
                info.GenericTypeArguments.Select(argument => argument.WriteState),
                info.GenericTypeArguments[1].ElementType.ReadState
            )
        );
        Show(() =>
            Each(
                new DefaultValueAttribute(typeof(int), "4").Value,
                new NoteAttribute(1).Equals(new NoteAttribute(1)),
                new NoteAttribute(1).Equals(new NoteAttribute(2))
            )
        );
        Vault vault = Open(4);
        Show(() => Each(++Count(vault), Count(vault), Twice(null, long.MaxValue / 2)));
        try
        {
            throw new InvalidOperationException();
        }
        catch (Exception thrown)
        {
            Show(() => Each(thrown.Source, thrown.TargetSite));
        }
    }
}

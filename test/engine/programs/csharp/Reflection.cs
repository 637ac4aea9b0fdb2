using System.Reflection;

static class Reflection
{
    [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
    class TagAttribute(string name, DayOfWeek day = default, params long[] numbers) : Attribute
    {
        public double Weight;

        public bool On { get; set; }

        public override string ToString() => $"{name}/{day}/{numbers.Sum()}/{Weight}/{On}";
    }

    [Tag("base")]
    class Animal
    {
        public const int Most = 9;
        public static string Kingdom = "animals";
        protected int legs = 4;
        int secret = 1;

        public virtual string Name { get; set; } = "?";

        [Tag("speak")]
        public virtual string Speak(int times) => "...";
    }

    [Tag("dog", DayOfWeek.Monday, 1, 1L << 40, Weight = 2.5, On = true)]
    class Dog : Animal
    {
        [Tag("age")]
        public long Age;

        public Dog() { }

        public Dog(string name) => Name = name;

        public Dog(object other) { }

        [Tag("name")]
        public override string Name { get; set; }

        public int? Chip { get; private set; }

        public char this[int i] => Name[i];

        public override string Speak(int times) =>
            times > 0 ? string.Concat(Enumerable.Repeat("woof", times)) : throw new ArgumentException("quiet");

        public static T Swap<T>(ref T place, T[] values)
        {
            (place, values[0]) = (values[0], place);
            return values[0];
        }

        public void Eat() { }

        public void Eat(List<int> bites) { }
    }

    struct Spot
    {
        public int X;
    }

    public static void Run()
    {
        Type type = typeof(Dog);
        var dog = (Dog)Activator.CreateInstance(type, "Rex");
        const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.NonPublic;
        Say(
            type.GetProperties(),
            type.GetFields(),
            type.GetFields(Hidden).Select(f => f.Name),
            type.GetConstructors(),
            type.GetMethods(
                BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static
            ),
            type.GetMethods().Length,
            typeof(int).Assembly.GetName().Name,
            type.Assembly == typeof(Spot).Assembly
        );
        type.GetField("Age").SetValue(dog, 3);
        type.GetProperty("Chip").SetValue(dog, 7);
        object spot = new Spot();
        typeof(Spot).GetField("X").SetValue(spot, 5);
        Say(
            dog.Age,
            dog.Chip,
            ((Spot)spot).X,
            type.GetProperty("name", BindingFlags.Public | BindingFlags.Instance | BindingFlags.IgnoreCase)
                .GetValue(dog),
            type.GetProperty("Item").GetValue(dog, [1]),
            type.GetField("legs", Hidden).GetValue(dog),
            typeof(Animal).GetField("Most").GetValue(null),
            typeof(Animal).GetField("Kingdom").GetValue(null),
            type.GetField("Kingdom") == null,
            typeof(DayOfWeek).GetField("Friday").GetValue(null)
        );
        MethodInfo speak = typeof(Animal).GetMethod("Speak");
        object[] arguments = [1, new[] { 2 }];
        Func<int, string> bound = dog.Speak;
        Say(
            speak.Invoke(dog, [2]),
            speak.GetParameters(),
            type.GetMethod("Swap").MakeGenericMethod(typeof(int)).Invoke(null, arguments),
            arguments[0],
            type.GetMethod("Eat", Type.EmptyTypes).Invoke(dog, null),
            bound.Method == type.GetMethod("Speak"),
            bound.DynamicInvoke(1)
        );
        Say(
            type.GetCustomAttributes<TagAttribute>(),
            type.GetCustomAttributes(typeof(TagAttribute), false),
            type.GetField("Age").GetCustomAttribute<TagAttribute>(),
            type.GetProperty("Name").GetCustomAttribute<TagAttribute>(),
            type.GetMethod("Speak").GetCustomAttribute<TagAttribute>(),
            typeof(Spot).IsDefined(typeof(TagAttribute))
        );
        Show(() => speak.Invoke(dog, [0]));
        Show(() => speak.Invoke(null, [0]));
        Show(() => speak.Invoke("s", [0]));
        Show(() => speak.Invoke(dog, []));
        Show(() => speak.Invoke(dog, ["s"]));
        Show(() => type.GetMethod("Eat"));
        Show(() => Activator.CreateInstance(type, 1, 2));
        Show(() => type.GetCustomAttribute<TagAttribute>());
    }
}

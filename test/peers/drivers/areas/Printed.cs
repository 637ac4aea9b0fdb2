using System.Reflection;

/// <summary>Objects with no text of their own, which programs print by mistake or out of curiosity.</summary>
static class Printed
{
    static readonly TaskCompletionSource Never = new();

    static async Task<int> Forgotten()
    {
        await Never.Task;
        return 1;
    }

    static async Task AlsoForgotten() => await Never.Task;

    static void Names(params object[] values) =>
        Show(() => values.Select(value => value.GetType()));

    public static void Run()
    {
        Type[] common =
        [
            typeof(string),
            typeof(DateTime),
            typeof(DateTimeOffset),
            typeof(DateOnly),
            typeof(TimeOnly),
            typeof(TimeSpan),
            typeof(Guid),
            typeof(List<int>),
            typeof(Dictionary<int, int>),
            typeof(int[]),
            typeof(StringBuilder),
            typeof(ArgumentException),
        ];
        foreach (Type type in common)
            Show(() => type.GetProperties().Select(property => property.Name));
        Show(() => typeof(object).GetMethods().Select(each => each.Name));
        int[] numbers = [1];
        Names(
            Forgotten(),
            AlsoForgotten(),
            Task.CompletedTask,
            Task.Delay(1000),
            Task.Run(() => { }),
            Task.Run(() => 1)
        );
        Names(numbers.GetEnumerator(), numbers.AsEnumerable().GetEnumerator());
        Names(
            StringComparer.Ordinal,
            StringComparer.OrdinalIgnoreCase,
            StringComparer.InvariantCulture
        );
        Names(
            new Hashtable().Keys,
            new Hashtable().Values,
            new SortedList<int, int>().Keys,
            new SortedList<int, int>().Values
        );
        MethodInfo method = typeof(Printed).GetMethod(
            "Names",
            BindingFlags.NonPublic | BindingFlags.Static
        );
        Names(
            method,
            method.GetParameters()[0],
            typeof(Printed).TypeInitializer,
            typeof(string).GetProperty("Length"),
            typeof(Printed).GetField("Never", BindingFlags.NonPublic | BindingFlags.Static)
        );
    }
}

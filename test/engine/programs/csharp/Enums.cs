static class Enums
{
    enum Colour
    {
        Red,
        Green = 5,
        Blue,
        Dark = -1,
    }

    [Flags]
    enum Access : byte
    {
        None = 0,
        Read = 1,
        Write = 2,
        Both = 3,
        Run = 128,
    }

    [Flags]
    enum Wide : long
    {
        Low = 1,
        High = 1L << 40,
        Sign = long.MinValue,
    }

    enum Tiny : sbyte
    {
        Minus = -2,
        Plus = 2,
    }

    public static void Run()
    {
        foreach (
            Enum e in (Enum[])
                [
                    Colour.Blue,
                    (Colour)3,
                    Colour.Dark,
                    (Colour)(-9),
                    Access.None,
                    Access.Both | Access.Run,
                    (Access)4,
                    Wide.Low | Wide.Sign,
                    (Wide)0,
                    Tiny.Minus,
                    (Tiny)(-3),
                ]
        )
            Say(
                e,
                e.ToString("D"),
                e.ToString("X"),
                e.ToString("F"),
                e.GetHashCode(),
                e.GetTypeCode(),
                Enum.IsDefined(e.GetType(), e),
                Enum.GetName(e.GetType(), e),
                Convert.ToInt64(e)
            );
        Say(
            Enum.GetNames<Colour>(),
            Enum.GetValues<Tiny>(),
            Enum.GetValues(typeof(Wide)),
            Enum.GetUnderlyingType(typeof(Access)),
            Access.Both.HasFlag(Access.Write),
            Colour.Dark.CompareTo(Colour.Red),
            Tiny.Minus.CompareTo(Tiny.Plus),
            Colour.Red.Equals(0),
            Enum.ToObject(typeof(Access), 257),
            $"{Access.Read | Access.Run} {Tiny.Minus:D}",
            Enum.IsDefined(typeof(Colour), "Red")
        );
        foreach (string text in (string[])["Read", " Read , Run", "read", "3", "-1", "256", "", "Read,", "1,2"])
            Show(() => Each(Enum.TryParse(text, true, out Access loose), loose, Enum.Parse<Access>(text)));
        Show(() => Colour.Red.HasFlag(Access.Read));
        Show(() => Colour.Red.ToString("Q"));
        Show(() => Enum.GetNames(typeof(int)));
        Show(() => Enum.IsDefined(typeof(Colour), 1L));
        Colour[] colours = [Colour.Blue, Colour.Dark, Colour.Red];
        Array.Sort(colours);
        Say(colours, colours.Contains(Colour.Red), new Dictionary<Tiny, int> { [Tiny.Minus] = 1 }[Tiny.Minus]);
    }
}

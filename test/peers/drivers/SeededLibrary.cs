// Prints what one area of the class library makes of seeded inputs, for comparing .NET with the engine.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

var random = new Random(1);
T Pick<T>(params T[] choices) => choices[random.Next(choices.Length)];
string Text(string alphabet, int most) =>
    string.Concat(Enumerable.Range(0, random.Next(most + 1)).Select(_ => alphabet[random.Next(alphabet.Length)]));
long Integer() => (random.NextInt64() >> random.Next(63)) * Pick(1, -1);
double Real() =>
    random.Next(3) switch
    {
        0 => BitConverter.Int64BitsToDouble(random.NextInt64()),
        1 => Integer() / (double)(1 << random.Next(12)),
        _ => Integer() % 100000 / Pick(10.0, 1000, 1e8),
    };
int Word() => random.Next() >> random.Next(-10, 40) % 31;
decimal Amount() =>
    new(
        Pick(Word(), 1000, 25),
        Pick(0, 0, Word()),
        Pick(0, 0, Word()),
        Pick(true, false),
        (byte)random.Next(Pick(4, 29))
    );
void Print(object input, Func<object> get)
{
    string result;
    try
    {
        result = get().ToString();
    }
    catch (Exception e)
    {
        result = e.GetType().Name;
    }
    Console.WriteLine($"{input} -> {result}");
}
for (int i = 0; i < 6000; i++)
{
    switch (args[0])
    {
        case "standard formats" or "custom formats":
            IFormattable value = Pick<IFormattable>(
                Integer(),
                (int)Integer(),
                (ulong)Integer(),
                Real(),
                (float)Real(),
                Amount()
            );
            string format =
                args[0][0] == 's'
                    ? Pick("CDEFGNPRXBegx".ToCharArray()) + Pick("", "0", $"{random.Next(4)}", $"{random.Next(30)}")
                    : Pick("", "", "'a'", "%")
                        + Text("0#,", 4)
                        + Pick("", ".")
                        + Text("00#", 4)
                        + Pick("", "", "", "E+0", "e00", ";(0.0)", ";;z", " x");
            Print($"{value.GetType().Name} {value} {format}", () => value.ToString(format, null));
            break;
        case "parsing":
            string text =
                Text(" -+(", 1)
                + Text("0123456789009,", Pick(3, 12, 32))
                + Pick("", ".")
                + Text("0123456789005", Pick(2, 30))
                + Pick("", "", "", "e2", "E-30", ")", "- ");
            NumberStyles style = Pick(NumberStyles.Integer, NumberStyles.Float, NumberStyles.Any, NumberStyles.Any);
            Print($"'{text}' {(int)style} {i % 5}", () => (i % 5) switch
                {
                    0 => int.Parse(text, style),
                    1 => ulong.Parse(text, style),
                    2 => double.Parse(text, style),
                    3 => float.Parse(text, style),
                    _ => (object)decimal.Parse(text, style),
                });
            break;
        case "decimal":
            decimal a = Amount(),
                b = Amount();
            Print($"{a} {"+-*/%rd"[i % 7]} {b}", () => (i % 7) switch
                {
                    0 => a + b,
                    1 => a - b,
                    2 => a * b,
                    3 => a / b,
                    4 => a % b,
                    5 => Math.Round(a, i % 9, (MidpointRounding)(i % 5)),
                    _ => (object)(double)a,
                });
            break;
        case "elementary functions":
            double x = random.NextDouble() * Pick(1, 1, 20, 500),
                y = random.NextDouble() * 20 - 10;
            Print($"{i % 10} {x} {y}", () => (i % 10) switch
                {
                    0 => Math.Exp(x),
                    1 => Math.Log(x),
                    2 => Math.Pow(x, y),
                    3 => Math.Sin(x),
                    4 => Math.Cos(x),
                    5 => Math.Tan(x),
                    6 => Math.Atan2(y, x),
                    7 => Math.Asin(y / 10),
                    8 => Math.Acos(y / 10),
                    _ => Math.Log2(x),
                });
            break;
        case "strings":
            string left = Text("ab ,", 6),
                right = Text("abA ,", 3);
            int at = random.Next(-1, 8),
                count = random.Next(-1, 5);
            Print($"{i % 5} '{left}' '{right}' {at} {count}", () => (i % 5) switch
                {
                    0 => left.LastIndexOf(right, at, count),
                    1 => left.IndexOf(right, at, count, StringComparison.OrdinalIgnoreCase),
                    2 => string.Join('|', left.Split(',', count, (StringSplitOptions)(at & 3))),
                    3 => Math.Sign(string.Compare(left, at, right, 0, count)),
                    _ => (object)string.CompareOrdinal(left, right),
                });
            break;
    }
}
if (args[0] == "characters")
    for (char c = '\0'; c < 0x2C00; c++)
        Console.WriteLine(
            $"{(int)c:X} {(int)char.GetUnicodeCategory(c)} {(int)char.ToUpper(c):X} {(int)char.ToLower(c):X} {char.IsWhiteSpace(c)}"
        );

// Prints what one area of the class library makes of seeded inputs, for comparing .NET with the engine.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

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
DateTime Moment() =>
    new(random.NextInt64(DateTime.MaxValue.Ticks) / 10000 * Pick(10000, 9999), Pick(DateTimeKind.Utc, default));
string Pattern(params string[] parts) => string.Concat(Enumerable.Range(0, random.Next(1, 6)).Select(_ => Pick(parts)));
var builder = new StringBuilder();
var list = new List<int>();
var map = new Dictionary<int, int>();
var set = new HashSet<int>();
var sorted = new SortedSet<int>();
var heap = new PriorityQueue<int, int>();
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
        case "date formats":
            IFormattable time = Pick<IFormattable>(
                Moment(),
                Moment(),
                new DateTimeOffset(Moment().Ticks, TimeSpan.FromMinutes(random.Next(-20, 20) * 30)),
                DateOnly.FromDateTime(Moment()),
                TimeOnly.FromDateTime(Moment()),
                new TimeSpan(Integer())
            );
            string layout =
                i % 3 == 0
                    ? Text("cdDfFgGmMoOrRstTuUyYx", 1)
                    : Pattern(
                        "d",
                        "dd",
                        "M",
                        "MMM",
                        "y",
                        "yy",
                        "h",
                        "HH",
                        "m",
                        "ss",
                        "ff",
                        "FFF",
                        ".",
                        "t",
                        "z",
                        "K",
                        "/",
                        ":",
                        @"\:",
                        " ",
                        "'a'",
                        "%d"
                    );
            Print($"{time.GetType().Name} {time} {layout}", () => time.ToString(layout, null));
            break;
        case "date parsing":
            string date =
                Pick(
                    "yyyy-MM-dd",
                    "M/d/yyyy",
                    "yyyy/M/d",
                    "d MMM yyyy",
                    "MMMM d, yyyy",
                    "dd-MMM-yy",
                    "ddd, dd MMM yyyy",
                    "d/M/yyyy",
                    "yyyyMMdd"
                ) + Pick("", " H:mm", " HH:mm:ss", " h:mm tt", " HH:mm:ss.fff", " HH:mm:ssZ", " HH:mmzzz");
            string spelt = Moment().ToString(date),
                span =
                    Text("-", 1)
                    + random.Next(40)
                    + Pattern(":", ":", ".").Aggregate("", (all, mark) => all + mark + random.Next(Pick(24, 70)));
            Print($"{i % 3} {date} {spelt} {span}", () => (i % 3) switch
                {
                    0 => DateTime.Parse(spelt).ToString("o"),
                    1 => DateTime.ParseExact(spelt, date, null).ToString("o"),
                    _ => TimeSpan.Parse(span),
                });
            break;
        case "builders":
            builder = i % 60 == 0 ? new(random.Next(30)) : builder;
            string piece = Text("abc", Pick(3, 40));
            int edit = random.Next(9),
                place = random.Next(builder.Length + 1),
                some = random.Next(Math.Min(builder.Length - place, 30) + 1);
            long before = GC.GetAllocatedBytesForCurrentThread();
            _ = edit switch
            {
                0 => builder.Append(piece),
                1 => builder.Append(i * 31),
                2 => builder.Insert(place, piece),
                3 => builder.Remove(place, some),
                4 => builder.Replace("ab", piece.Length < 4 ? piece : "x"),
                5 => builder.Append('z', some),
                6 => builder.Append($"{i, 7}{piece, -9}"),
                7 => builder.AppendFormat("{0}:{1,3}", piece, piece),
                _ => (object)null,
            };
            if (edit == 8)
                builder.Length = place + some;
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            Print($"{edit} {place} {some} {piece}", () => $"{(i < 60 ? 0 : bytes)} {builder.Capacity} {builder}");
            break;
        case "collections":
            int key = random.Next(40),
                change = random.Next(24);
            int[] others = [.. Enumerable.Range(0, random.Next(30)).Select(_ => random.Next(40))];
            Print($"{change} {key}", () =>
            {
                ISet<int> target = i % 3 == 0 ? sorted : set;
                switch (change)
                {
                    case < 6:
                        map[key] = i;
                        target.Add(key);
                        list.Insert(key % (list.Count + 1), key);
                        heap.Enqueue(i, key / 8);
                        break;
                    case < 11:
                        map.Remove(key);
                        target.Remove(key);
                        list.Remove(key);
                        heap.TryDequeue(out _, out _);
                        break;
                    case 11:
                        target.UnionWith(others);
                        break;
                    case 12:
                        target.IntersectWith(others);
                        break;
                    case 13:
                        target.ExceptWith(others);
                        break;
                    case 14:
                        target.SymmetricExceptWith(Pick<IEnumerable<int>>(others, others.ToHashSet()));
                        break;
                    case 15:
                        (map, set) = (new(map), new(set));
                        break;
                    case 16:
                        map.TrimExcess();
                        set.TrimExcess();
                        list.TrimExcess();
                        break;
                    case 17:
                        list.Sort((x, y) => x / 10 - y / 10);
                        break;
                    case 18:
                        list.RemoveRange(key, 9);
                        break;
                    case 19:
                        heap.Remove(heap.UnorderedItems.ElementAtOrDefault(key % 8).Element, out _, out _);
                        break;
                    default:
                        IEnumerable<int> other = Pick<IEnumerable<int>>(
                            others,
                            target.ToList(),
                            target.Skip(1),
                            others.ToHashSet()
                        );
                        return (
                            target.IsSubsetOf(other),
                            target.IsProperSubsetOf(other),
                            target.IsSupersetOf(other),
                            target.IsProperSupersetOf(other),
                            target.SetEquals(other),
                            target.Overlaps(other)
                        );
                }
                return string.Join(
                    " | ",
                    new[]
                    {
                        map.Keys,
                        target,
                        list,
                        heap.UnorderedItems.Select(node => node.Element),
                        [map.Capacity, set.Capacity, list.Capacity],
                    }.Select(items => string.Join(' ', items))
                );
            });
            break;
        case "queries":
            int[] numbers = [.. Enumerable.Range(0, random.Next(9)).Select(_ => random.Next(9))];
            IEnumerable<int> query = Pick(
                numbers,
                numbers.ToList(),
                new Queue<int>(numbers),
                Enumerable.Range(3, numbers.Length)
            );
            string steps = Text("0123456789ab", 4);
            foreach (char step in steps)
            {
                int n = random.Next(-1, 5);
                query = step switch
                {
                    '0' => query.Skip(n),
                    '1' => query.Take(n),
                    '2' => query.Select(v => v + n),
                    '3' => query.Where(v => v > n),
                    '4' => query.Reverse(),
                    '5' => query.OrderBy(v => v % 3),
                    '6' => query.TakeLast(n),
                    '7' => query.SkipLast(n),
                    '8' => query.Append(n),
                    '9' => query.Distinct(),
                    'a' => query.Take(^3..(n + 3)),
                    _ => query.DefaultIfEmpty(n),
                };
            }
            Print($"{string.Concat(numbers)} {steps}", () =>
                $"{string.Join(',', query)} {query.Count()} {query.Any()} {query.FirstOrDefault()} {query.LastOrDefault()} {query.ElementAtOrDefault(2)} {query.ElementAtOrDefault(^2)} {query.ToList().Sum()}"
            );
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

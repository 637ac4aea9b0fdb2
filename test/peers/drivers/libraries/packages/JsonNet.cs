using System.Runtime.Serialization;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;

static class JsonNet
{
    const string Store = """
        { "books": [ { "title": "Tides", "price": 8.95, "tags": ["sea", "moon"], "printed": "2011-05-01T10:00:00Z" },
                     { "title": "Caf\u00e9", "price": 12, "isbn": 123456789012345678901234567890, /* rare */ "used": true },
                     { "title": null, "price": 1e2, "printed": "2020-01-02T03:04:05.678+02:00" } ] }
        """;

    public record Line(string Sku, int Count, decimal Price);

    public struct Size
    {
        public float Width,
            Height;
    }

    public class Order
    {
        [JsonProperty("id", Order = -2)]
        public Guid Key { get; set; }

        [JsonConverter(typeof(StringEnumConverter))]
        public DayOfWeek Day { get; set; }
        public DateTime Placed { get; set; }
        public DateTimeOffset? Sent { get; set; }
        public TimeSpan Window { get; set; }
        public Uri Link { get; set; }
        public Size Box;
        public byte[] Seal { get; set; }
        public IList<Line> Lines { get; set; }
        public Dictionary<string, object> Notes { get; set; }
        public HashSet<long> Codes { get; } = [];
        public int[,] Grid { get; set; }

        [JsonIgnore]
        public string State { get; private set; }

        [OnDeserialized]
        void Loaded(StreamingContext context) => State = "loaded";
    }

    public class Node
    {
        public Node Next;
        public object Payload;
    }

    public static void Run()
    {
        JObject store = JObject.Parse(Store);
        Show(() => store.ToString());
        Show(() =>
            store.SelectTokens("$.books[?(@.price < 20 && @.title =~ /^T/)].tags[*]").Select(token => token.Path)
        );
        Show(() =>
            Each(
                store["books"].Sum(book => (decimal)book["price"]),
                store.SelectToken("books[0].printed").Value<DateTime>(),
                store.SelectToken("..isbn").Type
            )
        );
        store.Merge(JObject.FromObject(new { books = new[] { new { title = "New" } }, open = true }));
        Show(() => Each(store.ToString(Formatting.None), JToken.DeepEquals(store, store.DeepClone())));
        var order = new Order
        {
            Key = new("0f8fad5b-d9cb-469f-a165-70867728950e"),
            Day = DayOfWeek.Friday,
            Placed = new(2024, 2, 29, 1, 2, 3, DateTimeKind.Utc),
            Sent = new(2024, 3, 1, 0, 0, 0, TimeSpan.FromHours(-5)),
            Window = TimeSpan.FromMinutes(90),
            Link = new("https://example.org/o?n=1"),
            Box = new() { Width = 1.1f },
            Seal = [1, 2, 250],
            Lines = [new("a\"b", 2, 1.50m)],
            Notes = new() { ["x"] = new[] { 1, 2 }, ["y"] = null },
            Codes = { long.MinValue },
            Grid = new[,]
            {
                { 1, 2 },
                { 3, 4 },
            },
        };
        string json = JsonConvert.SerializeObject(order, Formatting.Indented);
        Order copy = JsonConvert.DeserializeObject<Order>(json);
        var camel = new JsonSerializerSettings
        {
            ContractResolver = new CamelCasePropertyNamesContractResolver(),
            NullValueHandling = NullValueHandling.Ignore,
        };
        Show(() => Each(json, copy.State, copy.Lines, JsonConvert.SerializeObject(copy, camel)));
        var ring = new Node { Payload = new List<Line> { new("r", 1, 2) } };
        ring.Next = ring;
        var typed = new JsonSerializerSettings
        {
            PreserveReferencesHandling = PreserveReferencesHandling.Objects,
            TypeNameHandling = TypeNameHandling.Auto,
        };
        Show(() => JsonConvert.SerializeObject(ring, typed));
        Show(() => JsonConvert.DeserializeObject<Node>(JsonConvert.SerializeObject(ring, typed), typed).Next.Payload);
        Show(() => JsonConvert.SerializeObject(ring));
        Show(() => JsonConvert.DeserializeObject<Order>("{ \"Day\": \"Someday\" }"));
        Show(() => JsonConvert.DeserializeObject<int[]>("[1, 2.5]"));
        Show(() => JToken.Parse("{ \"a\": [1, }"));
    }
}

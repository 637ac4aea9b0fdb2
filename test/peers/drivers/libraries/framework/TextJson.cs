using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

static partial class TextJson
{
    [JsonDerivedType(typeof(Gift), "gift")]
    public record Line(string Sku, decimal Price);

    public record Gift(string Sku, string To) : Line(Sku, 0);

    public class Order
    {
        [JsonPropertyName("id")]
        public Guid Key { get; set; } = new("0f8fad5b-d9cb-469f-a165-70867728950e");
        public DateTimeOffset Placed { get; set; } = new(2024, 2, 29, 13, 14, 15, TimeSpan.FromHours(2));
        public DateTime? Sent { get; set; }
        public TimeSpan Window { get; set; } = TimeSpan.FromMinutes(90);

        [JsonConverter(typeof(JsonStringEnumConverter<DayOfWeek>))]
        public DayOfWeek Day { get; set; } = DayOfWeek.Friday;
        public List<Line> Lines { get; set; } = [new("a<é>", 1.50m), new Gift("b", "Zoë 😀")];
        public Dictionary<int, double> Weights { get; set; } = new() { [1] = 0.1, [2] = 1e21 };
        public byte[] Seal { get; set; } = [1, 2, 250];

        [JsonIgnore]
        public string Secret { get; set; } = "hidden";
    }

    [JsonSerializable(typeof(Order))]
    partial class Generated : JsonSerializerContext;

    public static void Run()
    {
        string json = JsonSerializer.Serialize(new Order());
        var options = new JsonSerializerOptions(JsonSerializerDefaults.Web) { WriteIndented = true };
        Show(() => json);
        Show(() => JsonSerializer.Serialize(JsonSerializer.Deserialize<Order>(json, options), options));
        Show(() =>
            JsonSerializer.Serialize(JsonSerializer.Deserialize(json, Generated.Default.Order), Generated.Default.Order)
        );
        Show(() =>
            JsonSerializer.Serialize(new { Name = "anonymous", Items = new object[] { 1, 2.5f, null, 'c', true } })
        );
        using JsonDocument document = JsonDocument.Parse(json);
        Show(() => document.RootElement.EnumerateObject().Select(member => $"{member.Name}:{member.Value.ValueKind}"));
        Show(() =>
            Each(
                document.RootElement.GetProperty("Placed").GetDateTimeOffset(),
                document.RootElement.GetProperty("Lines")[1].GetProperty("To").GetString()
            )
        );
        JsonNode node = JsonNode.Parse(json);
        node["Lines"][0]["Price"] = 7;
        Show(() => Each(node["Lines"].ToJsonString(), node["Weights"]["2"].GetValue<double>()));
        Show(() => JsonSerializer.Deserialize<Order>("{\"Weights\": {\"1\": \"x\"}}"));
        Show(() => JsonDocument.Parse("[1,\n 2,]"));
    }
}

// Goes through much of Newtonsoft.Json: serialising, converters, LINQ to JSON, paths, XML, async and errors.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;

var settings = new JsonSerializerSettings
{
    ContractResolver = new CamelCasePropertyNamesContractResolver(),
    Converters = { new StringEnumConverter() },
    PreserveReferencesHandling = PreserveReferencesHandling.Objects,
};
var order = new Order("tea \u00e9\n", 3.50m, DayOfWeek.Friday, new DateTime(2020, 2, 29), new() { ["a"] = new[] { 1, 2 } });
string json = JsonConvert.SerializeObject(order, settings);
Console.WriteLine(json);
Console.WriteLine(JsonConvert.DeserializeObject<Order>(json, settings).Parts["a"].Sum());

var tree = await JObject.LoadAsync(new JsonTextReader(new StringReader("{ shop: { items: [{ n: 1e3 }, { n: 0x10 }] } }")));
Console.WriteLine(string.Join(",", tree.SelectTokens("$..items[?(@.n > 20)].n")));
Console.WriteLine(JsonConvert.DeserializeXNode(tree.ToString()));
dynamic loose = tree;
Console.WriteLine(loose.shop.items[1].n + 1);
try { JsonConvert.DeserializeObject<int[]>("[1, {]"); }
catch (JsonException error) { Console.WriteLine(error.Message); }

record Order(string Name, decimal Price, DayOfWeek Day, DateTime At, Dictionary<string, int[]> Parts);

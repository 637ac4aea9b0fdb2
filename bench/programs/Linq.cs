// Queries over a list of objects and over ranges: filters, projections, groups, orders and aggregates.
using System;
using System.Collections.Generic;
using System.Linq;

record Order(int Id, string Customer, int Quantity, double Price, bool IsPaid);

static class Program
{
    const int Rounds = 133;

    static void Main()
    {
        var random = new Random(1);
        List<Order> orders = Enumerable.Range(0, 5000)
            .Select(i => new Order(i, "customer" + random.Next(200), random.Next(1, 20), random.Next(100, 9999) / 4.0, i % 3 != 0))
            .ToList();
        long total = 0;
        for (int round = 0; round < Rounds; round++)
        {
            total += orders.Where(o => o.IsPaid && o.Quantity > round % 10).Sum(o => o.Quantity);
            var best = orders.GroupBy(o => o.Customer)
                .Select(g => new { Name = g.Key, Spent = g.Sum(o => o.Quantity * o.Price) })
                .OrderByDescending(c => c.Spent).Take(5).ToArray();
            total += (long)best[0].Spent + best[4].Name.Length;
            total += Enumerable.Range(1, 10000).Where(n => n % 3 == 0).Select(n => (long)n * n).Sum();
            total += orders.Select(o => o.Quantity * 7 % 50).Distinct().Count();
            total += orders.Take(1000).OrderBy(o => o.Price).ThenBy(o => o.Id).Select(o => o.Id).ToList()[10];
            total += orders.Zip(orders.Skip(1), (a, b) => a.Quantity - b.Quantity).Aggregate(0, (sum, d) => sum + Math.Abs(d));
            total += orders.Take(500).SelectMany(o => Enumerable.Repeat(o.Id, o.Quantity)).Count(id => id % 2 == 0);
            total += orders.ToDictionary(o => o.Id).Count + (orders.Any(o => o.Price < 0) ? 1 : 0);
        }
        Console.WriteLine(total);
    }
}

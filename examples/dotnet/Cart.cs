using System;
using System.Collections.Generic;

namespace Shop;

public readonly record struct Item(string Name, int Cents);

public class Cart
{
    private readonly List<Item> items = new();

    public int Count => items.Count;

    public void Add(string name, int cents)
    {
        if (cents < 0) throw new ArgumentOutOfRangeException(nameof(cents));
        items.Add(new Item(name, cents));
    }

    public int Total()
    {
        int total = 0;
        foreach (Item item in items) total += item.Cents;
        return total;
    }

    [Obsolete("Use Total.")]
    public object Sum() => Total();

    public static void Main()
    {
        var cart = new Cart();
        cart.Add("Tea", 350);
        cart.Add("Bread", 275);
        Console.WriteLine($"{cart.Count} items cost {cart.Total()} cents");
    }
}

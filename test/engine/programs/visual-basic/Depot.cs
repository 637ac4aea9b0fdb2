using System;
using System.Collections.Generic;

namespace Depot;

/// <summary>A second assembly, which the program derives from and calls back through.</summary>
public abstract class Shelf<T>
{
    readonly List<T> _items = [];

    protected Shelf() => Made++;

    public static int Made { get; private set; }

    public event Action<T> Added;

    public int Capacity { get; set; } = 4;

    protected abstract bool Accepts(T item);

    public void Add(T item)
    {
        _items.Add(Accepts(item) ? item : throw new ArgumentException("Refused.", nameof(item)));
        Added?.Invoke(item);
    }

    public string Describe(string separator = "+") => $"{GetType().Name}: {string.Join(separator, _items)}";
}

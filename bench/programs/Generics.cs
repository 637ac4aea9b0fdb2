// Generic code over structs: a binary heap with constrained calls, and chains of iterators.
using System;
using System.Collections.Generic;

struct Job : IComparable<Job>
{
    public long Due;
    public string Name;
    public int CompareTo(Job other) => Due.CompareTo(other.Due);
}

class Heap<T> where T : IComparable<T>
{
    readonly T[] items = new T[4096];
    public int Count { get; private set; }

    public void Push(T item)
    {
        int at = Count++;
        for (; at > 0 && item.CompareTo(items[(at - 1) / 2]) < 0; at = (at - 1) / 2) items[at] = items[(at - 1) / 2];
        items[at] = item;
    }

    public T Pop()
    {
        T top = items[0], last = items[--Count];
        int at = 0;
        for (int child = 1; child < Count; at = child, child = 2 * child + 1)
        {
            if (child + 1 < Count && items[child + 1].CompareTo(items[child]) < 0) child++;
            if (last.CompareTo(items[child]) <= 0) break;
            items[at] = items[child];
        }
        items[at] = last;
        return top;
    }
}

static class Generics
{
    const int Rounds = 12;

    static IEnumerable<int> Upto(int limit) { for (int i = 0; i < limit; i++) yield return i; }
    static IEnumerable<T> Keep<T>(this IEnumerable<T> items, Func<T, bool> test) { foreach (T item in items) if (test(item)) yield return item; }
    static IEnumerable<R> Map<T, R>(this IEnumerable<T> items, Func<T, R> change) { foreach (T item in items) yield return change(item); }

    static void Main()
    {
        var heap = new Heap<Job>();
        long checksum = 0;
        foreach (var job in Upto(Rounds * 75000).Keep(i => i % 3 != 0).Map(i => new Job { Due = i + i * 7919L % 10007, Name = "job" }))
        {
            heap.Push(job);
            if (heap.Count > 4000) checksum += heap.Pop().Due;
        }
        foreach (int value in Upto(Rounds * 250000).Map(i => i ^ i >> 3).Keep(i => (i & 1) == 0)) checksum += value;
        Console.WriteLine(checksum);
    }
}

// The library's sorts and searches, with natural orders, comparisons and comparers, and a merge sort over IComparable.
using System;
using System.Collections.Generic;

sealed class Person : IComparable<Person>
{
    public string Name;
    public int Age, Id;
    public int CompareTo(Person other) => Age != other.Age ? Age.CompareTo(other.Age) : Id.CompareTo(other.Id);
}

sealed class ByName : IComparer<Person>
{
    public int Compare(Person a, Person b) => string.CompareOrdinal(a.Name, b.Name);
}

static class Program
{
    const int Rounds = 74;

    static void MergeSort<T>(T[] items, T[] spare, int start, int end) where T : IComparable<T>
    {
        if (end - start < 2) return;
        int middle = (start + end) / 2, left = start, right = middle;
        MergeSort(items, spare, start, middle);
        MergeSort(items, spare, middle, end);
        for (int i = start; i < end; i++)
            spare[i] = right == end || (left < middle && items[left].CompareTo(items[right]) <= 0) ? items[left++] : items[right++];
        Array.Copy(spare, start, items, start, end - start);
    }

    static void Main()
    {
        var random = new Random(2);
        long total = 0;
        for (int round = 0; round < Rounds; round++)
        {
            var numbers = new int[10000];
            for (int i = 0; i < numbers.Length; i++) numbers[i] = random.Next(1000000);
            var people = new List<Person>();
            for (int i = 0; i < 3000; i++) people.Add(new Person { Name = "p" + numbers[i], Age = random.Next(90), Id = i });
            MergeSort((int[])numbers.Clone(), new int[numbers.Length], 0, numbers.Length);
            Array.Sort(numbers);
            people.Sort();
            total += people[100].Id + Array.BinarySearch(numbers, 500000);
            people.Sort(new ByName());
            total += people[100].Name.Length;
            people.Sort((a, b) => b.Id - a.Id);
            total += people[100].Age;
        }
        Console.WriteLine(total);
    }
}

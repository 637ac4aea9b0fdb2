// Many small objects: binary trees, persistent lists and closures.
using System;

sealed class Tree
{
    readonly Tree left, right;
    Tree(Tree left, Tree right) { this.left = left; this.right = right; }
    public static Tree Build(int depth) => depth == 0 ? new Tree(null, null) : new Tree(Build(depth - 1), Build(depth - 1));
    public int Count() => left == null ? 1 : 1 + left.Count() + right.Count();
}

sealed class Link
{
    public readonly int Head;
    public readonly Link Tail;
    public Link(int head, Link tail) { Head = head; Tail = tail; }

    public Link Reversed(Func<int, int> change)
    {
        Link result = null;
        for (var link = this; link != null; link = link.Tail) result = new Link(change(link.Head), result);
        return result;
    }
}

static class Allocation
{
    const int Rounds = 42;

    static void Main()
    {
        int checksum = 0;
        var kept = Tree.Build(16);
        for (int depth = 4; depth <= 12; depth += 4)
            for (int i = 0; i < Rounds << (16 - depth); i++) checksum += Tree.Build(depth).Count();
        Link list = null;
        for (int i = 0; i < 20; i++) list = new Link(i, list);
        for (int i = 0; i < Rounds * 15000; i++)
        {
            int step = i & 7;
            list = list.Reversed(value => (value + step) & 1023);
            checksum += list.Head;
        }
        Console.WriteLine(checksum + kept.Count());
    }
}

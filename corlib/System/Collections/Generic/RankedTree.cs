namespace System.Collections.Generic;

/// <summary>A weight-balanced tree of pairs. The weights also find a pair by its rank.</summary>
internal sealed class RankedTree<TKey, TValue>(IComparer<TKey> comparer)
{
    public sealed class Node(TKey key, TValue value)
    {
        public readonly TKey Key = key;
        public TValue Value = value;

        public Node Left,
            Right;

        public int Size = 1;
    }

    private Node _root;

    public IComparer<TKey> Comparer { get; } = comparer ?? Comparer<TKey>.Default;

    /// <summary>In .NET even a change that finds nothing to do ends an enumeration, so the owners count those too.</summary>
    public int Version { get; set; }

    public int Count => SizeOf(_root);

    private static int SizeOf(Node node) => node?.Size ?? 0;

    /// <summary>The key's rank, or the complement of the rank that it would have.</summary>
    public int Search(TKey key, out Node node)
    {
        int rank = 0;
        for (node = _root; node is not null; )
        {
            int order = Comparer.Compare(key, node.Key);
            if (order == 0)
                return rank + SizeOf(node.Left);
            if (order > 0)
                rank += SizeOf(node.Left) + 1;
            node = order > 0 ? node.Right : node.Left;
        }
        return ~rank;
    }

    public Node At(int rank)
    {
        Node node = _root;
        for (int left; rank != (left = SizeOf(node.Left)); )
            (node, rank) = rank < left ? (node.Left, rank) : (node.Right, rank - left - 1);
        return node;
    }

    public void Insert(int rank, TKey key, TValue value)
    {
        _root = Insert(_root, rank, new Node(key, value));
        Version++;
    }

    public void RemoveAt(int rank)
    {
        _root = Remove(_root, rank);
        Version++;
    }

    private static Node Insert(Node node, int rank, Node added)
    {
        if (node is null)
            return added;
        int left = SizeOf(node.Left);
        return rank <= left
            ? Balance(Insert(node.Left, rank, added), node, node.Right)
            : Balance(node.Left, node, Insert(node.Right, rank - left - 1, added));
    }

    private static Node Remove(Node node, int rank)
    {
        int left = SizeOf(node.Left);
        if (rank < left)
            return Balance(Remove(node.Left, rank), node, node.Right);
        if (rank > left)
            return Balance(node.Left, node, Remove(node.Right, rank - left - 1));
        if (node.Right is null)
            return node.Left;
        Node next = node.Right;
        while (next.Left is not null)
            next = next.Left;
        return Balance(node.Left, next, Remove(node.Right, 0));
    }

    private static Node Join(Node left, Node node, Node right)
    {
        (node.Left, node.Right, node.Size) = (left, right, SizeOf(left) + 1 + SizeOf(right));
        return node;
    }

    private static bool Outweighs(Node heavy, Node light, int ratio) =>
        SizeOf(heavy) + 1 > ratio * (SizeOf(light) + 1L);

    private static Node Balance(Node left, Node node, Node right)
    {
        if (Outweighs(right, left, 3))
        {
            var (inner, outer) = (right.Left, right.Right);
            return Outweighs(inner, outer, 1)
                ? Join(Join(left, node, inner.Left), inner, Join(inner.Right, right, outer))
                : Join(Join(left, node, inner), right, outer);
        }
        if (Outweighs(left, right, 3))
        {
            var (inner, outer) = (left.Right, left.Left);
            return Outweighs(inner, outer, 1)
                ? Join(Join(outer, left, inner.Left), inner, Join(inner.Right, node, right))
                : Join(outer, left, Join(inner, node, right));
        }
        return Join(left, node, right);
    }
}

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> Reverse<TSource>(this TSource[] source) => source.AsEnumerable().Reverse();

    public static IEnumerable<TSource> Reverse<TSource>(this IEnumerable<TSource> source) =>
        Over(source, new ReverseIterator<TSource>(Given(source)));

    private sealed class ReverseIterator<T>(IEnumerable<T> source) : Cursor<T>
    {
        private T[] _items;
        private int _left = -1;

        protected override Cursor<T> Again() => new ReverseIterator<T>(source);

        public override int KnownCount => Enumerable.KnownCount(source);

        public override int CountItems() => source.Count();

        public override bool Has(T value) => source.Contains(value);

        public override bool TryAt(int index, out T found) =>
            index == 0 ? Enumerable.TryLast(source, null, out found) : base.TryAt(index, out found);

        public override bool TryLast(out T found) => Enumerable.TryAt(source, 0, out found);

        public override bool MoveNext()
        {
            if (_left < 0)
                _left = (_items = source.ToArray()).Length;
            if (_left == 0)
                return false;
            Item = _items[--_left];
            return true;
        }

        public override void Dispose() => (_items, _left) = (null, 0);
    }
}

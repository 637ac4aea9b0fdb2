// expand: Name=ArraySelectIterator SELECTS
// expand: Name=ListSelectIterator SELECTS
// expand: Name=IListSelectIterator SELECTS
// expand: Name=IEnumerableSelectIterator SELECTS
// expand: Name=IteratorSelectIterator SELECTS
// expand: Name=RangeSelectIterator SELECTS
// expand: Name=IListSkipTakeSelectIterator SELECTS
// expand: Name=ArrayWhereSelectIterator SELECTS
// expand: Name=ListWhereSelectIterator SELECTS
// expand: Name=IEnumerableWhereSelectIterator SELECTS
// expand: Name=ArrayWhereIterator Selection=ArrayWhereSelectIterator FILTERS
// expand: Name=ListWhereIterator Selection=ListWhereSelectIterator FILTERS
// expand: Name=IEnumerableWhereIterator Selection=IEnumerableWhereSelectIterator FILTERS
// expand: Name=IListSkipTakeIterator
// expand: Name=IEnumerableSkipTakeIterator
// expand: Name=SkipTakeOrderedIterator
namespace System.Linq;

// A program that prints a query sees the name of its class, which on .NET depends on the kind of source.
public static partial class Enumerable
{
#if SELECTS
    internal sealed class Name<TSource, TResult>(IEnumerable<TSource> source, Func<TSource, TResult> selector)
        : SelectQuery<TSource, TResult>(source, selector);
#elif FILTERS
    internal sealed class Name<TSource>(IEnumerable<TSource> source, Func<TSource, bool> predicate)
        : WhereQuery<TSource>(source, predicate)
    {
        public override IEnumerable<TResult> Selecting<TResult>(Func<TSource, TResult> selector) =>
            new Selection<TSource, TResult>(this, selector);
    }
#else
    internal sealed class Name<TSource>(IEnumerable<TSource> source, int skipped, int taken)
        : PartQuery<TSource>(source, skipped, taken);
#endif
}

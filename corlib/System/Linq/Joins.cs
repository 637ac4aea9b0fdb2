// expand: Joined=Join Name=JoinIterator_126 KeepsUnmatched=false Match=TInner Leading=outer
// expand: Joined=LeftJoin Name=LeftJoinIterator_138 KeepsUnmatched=true Match=TInner Leading=outer
// expand: Joined=RightJoin Name=RightJoinIterator_248 Match=TInner Leading=inner RIGHT
// expand: Joined=GroupJoin Name=GroupJoinIterator_113 Match=IEnumerable<TInner> Leading=outer GROUPS
namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TResult> Joined<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer,
        IEnumerable<TInner> inner,
        Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector,
        Func<TOuter, Match, TResult> resultSelector
    ) => outer.Joined(inner, outerKeySelector, innerKeySelector, resultSelector, null);

    public static IEnumerable<TResult> Joined<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer,
        IEnumerable<TInner> inner,
        Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector,
        Func<TOuter, Match, TResult> resultSelector,
        IEqualityComparer<TKey> comparer
    )
    {
        Given(outer, inner);
        Given(outerKeySelector, innerKeySelector);
        Given(resultSelector);
        return Over(
            Leading,
            new Name<TOuter, TInner, TKey, TResult>(
#if RIGHT
                Pairs(
                    inner,
                    outer,
                    innerKeySelector,
                    outerKeySelector,
                    (right, left) => resultSelector(left, right),
                    comparer,
                    true
                )
#elif GROUPS
                Matched(outer, inner, outerKeySelector, innerKeySelector, resultSelector, comparer)
#else
                Pairs(outer, inner, outerKeySelector, innerKeySelector, resultSelector, comparer, KeepsUnmatched)
#endif
            )
        );
    }
}

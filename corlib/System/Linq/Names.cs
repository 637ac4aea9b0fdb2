// expand: Name=DistinctIterator<T> Item=T Facade=QueryFacade
// expand: Name=UnionIterator2<T> Item=T Facade=QueryFacade
// expand: Name=UnionIteratorN<T> Item=T Facade=QueryFacade
// expand: Name=OfTypeIterator<T> Item=T Facade=QueryFacade
// expand: Name=ShuffleTakeIterator<T> Item=T Facade=QueryFacade
// expand: Name=SelectManySingleSelectorIterator<T,TResult> Item=TResult Facade=QueryFacade
// expand: Name=GroupByIterator<T,TKey> Item=IGrouping<TKey,T> Facade=QueryFacade
// expand: Name=GroupByIterator<T,TKey,TElement> Item=IGrouping<TKey,TElement> Facade=QueryFacade
// expand: Name=GroupByResultIterator<T,TKey,TResult> Item=TResult Facade=QueryFacade
// expand: Name=GroupByResultIterator<T,TKey,TElement,TResult> Item=TResult Facade=QueryFacade
// expand: Name=AggregateByIterator_50<T,TKey,TTotal> Item=KeyValuePair<TKey,TTotal>
// expand: Name=AggregateByIterator_51<T,TKey,TTotal> Item=KeyValuePair<TKey,TTotal>
// expand: Name=ArrayChunkIterator_39<T> Item=T[]
// expand: Name=CastIterator_36<T> Item=T
// expand: Name=CountByIterator_53<T,TKey> Item=KeyValuePair<TKey,int>
// expand: Name=DistinctByIterator_67<T,TKey> Item=T
// expand: Name=EnumerableChunkIterator_40<T> Item=T[]
// expand: Name=ExceptByIterator_89<T,TKey> Item=T
// expand: Name=ExceptIterator_88<T> Item=T
// expand: Name=GroupJoinIterator_113<T,TInner,TKey,TResult> Item=TResult
// expand: Name=IndexIterator_115<T> Item=(int,T)
// expand: Name=IntersectByIterator_122<T,TKey> Item=T
// expand: Name=IntersectIterator_121<T> Item=T
// expand: Name=JoinIterator_126<T,TInner,TKey,TResult> Item=TResult
// expand: Name=LeftJoinIterator_138<T,TInner,TKey,TResult> Item=TResult
// expand: Name=RightJoinIterator_248<T,TInner,TKey,TResult> Item=TResult
// expand: Name=SelectIterator_251<T,TResult> Item=TResult
// expand: Name=SelectManyIterator_262<T,TResult> Item=TResult
// expand: Name=SelectManyIterator_264<T,TInner,TResult> Item=TResult
// expand: Name=SelectManyIterator_266<T,TInner,TResult> Item=TResult
// expand: Name=SkipWhileIterator_281<T> Item=T
// expand: Name=SkipWhileIterator_283<T> Item=T
// expand: Name=TakeRangeFromEndIterator_316<T> Item=T
// expand: Name=TakeWhileIterator_318<T> Item=T
// expand: Name=TakeWhileIterator_320<T> Item=T
// expand: Name=UnionByIterator_344<T,TKey> Item=T
// expand: Name=WhereIterator_350<T> Item=T
// expand: Name=ZipIterator_361<T,TSecond> Item=(T,TSecond)
// expand: Name=ZipIterator_362<T,TSecond,TResult> Item=TResult
// expand: Name=ZipIterator_363<T,TSecond,TThird> Item=(T,TSecond,TThird)
// expand: Name=InfiniteSequence_Iterator_116_0<T> Item=T
// expand: Name=Sequence_IncrementingIterator_268_1<T> Item=T
// expand: Name=Sequence_DecrementingIterator_268_2<T> Item=T
namespace System.Linq;

// A program that prints a query sees the name of its class, so each operator's result has .NET's. C# cannot spell those
// that a compiler made: the engine shows `WhereIterator_350` as `<WhereIterator>d__350`, and likewise those
// of local functions.
public static partial class Enumerable
{
    private sealed class Name(IEnumerable<Item> items) : Facade<Item>(items);
}

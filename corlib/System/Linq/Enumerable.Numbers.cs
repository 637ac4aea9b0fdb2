// expand: Number=int Total=int Tally=long Mean=double Quotient=double
// expand: Number=long Total=long Tally=long Mean=double Quotient=double
// expand: Number=float Total=double Tally=double Mean=float Quotient=double
// expand: Number=double Total=double Tally=double Mean=double Quotient=double
// expand: Number=decimal Total=decimal Tally=decimal Mean=decimal Quotient=decimal

namespace System.Linq;

public static partial class Enumerable
{
    private static IEnumerable<Number> Present(IEnumerable<Number?> source) =>
        source.Where(item => item.HasValue).Select(item => item.Value);

    private static Mean? MeanOf(IEnumerable<Number> source)
    {
        Tally sum = 0;
        long count = 0;
        foreach (Number item in new Walker<Number>(Given(source)))
            (sum, count) = (checked(sum + item), count + 1);
        return count == 0 ? null : (Mean)((Quotient)sum / count);
    }

    public static Number Sum(this IEnumerable<Number> source)
    {
        Total sum = 0;
        if (TryGetSpan(Given(source), out var items))
            foreach (Number item in items)
                sum = checked(sum + item);
        else
            foreach (Number item in source)
                sum = checked(sum + item);
        return (Number)sum;
    }

    public static Number? Sum(this IEnumerable<Number?> source) => Present(source).Sum();

    public static Mean Average(this IEnumerable<Number> source) => MeanOf(source) ?? throw NoElements();

    public static Mean? Average(this IEnumerable<Number?> source) => MeanOf(Present(source));

    public static Number Min(this IEnumerable<Number> source) => Extreme(source, -1);

    public static Number? Min(this IEnumerable<Number?> source) => Min<Number?>(source);

    public static Number Max(this IEnumerable<Number> source) => Extreme(source, 1);

    public static Number? Max(this IEnumerable<Number?> source) => Max<Number?>(source);

    public static Number Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, Number> selector) =>
        source.Select(selector).Sum();

    public static Number? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, Number?> selector) =>
        source.Select(selector).Sum();

    public static Mean Average<TSource>(this IEnumerable<TSource> source, Func<TSource, Number> selector) =>
        source.Select(selector).Average();

    public static Mean? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, Number?> selector) =>
        source.Select(selector).Average();

    public static Number Min<TSource>(this IEnumerable<TSource> source, Func<TSource, Number> selector) =>
        source.Select(selector).Min();

    public static Number? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, Number?> selector) =>
        source.Select(selector).Min();

    public static Number Max<TSource>(this IEnumerable<TSource> source, Func<TSource, Number> selector) =>
        source.Select(selector).Max();

    public static Number? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, Number?> selector) =>
        source.Select(selector).Max();
}

using System.Linq.Expressions;

static class Expressions
{
    record Person(string Name, int Age, double? Score);

    public static void Run()
    {
        int bonus = 3;
        Expression<Func<Person, string>> label = p =>
            p.Age + bonus >= 18 ? p.Name.ToUpper() + (p.Score ?? 0) : new string('-', p.Age % 4);
        Person[] people = [new("Ann", 31, 1.5), new("Bo", 7, null), new("Cy", 15, null)];
        Show(() => Each(label, people.Select(label.Compile())));
        ParameterExpression n = Expression.Parameter(typeof(int), "n"),
            product = Expression.Variable(typeof(long), "product");
        LabelTarget done = Expression.Label(typeof(long));
        Expression step = Expression.MultiplyAssignChecked(
            product,
            Expression.Convert(Expression.PostDecrementAssign(n), typeof(long))
        );
        Expression loop = Expression.Loop(
            Expression.IfThenElse(
                Expression.GreaterThan(n, Expression.Constant(1)),
                step,
                Expression.Break(done, product)
            ),
            done
        );
        var factorial = Expression
            .Lambda<Func<int, long>>(
                Expression.Block([product], Expression.Assign(product, Expression.Constant(1L)), loop),
                n
            )
            .Compile();
        Show(() => factorial(20));
        Show(() => factorial(21));
        Expression<Func<int, int, int, int, List<int>>> wide = (a, b, c, d) =>
            new List<int> { a * b, new[] { c, d }.Max(x => -x) };
        Show(() => wide.Compile()(1, 2, 3, 4));
        Show(() =>
            people
                .AsQueryable()
                .Where(p => p.Age > 10)
                .OrderByDescending(p => p.Name)
                .Select(p => new { p.Name, Next = p.Age + 1 })
        );
        dynamic bag = new System.Dynamic.ExpandoObject();
        bag.Word = "late";
        Show(() => bag.Word.Substring(1) + bag.Word.Length * 1.5);
        Show(() => bag.Word.Nothing);
        Show(() => Expression.Add(Expression.Constant(1), Expression.Constant("a")));
    }
}

using System;
using System.Linq;
using System.Reflection;

/// <summary>For each `Type::Method` that is given, prints which overload an ambiguous `GetMethod` names.</summary>
static class Ambiguities
{
    static void Main(string[] args)
    {
        foreach (
            var owner in args.Select(name => name.Split("::"))
                .GroupBy(parts => parts[0], parts => parts[1])
        )
        {
            Type type = Type.GetType($"{owner.Key}, netstandard") ?? Type.GetType(owner.Key);
            foreach (string name in owner)
                try
                {
                    type?.GetMethod(name);
                }
                catch (AmbiguousMatchException e)
                {
                    Console.WriteLine(e.Message[(e.Message.IndexOf('\'') + 1)..^2]);
                }
        }
    }
}

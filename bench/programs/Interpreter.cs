// A tokeniser, a parser into records, an evaluator by pattern matching, and a stack machine.
using System;
using System.Collections.Generic;

abstract record Expression;
sealed record Number(double Value) : Expression;
sealed record Variable(char Name) : Expression;
sealed record Binary(char Operator, Expression Left, Expression Right) : Expression;
enum Op : byte { Push, Load, Add, Subtract, Multiply }
record struct Instruction(Op Op, double Operand);

sealed class Parser(string text)
{
    readonly IEnumerator<string> tokens = Tokens(text).GetEnumerator();

    static IEnumerable<string> Tokens(string text)
    {
        for (int start = 0, end; start < text.Length; start = end)
        {
            for (end = start + 1; end < text.Length && char.IsDigit(text[start]) && char.IsDigit(text[end]);) end++;
            if (!char.IsWhiteSpace(text[start])) yield return text.Substring(start, end - start);
        }
        yield return "";
    }

    public Expression Sum()
    {
        Expression left = Product();
        while (tokens.Current is "+" or "-") left = new Binary(tokens.Current[0], left, Product());
        return left;
    }

    Expression Product()
    {
        Expression left = Atom();
        while (tokens.MoveNext() && tokens.Current == "*") left = new Binary('*', left, Atom());
        return left;
    }

    Expression Atom()
    {
        tokens.MoveNext();
        string token = tokens.Current;
        return token == "(" ? Sum() : char.IsDigit(token[0]) ? new Number(int.Parse(token)) : new Variable(token[0]);
    }
}

static class Program
{
    const int Rounds = 85;

    static double Evaluate(Expression expression, double x) => expression switch
    {
        Number(var value) => value,
        Variable => x,
        Binary('+', var left, var right) => Evaluate(left, x) + Evaluate(right, x),
        Binary('-', var left, var right) => Evaluate(left, x) - Evaluate(right, x),
        Binary binary => Evaluate(binary.Left, x) * Evaluate(binary.Right, x),
        _ => throw new NotSupportedException(),
    };

    static void Compile(Expression expression, List<Instruction> code)
    {
        if (expression is Binary binary)
        {
            Compile(binary.Left, code);
            Compile(binary.Right, code);
            code.Add(new(binary.Operator switch { '+' => Op.Add, '-' => Op.Subtract, _ => Op.Multiply }, 0));
        }
        else code.Add(expression is Number number ? new(Op.Push, number.Value) : new(Op.Load, 0));
    }

    static double Run(List<Instruction> code, Stack<double> stack, double x)
    {
        foreach (Instruction instruction in code)
            switch (instruction.Op)
            {
                case Op.Push: stack.Push(instruction.Operand); break;
                case Op.Load: stack.Push(x); break;
                case Op.Add: stack.Push(stack.Pop() + stack.Pop()); break;
                case Op.Subtract: stack.Push(-stack.Pop() + stack.Pop()); break;
                case Op.Multiply: stack.Push(stack.Pop() * stack.Pop()); break;
            }
        return stack.Pop();
    }

    static void Main()
    {
        double total = 0;
        var stack = new Stack<double>();
        for (int round = 0; round < Rounds * 500; round++)
        {
            Expression tree = new Parser($"(x + {round % 100}) * (x - 3) * 2 + x * x * (17 - x) - (4 + x * (5 + x))").Sum();
            var code = new List<Instruction>();
            Compile(tree, code);
            for (int x = 0; x < 10; x++) total += Evaluate(tree, x * 0.5) + Run(code, stack, x * 0.25);
        }
        Console.WriteLine((long)total);
    }
}

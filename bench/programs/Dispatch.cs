// Interface and virtual calls with several receivers: shapes, and an expression tree.
using System;

interface IShape { int Area(); }
class Square : IShape { public int Side; public int Area() => Side * Side; }
class Oblong : IShape { public int Width, Height; public int Area() => Width * Height; }
class Triangle : IShape { public int Base, Height; public int Area() => Base * Height / 2; }

abstract class Expression { public abstract int Evaluate(int x); }
class Constant : Expression { public int Value; public override int Evaluate(int x) => Value; }
class Variable : Expression { public override int Evaluate(int x) => x; }
abstract class Binary : Expression { public Expression Left, Right; }
class Sum : Binary { public override int Evaluate(int x) => Left.Evaluate(x) + Right.Evaluate(x); }
class Product : Binary { public override int Evaluate(int x) => Left.Evaluate(x) * Right.Evaluate(x); }
class Choice : Binary { public override int Evaluate(int x) => (x & 1) == 0 ? Left.Evaluate(x + 1) : Right.Evaluate(x >> 1); }

static class Dispatch
{
    const int Rounds = 76;

    static Expression Build(int depth, int salt)
    {
        if (depth == 0) return salt % 3 == 0 ? new Variable() : (Expression)new Constant { Value = salt % 17 };
        Binary node = salt % 5 == 0 ? new Choice() : salt % 2 == 0 ? new Sum() : (Binary)new Product();
        node.Left = Build(depth - 1, salt * 3 + 1);
        node.Right = Build(depth - 1, salt * 2 + 7);
        return node;
    }

    static void Main()
    {
        var shapes = new IShape[1000];
        for (int i = 0; i < shapes.Length; i++)
            shapes[i] = i % 3 == 0 ? new Square { Side = i } : i % 3 == 1 ? new Oblong { Width = i, Height = 3 } : (IShape)new Triangle { Base = i, Height = 5 };
        int checksum = 0;
        for (int round = 0; round < Rounds * 1500; round++)
            foreach (var shape in shapes) checksum += shape.Area();
        var tree = Build(8, 1);
        for (int x = 0; x < Rounds * 3000; x++) checksum += tree.Evaluate(x);
        Console.WriteLine(checksum);
    }
}

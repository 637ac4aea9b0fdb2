// Rectangular and jagged arrays: the game of life, a matrix product, edit distance and a search of a maze.
using System;
using System.Collections.Generic;

static class Program
{
    const int Rounds = 74, Size = 100;
    static readonly (int, int)[] Steps = { (0, 1), (1, 0), (0, -1), (-1, 0) };

    static bool[,] Live(bool[,] cells)
    {
        int rows = cells.GetLength(0), columns = cells.GetLength(1);
        var next = new bool[rows, columns];
        for (int y = 0; y < rows; y++)
            for (int x = 0; x < columns; x++)
            {
                int count = 0;
                for (int dy = -1; dy <= 1; dy++)
                    for (int dx = -1; dx <= 1; dx++)
                        if ((dx != 0 || dy != 0) && cells[(y + dy + rows) % rows, (x + dx + columns) % columns]) count++;
                next[y, x] = count == 3 || (count == 2 && cells[y, x]);
            }
        return next;
    }

    static double Trace(double[][] a)
    {
        var product = new double[Size, Size];
        for (int i = 0; i < product.GetLength(0); i++)
            for (int j = 0; j < product.GetLength(1); j++)
                for (int k = 0; k < Size; k++) product[i, j] += a[i][k] * a[k][j];
        return product[3, 3] + product[7, 7];
    }

    static int Distance(string a, string b)
    {
        var cost = new int[a.Length + 1, b.Length + 1];
        for (int i = 0; i <= a.Length; i++)
            for (int j = 0; j <= b.Length; j++)
                cost[i, j] = i == 0 || j == 0 ? i + j
                    : Math.Min(Math.Min(cost[i - 1, j], cost[i, j - 1]) + 1, cost[i - 1, j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1));
        return cost[a.Length, b.Length];
    }

    static int Reachable(bool[,] walls)
    {
        var seen = new HashSet<(int, int)> { (0, 0) };
        var queue = new Queue<(int X, int Y)>(seen);
        while (queue.Count > 0)
        {
            var (x, y) = queue.Dequeue();
            foreach (var (dx, dy) in Steps)
                if (x + dx is >= 0 and < Size && y + dy is >= 0 and < Size && !walls[y + dy, x + dx] && seen.Add((x + dx, y + dy)))
                    queue.Enqueue((x + dx, y + dy));
        }
        return seen.Count;
    }

    static void Main()
    {
        var random = new Random(3);
        var cells = new bool[Size, Size];
        var matrix = new double[Size][];
        for (int y = 0; y < Size; y++)
        {
            matrix[y] = new double[Size];
            for (int x = 0; x < Size; x++) cells[y, x] = (matrix[y][x] = random.Next(4)) == 0;
        }
        long total = 0;
        for (int round = 0; round < Rounds; round++)
        {
            cells = Live(Live(cells));
            total += (long)Trace(matrix) + Reachable(cells) + Distance(new string('a', 300) + round, round + new string('b', 300));
        }
        Console.WriteLine(total);
    }
}

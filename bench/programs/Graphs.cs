// Shortest paths with a binary heap of structs and 64-bit distances, union-find, and powers modulo a prime.
using System;
using System.Collections.Generic;

struct Edge
{
    public int To;
    public long Cost;
}

static class Program
{
    const int Rounds = 249, Nodes = 5000;
    const long Prime = 1_000_000_007;
    static int[] parents;

    static int Root(int node) => parents[node] == node ? node : parents[node] = Root(parents[node]);

    static long Power(long value, long exponent)
    {
        long result = 1;
        for (value %= Prime; exponent > 0; exponent >>= 1, value = value * value % Prime)
            if (exponent % 2 == 1) result = result * value % Prime;
        return result;
    }

    static long[] Distances(List<Edge>[] edges, int start)
    {
        var best = new long[Nodes];
        Array.Fill(best, long.MaxValue);
        var heap = new List<(long Cost, int Node)> { (best[start] = 0, start) };
        while (heap.Count > 0)
        {
            var (cost, node) = heap[0];
            heap[0] = heap[heap.Count - 1];
            heap.RemoveAt(heap.Count - 1);
            for (int i = 0, child; (child = 2 * i + 1) < heap.Count; i = child)
            {
                if (child + 1 < heap.Count && heap[child + 1].Cost < heap[child].Cost) child++;
                if (heap[i].Cost <= heap[child].Cost) break;
                (heap[i], heap[child]) = (heap[child], heap[i]);
            }
            if (cost > best[node]) continue;
            foreach (Edge edge in edges[node])
            {
                if (cost + edge.Cost >= best[edge.To]) continue;
                heap.Add((best[edge.To] = cost + edge.Cost, edge.To));
                for (int i = heap.Count - 1; i > 0 && heap[i].Cost < heap[(i - 1) / 2].Cost; i = (i - 1) / 2)
                    (heap[i], heap[(i - 1) / 2]) = (heap[(i - 1) / 2], heap[i]);
            }
        }
        return best;
    }

    static void Main()
    {
        var random = new Random(5);
        var edges = new List<Edge>[Nodes];
        for (int i = 0; i < Nodes; i++)
        {
            edges[i] = new List<Edge>();
            for (int j = 0; j < 6; j++) edges[i].Add(new Edge { To = random.Next(Nodes), Cost = random.Next(1, 1000000) });
        }
        long total = 0;
        for (int round = 0; round < Rounds; round++)
        {
            foreach (long distance in Distances(edges, round)) total = (total + Power(distance, 1000 + round)) % Prime;
            parents = new int[Nodes];
            for (int i = 0; i < Nodes; i++) parents[i] = i;
            for (int i = 0; i < Nodes; i++) parents[Root(i)] = Root(edges[i][round % 6].To);
            total += Root(0);
        }
        Console.WriteLine(total);
    }
}

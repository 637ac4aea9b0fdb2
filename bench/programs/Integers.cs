// Integer loops over arrays: a sieve, a sort, a matrix product and an edit distance.
using System;

static class Integers
{
    const int Rounds = 11;

    static int seed = 1;

    static int Next() => (seed = seed * 1103515245 + 12345) >> 8 & 0xffff;

    static int CountPrimes(int limit)
    {
        var composite = new bool[limit];
        int count = 0;
        for (int i = 2; i < limit; i++)
        {
            if (composite[i]) continue;
            count++;
            for (int j = 2 * i; j < limit; j += i) composite[j] = true;
        }
        return count;
    }

    static void Sort(int[] items, int low, int high)
    {
        if (low >= high) return;
        int pivot = items[(low + high) / 2], i = low, j = high;
        while (i <= j)
        {
            while (items[i] < pivot) i++;
            while (items[j] > pivot) j--;
            if (i > j) break;
            int kept = items[i]; items[i++] = items[j]; items[j--] = kept;
        }
        Sort(items, low, j);
        Sort(items, i, high);
    }

    static int SquareTrace(int size)
    {
        var matrix = new int[size][];
        for (int i = 0; i < size; i++) matrix[i] = Random(size, 100);
        int sum = 0;
        for (int i = 0; i < size; i++)
            for (int j = 0; j < size; j++)
            {
                int cell = 0;
                for (int k = 0; k < size; k++) cell += matrix[i][k] * matrix[k][j];
                sum ^= cell + i;
            }
        return sum;
    }

    static int Distance(int[] a, int[] b)
    {
        var row = new int[b.Length + 1];
        for (int j = 0; j <= b.Length; j++) row[j] = j;
        for (int i = 1; i <= a.Length; i++)
        {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.Length; j++)
            {
                int above = row[j];
                row[j] = Math.Min(Math.Min(above, row[j - 1]) + 1, diagonal + (a[i - 1] == b[j - 1] ? 0 : 1));
                diagonal = above;
            }
        }
        return row[b.Length];
    }

    static int[] Random(int length, int range)
    {
        var items = new int[length];
        for (int i = 0; i < length; i++) items[i] = Next() % range;
        return items;
    }

    static void Main()
    {
        int checksum = 0;
        for (int round = 0; round < Rounds; round++)
        {
            var items = Random(200000, 65536);
            Sort(items, 0, items.Length - 1);
            checksum = checksum * 31 + CountPrimes(2000000) + items[1000] + SquareTrace(160) + Distance(Random(1200, 4), Random(1200, 4));
        }
        Console.WriteLine(checksum);
    }
}

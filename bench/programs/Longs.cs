// 64-bit arithmetic: a generator, a hash, modular powers and Collatz chains.
using System;

static class Longs
{
    const int Rounds = 78;

    static ulong state;

    static ulong Next()
    {
        ulong z = state += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }

    static long Power(long value, long exponent, long modulus)
    {
        long result = 1;
        for (; exponent > 0; exponent >>= 1, value = value * value % modulus)
            if ((exponent & 1) != 0) result = result * value % modulus;
        return result;
    }

    static int ChainLength(long n)
    {
        int length = 0;
        for (; n != 1; length++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        return length;
    }

    static void Main()
    {
        var words = new ulong[4096];
        ulong hash = 0xcbf29ce484222325;
        for (int round = 0; round < Rounds * 200; round++)
        {
            for (int i = 0; i < words.Length; i++) words[i] = Next();
            foreach (ulong word in words) hash = (hash ^ (word << 13 | word >> 51)) * 0x100000001b3;
        }
        long checksum = (long)hash;
        for (int i = 2; i < Rounds * 5000; i++) checksum += Power(i, 1000000005, 1000000007) + ChainLength(i);
        Console.WriteLine(checksum);
    }
}

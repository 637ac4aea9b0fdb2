// Spans over strings, arrays and the stack: slicing, parsing, copying and reading bytes.
using System;
using System.Buffers.Binary;
using System.Text;

static class Program
{
    const int Rounds = 603;

    static int SumOfFields(ReadOnlySpan<char> line)
    {
        int sum = 0;
        while (!line.IsEmpty)
        {
            int end = line.IndexOf(';'), value = 0;
            foreach (char digit in line.Slice(0, end).Trim()) value = value * 10 + digit - '0';
            sum += value;
            line = line.Slice(end + 1);
        }
        return sum;
    }

    static bool IsPalindrome(int number)
    {
        Span<byte> digits = stackalloc byte[10];
        int count = 0;
        for (; number > 0; number /= 10) digits[count++] = (byte)(number % 10);
        for (int i = 0; i < count / 2; i++)
            if (digits[i] != digits[count - 1 - i]) return false;
        return true;
    }

    static uint Checksum(ReadOnlySpan<byte> bytes)
    {
        uint sum = 1;
        for (; bytes.Length >= 4; bytes = bytes.Slice(4)) sum = (sum << 5 | sum >> 27) ^ BinaryPrimitives.ReadUInt32LittleEndian(bytes);
        return sum;
    }

    static void Main()
    {
        var builder = new StringBuilder();
        for (int i = 0; i < 5000; i++) builder.Append(' ').Append(i * 7919 % 10007).Append(';');
        string text = builder.ToString();
        var buffer = new byte[40000];
        long total = 0;
        for (int round = 0; round < Rounds * 5; round++)
        {
            total += SumOfFields(text.AsSpan());
            Span<byte> bytes = buffer;
            for (int i = 0; i < 5000; i++)
            {
                if (IsPalindrome(i + round * 1000)) total++;
                BinaryPrimitives.WriteInt32BigEndian(bytes.Slice(i * 4), i * round);
            }
            for (int i = 0; i < 20000; i += 20) bytes.Slice(i, 20).CopyTo(bytes.Slice(20000 + i));
            bytes.Slice(100, 1000).Reverse();
            total += Checksum(bytes) + (bytes.Slice(2000, 900).SequenceEqual(bytes.Slice(22000, 900)) ? 1 : 0);
        }
        Console.WriteLine(total);
    }
}

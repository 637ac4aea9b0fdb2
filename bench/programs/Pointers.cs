// Unsafe code: a checksum and a blur through pinned arrays, and a histogram on the stack.
using System;

static unsafe class Pointers
{
    const int Rounds = 66;

    static uint Mix(byte[] data)
    {
        uint hash = 0;
        fixed (byte* start = data)
            for (uint* word = (uint*)start, end = word + data.Length / 4; word < end; word++) hash = (hash << 5 | hash >> 27) ^ *word * 0x9e3779b1;
        return hash;
    }

    static void Blur(byte* pixels, int length)
    {
        for (int i = 1; i < length - 1; i++) pixels[i] = (byte)((pixels[i - 1] + 2 * pixels[i] + pixels[i + 1] >> 2) + i);
    }

    static int Commonest(byte* pixels, int length)
    {
        int* counts = stackalloc int[256];
        for (int i = 0; i < length; i++) counts[pixels[i]]++;
        int best = 0;
        for (int i = 1; i < 256; i++) if (counts[i] > counts[best]) best = i;
        return best;
    }

    static void Main()
    {
        var image = new byte[1 << 16];
        uint checksum = 0;
        for (int round = 0; round < Rounds * 20; round++)
            fixed (byte* pixels = image)
            {
                Blur(pixels, image.Length);
                checksum += Mix(image) + (uint)Commonest(pixels, image.Length);
            }
        Console.WriteLine(checksum);
    }
}

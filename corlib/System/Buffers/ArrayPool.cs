namespace System.Buffers;

public abstract class ArrayPool<T>
{
    public static ArrayPool<T> Shared => field ??= Engine.Uncounted<BySize>();

    public static ArrayPool<T> Create() => new BySize();

    public static ArrayPool<T> Create(int maxArrayLength, int maxArraysPerBucket)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(maxArrayLength);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(maxArraysPerBucket);
        return new BySize { LargestPower = Math.Min(BySize.PowerFor(maxArrayLength), BySize.MostPower) };
    }

    public abstract T[] Rent(int minimumLength);
    public abstract void Return(T[] array, bool clearArray = false);

    /// <summary>Lengths are powers of two from 16, as in .NET. It keeps the last array of each length.</summary>
    private sealed class BySize : ArrayPool<T>
    {
        public const int MostPower = 30;
        public int LargestPower = MostPower;
        private readonly T[][] _spare = Scratch.Array<T[]>(MostPower + 1);

        public static int PowerFor(int length) => BitOperations.Log2((uint)(length - 1) | 15) + 1;

        public override T[] Rent(int minimumLength)
        {
            Check.NotBelowZero(minimumLength);
            int power = PowerFor(minimumLength);
            return minimumLength == 0 ? []
                : power > LargestPower ? new T[minimumLength]
                : Threading.Interlocked.Exchange(ref _spare[power], null) ?? new T[1 << power];
        }

        public override void Return(T[] array, bool clearArray = false)
        {
            Check.NotNull(array);
            int power = PowerFor(array.Length);
            if (power > LargestPower || array.Length == 0)
                return;
            if (array.Length != 1 << power)
                throw new ArgumentException(
                    "The buffer is not associated with this pool and may not be returned to it.",
                    nameof(array)
                );
            if (clearArray)
                Array.Clear(array);
            _spare[power] = array;
        }
    }
}

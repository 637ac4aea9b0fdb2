using System.Numerics;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Security.Cryptography;

/// <summary>What .NET leaves to the platform: hashes, time zones, marshalled layouts, handles and vector hardware.</summary>
static class Platform
{
    struct Header
    {
        public byte Kind;
        public bool IsOn;
        public long Length;
        public char Letter;
        public DayOfWeek Day;
    }

    [StructLayout(LayoutKind.Sequential, Pack = 2, CharSet = CharSet.Unicode)]
    struct Packed
    {
        public byte Tag;

        [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 7)]
        public string Name;

        [MarshalAs(UnmanagedType.I1)]
        public bool IsOn;

        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)]
        public int[] Values;
        public Header Inner;
        public string Text;
        public Action Callback;
        public decimal Amount;
        public Guid Id;
    }

    [StructLayout(LayoutKind.Explicit)]
    struct Union
    {
        [FieldOffset(0)]
        public int Whole;

        [FieldOffset(6)]
        public byte Part;
    }

    [StructLayout(LayoutKind.Sequential, Size = 20)]
    class Sized
    {
        public short First;
    }

    [StructLayout(LayoutKind.Sequential)]
    class Derived : Sized
    {
        public double Second;
    }

    unsafe struct Fixed
    {
        public byte First;
        public fixed short Rest[5];
    }

    struct Dated
    {
        public byte Before;
        public DateTime When;
        public byte After;
    }

    class Block() : Microsoft.Win32.SafeHandles.SafeHandleZeroOrMinusOneIsInvalid(true)
    {
        public void Open(nint value) => SetHandle(value);

        protected override bool ReleaseHandle()
        {
            Console.WriteLine($"released {handle}");
            return true;
        }
    }

    static byte[] BigEndian<T>(T value)
        where T : IBinaryInteger<T> =>
        After(new byte[value.GetByteCount()], bytes => value.WriteBigEndian(bytes));

    public static void Run()
    {
        Hashes();
        Zones();
        Layouts();
        Vectors();
    }

    static void Hashes()
    {
        foreach (byte[] data in new[] { [], Sample(5), Sample(300) })
        {
            Show(() =>
                Each(
                    MD5.HashData(data),
                    SHA1.HashData(data.AsSpan()),
                    SHA256.Create().ComputeHash(data),
                    SHA384.HashData(new MemoryStream(data)),
                    SHA512.HashData(data)
                )
            );
            Show(() =>
                Each(
                    HMACMD5.HashData(data, data),
                    new HMACSHA1(data).ComputeHash(data),
                    HMACSHA256.HashData(data, Sample(1)),
                    HMACSHA384.HashData(data, Sample(1)),
                    HMACSHA512.HashData(data, data)
                )
            );
            Show(() => Rfc2898DeriveBytes.Pbkdf2("secret", data, 3, HashAlgorithmName.SHA1, 45));
            Show(() =>
                After(IncrementalHash.CreateHMAC(HashAlgorithmName.SHA256, data), hash =>
                        hash.AppendData(data)
                    )
                    .GetHashAndReset()
            );
        }
        Show(() => After(SHA1.Create(), hash =>
            {
                hash.TransformBlock([1, 2], 0, 2, null, 0);
                hash.TransformFinalBlock([3], 0, 1);
            }).Hash);
        Show(() => MD5.HashData([], new byte[3]));
        Show(() => MD5.HashData((byte[])null));
        Show(() =>
            Each(
                RandomNumberGenerator.GetBytes(7).Length,
                RandomNumberGenerator.GetInt32(-4, -3),
                Guid.NewGuid().Version,
                Guid.NewGuid().Variant >> 2
            )
        );
        Show(() =>
            Enumerable
                .Range(0, 400)
                .Select(_ => RandomNumberGenerator.GetInt32(5))
                .Distinct()
                .Order()
        );
        Show(() => RandomNumberGenerator.GetInt32(3, 3));
    }

    static void Zones()
    {
        foreach (
            string id in new[]
            {
                "America/New_York",
                "Europe/Berlin",
                "Australia/Sydney",
                "Asia/Kathmandu",
            }
        )
        {
            var zone = TimeZoneInfo.FindSystemTimeZoneById(id);
            Show(() => Each(zone.Id, zone.BaseUtcOffset));
            foreach (
                string day in new[]
                {
                    "1999-07-01",
                    "2024-03-10",
                    "2024-03-31",
                    "2024-04-07",
                    "2024-10-06",
                    "2024-10-27",
                    "2024-11-03",
                }
            )
            foreach (double hours in new[] { 0.5, 1, 2, 2.5, 3, 6 })
            {
                DateTime time = DateTime.Parse(day).AddHours(hours),
                    utc = DateTime.SpecifyKind(time, DateTimeKind.Utc);
                Show(() =>
                    Each(
                        id,
                        time,
                        zone.GetUtcOffset(time),
                        zone.IsInvalidTime(time),
                        zone.IsAmbiguousTime(time),
                        zone.IsDaylightSavingTime(time)
                    )
                );
                Show(() =>
                    Each(
                        id,
                        TimeZoneInfo.ConvertTimeFromUtc(utc, zone),
                        TimeZoneInfo.ConvertTime(new DateTimeOffset(utc), zone),
                        zone.IsDaylightSavingTime(utc),
                        zone.IsAmbiguousTime(utc)
                    )
                );
                Show(() => $"{TimeZoneInfo.ConvertTimeToUtc(time, zone):o}");
            }
        }
        Show(() => TimeZoneInfo.FindSystemTimeZoneById("Middle/Earth"));
        Show(() => TimeZoneInfo.ConvertTimeFromUtc(DateTime.Now, TimeZoneInfo.Utc));
    }

    static void Layouts()
    {
        foreach (
            Type type in new[]
            {
                typeof(Header),
                typeof(Packed),
                typeof(Union),
                typeof(Sized),
                typeof(Derived),
                typeof(Fixed),
            }
        )
            Show(() =>
                Each(
                    Marshal.SizeOf(type),
                    type.GetFields()
                        .Select(field => Marshal.OffsetOf(field.DeclaringType, field.Name))
                )
            );
        foreach (
            Type type in new[]
            {
                typeof(bool),
                typeof(char),
                typeof(long),
                typeof(nint),
                typeof(int*),
                typeof(string),
                typeof(DayOfWeek),
                typeof(DateTime),
                typeof(int?),
                typeof(int[]),
            }
        )
            Show(() => Marshal.SizeOf(type));
        Show(() =>
            Each(Unsafe.SizeOf<Dated>(), Marshal.SizeOf<Dated>(), Unsafe.SizeOf<DateTimeOffset>())
        );
        Show(() => new object() is FileInfo);
        Show(() => Marshal.OffsetOf<Header>("Absent"));
        Show(() =>
            Each(
                Marshal.PtrToStringUni(Marshal.StringToHGlobalUni("hé")),
                Marshal.PtrToStringUTF8(Marshal.StringToCoTaskMemUTF8("héllo"), 3)
            )
        );
        var (block, isHeld) = (new Block(), false);
        block.Open(7);
        block.DangerousAddRef(ref isHeld);
        block.Dispose();
        Show(() => block.IsClosed);
        block.DangerousRelease();
        Show(() => After(block, _ => block.DangerousAddRef(ref isHeld)));
    }

    static void Vectors()
    {
        Vector128<float> a = Vector128.Create(1f, -4, 9, float.NaN),
            b = Vector128.Create(2f);
        Show(() =>
            Each(
                Vector128.Sqrt(Vector128.Abs(a)),
                -a / 2,
                Vector128.GreaterThanOrEqual(a, b).ExtractMostSignificantBits(),
                a == a,
                b != b,
                Vector128.EqualsAny(a, a)
            )
        );
        Show(() =>
            Each(
                Vector128.ConditionalSelect(Vector128.LessThan(a, b), a, b),
                Vector128.Shuffle(a, Vector128.Create(2, 2, 9, 0)),
                a.WithElement(3, 5)
            )
        );
        Show(() =>
            Each(
                Vector256<int>.Indices,
                Vector256.Abs(Vector256.Create(long.MinValue, -1, 2, 3)),
                Vector256
                    .Equals(Vector256<byte>.Indices, Vector256.Create((byte)31))
                    .ExtractMostSignificantBits()
            )
        );
        Show(() =>
            Each(
                BigEndian(258),
                BigEndian((short)-2),
                BigEndian(UInt128.One << 100),
                BigEndian(new BigInteger(70000))
            )
        );
    }
}

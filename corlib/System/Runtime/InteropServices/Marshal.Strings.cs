namespace System.Runtime.InteropServices;

// On Linux, "ANSI" is UTF-8.
public static unsafe partial class Marshal
{
    public static string PtrToStringUTF8(nint ptr)
    {
        int length = 0;
        while (ptr != 0 && ReadByte(ptr, length) != 0)
            length++;
        return ptr == 0 ? null : PtrToStringUTF8(ptr, length);
    }

    public static string PtrToStringUTF8(nint ptr, int byteLen) =>
        Encoding.UTF8.GetString(new ReadOnlySpan<byte>((void*)ptr, byteLen));

    public static string PtrToStringAnsi(nint ptr) => PtrToStringUTF8(ptr);

    public static string PtrToStringAnsi(nint ptr, int len) => PtrToStringUTF8(ptr, len);

    public static string PtrToStringUni(nint ptr) => ptr == 0 ? null : new((char*)ptr);

    public static string PtrToStringUni(nint ptr, int len) => new((char*)ptr, 0, len);

    private static nint CopyOf(ReadOnlySpan<byte> bytes)
    {
        nint ptr = AllocHGlobal(bytes.Length);
        bytes.CopyTo(new((void*)ptr, bytes.Length));
        return ptr;
    }

    public static nint StringToHGlobalAnsi(string s) => s is null ? 0 : CopyOf(Encoding.UTF8.GetBytes(s + "\0"));

    public static nint StringToHGlobalUni(string s) =>
        s is null ? 0 : CopyOf(MemoryMarshal.AsBytes((s + "\0").AsSpan()));

    public static nint StringToCoTaskMemUTF8(string s) => StringToHGlobalAnsi(s);

    public static nint StringToCoTaskMemUni(string s) => StringToHGlobalUni(s);
}

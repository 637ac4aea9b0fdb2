// expand: Put=Write
// expand: Put=WriteLine

namespace System;

public static partial class Console
{
    public static void Put(bool value) => Out.Put(value);

    public static void Put(char value) => Out.Put(value);

    public static void Put(int value) => Out.Put(value);

    public static void Put(uint value) => Out.Put(value);

    public static void Put(long value) => Out.Put(value);

    public static void Put(ulong value) => Out.Put(value);

    public static void Put(float value) => Out.Put(value);

    public static void Put(double value) => Out.Put(value);

    public static void Put(decimal value) => Out.Put(value);

    public static void Put(string value) => Out.Put(value);

    public static void Put(object value) => Out.Put(value);

    public static void Put(ReadOnlySpan<char> value) => Out.Put(value);

    public static void Put(char[] buffer) => Out.Put(buffer);

    public static void Put(char[] buffer, int index, int count) => Out.Put(buffer, index, count);

    public static void Put(string format, object arg0) => Out.Put(format, arg0);

    public static void Put(string format, object arg0, object arg1) => Out.Put(format, arg0, arg1);

    public static void Put(string format, object arg0, object arg1, object arg2) => Out.Put(format, arg0, arg1, arg2);

    public static void Put(string format, params object[] arg) => Out.Put(format, arg ?? [null, null]);

    public static void Put(string format, params ReadOnlySpan<object> arg) => Out.Put(format, arg);
}

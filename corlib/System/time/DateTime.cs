namespace System;

public readonly partial struct DateTime { public string ToString(IFormatProvider provider) => throw Engine.Lacks("DateTime"); public static DateTime Parse(string s, IFormatProvider provider) => throw Engine.Lacks("DateTime"); }

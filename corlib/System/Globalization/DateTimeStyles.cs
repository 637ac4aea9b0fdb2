namespace System.Globalization;

[Flags]
public enum DateTimeStyles
{
    None = 0,
}

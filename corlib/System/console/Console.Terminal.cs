namespace System;

public enum ConsoleColor
{
    Black,
    DarkBlue,
    DarkGreen,
    DarkCyan,
    DarkRed,
    DarkMagenta,
    DarkYellow,
    Gray,
    DarkGray,
    Blue,
    Green,
    Cyan,
    Red,
    Magenta,
    Yellow,
    White,
}

// As on Linux with the streams redirected: there is no terminal to colour, clear or move about in.
public static partial class Console
{
    private static ConsoleColor? s_foreground;
    private static ConsoleColor? s_background;

    public static ConsoleColor ForegroundColor
    {
        get => s_foreground ?? (ConsoleColor)(-1);
        set => s_foreground = value;
    }

    public static ConsoleColor BackgroundColor
    {
        get => s_background ?? (ConsoleColor)(-1);
        set => s_background = value;
    }

    public static string Title
    {
        get => throw new PlatformNotSupportedException();
        set => Check.NotNull(value);
    }

    public static bool CursorVisible
    {
        get => throw new PlatformNotSupportedException();
        set { }
    }

    public static int CursorLeft
    {
        get => 0;
        set => SetCursorPosition(value, 0);
    }

    public static int CursorTop
    {
        get => 0;
        set => SetCursorPosition(0, value);
    }

    public static int WindowWidth
    {
        get => 80;
        set => throw new PlatformNotSupportedException();
    }

    public static int WindowHeight
    {
        get => 24;
        set => throw new PlatformNotSupportedException();
    }

    public static int BufferWidth
    {
        get => WindowWidth;
        set => WindowWidth = value;
    }

    public static int BufferHeight
    {
        get => WindowHeight;
        set => WindowHeight = value;
    }

    public static bool KeyAvailable =>
        throw new InvalidOperationException(
            "Cannot see if a key has been pressed when either application does not have a console or when console input has been redirected from a file. Try Console.In.Peek."
        );

    public static void ResetColor() => s_foreground = s_background = null;

    public static void Clear() { }

    public static void Beep() { }

    public static void Beep(int frequency, int duration) => throw new PlatformNotSupportedException();

    public static void SetWindowSize(int width, int height) => throw new PlatformNotSupportedException();

    public static (int Left, int Top) GetCursorPosition() => default;

    public static void SetCursorPosition(int left, int top)
    {
        CheckCoordinate(left, nameof(left));
        CheckCoordinate(top, nameof(top));
    }

    private static void CheckCoordinate(int value, string name)
    {
        if ((uint)value >= short.MaxValue)
            throw new ArgumentOutOfRangeException(
                name,
                value,
                "The value must be greater than or equal to zero and less than the console's buffer size in that dimension."
            );
    }

    public static ConsoleKeyInfo ReadKey() => ReadKey(false);

    public static ConsoleKeyInfo ReadKey(bool intercept) =>
        throw new InvalidOperationException(
            "Cannot read keys when either application does not have a console or when console input has been redirected. Try Console.Read."
        );
}

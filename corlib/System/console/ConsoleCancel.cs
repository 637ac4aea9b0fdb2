namespace System;

public delegate void ConsoleCancelEventHandler(object sender, ConsoleCancelEventArgs e);

public sealed class ConsoleCancelEventArgs : EventArgs
{
    private ConsoleCancelEventArgs() { }

    public bool Cancel { get; set; }
}

public static partial class Console
{
    /// <summary>No key or signal reaches the guest.</summary>
    public static event ConsoleCancelEventHandler CancelKeyPress
    {
        add { }
        remove { }
    }
}

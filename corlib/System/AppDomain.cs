using System.Reflection;

namespace System;

public sealed class AppDomain
{
    private AppDomain() { }

    public static AppDomain CurrentDomain { get; } = new();
    public string BaseDirectory => AppContext.BaseDirectory;
    public string FriendlyName => Assembly.GetEntryAssembly().GetName().Name;
    public bool IsFullyTrusted => true;
    public bool IsHomogenous => true;

    public event UnhandledExceptionEventHandler UnhandledException
    {
        add => Ending.Watch(ref Ending.Unhandled, value);
        remove => Ending.Unhandled -= value;
    }

    public event EventHandler ProcessExit
    {
        add => Ending.Watch(ref Ending.Exiting, value);
        remove => Ending.Exiting -= value;
    }

    public object GetData(string name) => AppContext.GetData(name);

    public void SetData(string name, object data) => AppContext.SetData(name, data);

    /// <summary>The class library, the program, and those of the program's references that are found.</summary>
    public Assembly[] GetAssemblies()
    {
        Assembly program = Assembly.GetEntryAssembly();
        HashSet<Assembly> all = [typeof(object).Assembly, program];
        foreach (AssemblyName name in program.GetReferencedAssemblies())
            if (Assembly.Of(Assemblies.Load(name.FullName)) is { } found)
                all.Add(found);
        return [.. all];
    }
}

public delegate void UnhandledExceptionEventHandler(object sender, UnhandledExceptionEventArgs e);

public class UnhandledExceptionEventArgs(object exception, bool isTerminating) : EventArgs
{
    public object ExceptionObject => exception;
    public bool IsTerminating => isTerminating;
}

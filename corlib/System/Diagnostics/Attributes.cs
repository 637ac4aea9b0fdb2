namespace System.Diagnostics;

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Method, AllowMultiple = true)]
public sealed class ConditionalAttribute(string conditionString) : Attribute
{
    public string ConditionString => conditionString;
}

[AttributeUsage(AttributeTargets.All, Inherited = false)]
public sealed class StackTraceHiddenAttribute : Attribute;

[AttributeUsage(AttributeTargets.All, Inherited = false)]
public sealed class DebuggerHiddenAttribute : Attribute;

[AttributeUsage(AttributeTargets.All, Inherited = false)]
public sealed class DebuggerNonUserCodeAttribute : Attribute;

[AttributeUsage(AttributeTargets.All, Inherited = false)]
public sealed class DebuggerStepThroughAttribute : Attribute;

public enum DebuggerBrowsableState
{
    Never = 0,
    Collapsed = 2,
    RootHidden = 3,
}

public sealed class DebuggerBrowsableAttribute(DebuggerBrowsableState state) : Attribute
{
    public DebuggerBrowsableState State => state;
}

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public sealed class DebuggerDisplayAttribute(string value) : Attribute
{
    public string Value => value;
    public string Name { get; set; } = "";
    public string Type { get; set; } = "";
}

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public sealed class DebuggerTypeProxyAttribute(string typeName) : Attribute
{
    public DebuggerTypeProxyAttribute(Type type)
        : this(type.AssemblyQualifiedName) { }

    public string ProxyTypeName => typeName;
}

public sealed class DebuggableAttribute(DebuggableAttribute.DebuggingModes modes) : Attribute
{
    [Flags]
    public enum DebuggingModes
    {
        None = 0,
        Default = 1,
        IgnoreSymbolStoreSequencePoints = 2,
        EnableEditAndContinue = 4,
        DisableOptimizations = 256,
    }

    public DebuggingModes DebuggingFlags => modes;
    public bool IsJITOptimizerDisabled => (modes & DebuggingModes.DisableOptimizations) != 0;
    public bool IsJITTrackingEnabled => (modes & DebuggingModes.Default) != 0;
}

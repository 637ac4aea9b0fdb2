namespace System.Runtime.CompilerServices;

// What compilers attach to ordinary source, and the types that they use as modifiers in signatures.

public sealed class CompilerGeneratedAttribute : Attribute;

public sealed class ExtensionAttribute : Attribute;

public sealed class IsByRefLikeAttribute : Attribute;

public sealed class IsReadOnlyAttribute : Attribute;

public sealed class IsUnmanagedAttribute : Attribute;

public sealed class InterpolatedStringHandlerAttribute : Attribute;

public sealed class ModuleInitializerAttribute : Attribute;

public sealed class ParamCollectionAttribute : Attribute;

public sealed class PreserveBaseOverridesAttribute : Attribute;

public sealed class RequiredMemberAttribute : Attribute;

public sealed class RequiresLocationAttribute : Attribute;

public sealed class ScopedRefAttribute : Attribute;

public sealed class SkipLocalsInitAttribute : Attribute;

public sealed class UnsafeValueTypeAttribute : Attribute;

public sealed class CallerMemberNameAttribute : Attribute;

public sealed class CallerFilePathAttribute : Attribute;

public sealed class CallerLineNumberAttribute : Attribute;

public sealed class EnumeratorCancellationAttribute : Attribute;

public sealed class CallerArgumentExpressionAttribute(string parameterName) : Attribute
{
    public string ParameterName => parameterName;
}

public sealed class CompilerFeatureRequiredAttribute(string featureName) : Attribute
{
    public string FeatureName => featureName;
    public bool IsOptional { get; init; }
}

public sealed class RefSafetyRulesAttribute(int version) : Attribute
{
    public int Version => version;
}

public sealed class InlineArrayAttribute(int length) : Attribute
{
    public int Length => length;
}

public sealed class IndexerNameAttribute : Attribute
{
    public IndexerNameAttribute(string indexerName) { }
}

public sealed class FixedBufferAttribute(Type elementType, int length) : Attribute
{
    public Type ElementType => elementType;
    public int Length => length;
}

public sealed class OverloadResolutionPriorityAttribute(int priority) : Attribute
{
    public int Priority => priority;
}

public sealed class TupleElementNamesAttribute(string[] transformNames) : Attribute
{
    public IList<string> TransformNames => transformNames;
}

public sealed class InterpolatedStringHandlerArgumentAttribute(params string[] arguments) : Attribute
{
    public InterpolatedStringHandlerArgumentAttribute(string argument)
        : this(new[] { argument }) { }

    public string[] Arguments => arguments;
}

public sealed class NullableAttribute(byte[] value) : Attribute
{
    public readonly byte[] NullableFlags = value;

    public NullableAttribute(byte value)
        : this(new[] { value }) { }
}

public sealed class NullableContextAttribute(byte value) : Attribute
{
    public readonly byte Flag = value;
}

public class StateMachineAttribute(Type stateMachineType) : Attribute
{
    public Type StateMachineType => stateMachineType;
}

public sealed class IteratorStateMachineAttribute(Type stateMachineType) : StateMachineAttribute(stateMachineType);

public sealed class AsyncStateMachineAttribute(Type stateMachineType) : StateMachineAttribute(stateMachineType);

public sealed class AsyncIteratorStateMachineAttribute(Type stateMachineType) : StateMachineAttribute(stateMachineType);

public sealed class AsyncMethodBuilderAttribute(Type builderType) : Attribute
{
    public Type BuilderType => builderType;
}

public sealed class MethodImplAttribute(MethodImplOptions methodImplOptions) : Attribute
{
    public MethodImplOptions Value => methodImplOptions;
}

[Flags]
public enum MethodImplOptions
{
    Unmanaged = 4,
    NoInlining = 8,
    ForwardRef = 16,
    Synchronized = 32,
    NoOptimization = 64,
    PreserveSig = 128,
    AggressiveInlining = 256,
    AggressiveOptimization = 512,
    InternalCall = 4096,
}

public static class IsConst;

public static class IsExternalInit;

public static class IsVolatile;

public class CallConvCdecl;

public class CallConvStdcall;

public sealed class CompilationRelaxationsAttribute(int relaxations) : Attribute
{
    public int CompilationRelaxations => relaxations;
}

public sealed class RuntimeCompatibilityAttribute : Attribute
{
    public bool WrapNonExceptionThrows { get; set; }
}

public sealed class CollectionBuilderAttribute(Type builderType, string methodName) : Attribute
{
    public Type BuilderType => builderType;
    public string MethodName => methodName;
}

public enum UnsafeAccessorKind
{
    Constructor,
    Method,
    StaticMethod,
    Field,
    StaticField,
}

public sealed class UnsafeAccessorAttribute(UnsafeAccessorKind kind) : Attribute
{
    public UnsafeAccessorKind Kind => kind;
    public string Name { get; set; }
}

public sealed class NullablePublicOnlyAttribute(bool value) : Attribute
{
    public readonly bool IncludesInternals = value;
}

namespace System.Diagnostics.Contracts;

public sealed class PureAttribute : Attribute;

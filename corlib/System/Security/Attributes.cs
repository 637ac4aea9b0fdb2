namespace System.Security;

// Older libraries still carry these, which mean nothing now.

public sealed class SecurityCriticalAttribute : Attribute;

public sealed class SecuritySafeCriticalAttribute : Attribute;

public sealed class SecurityTransparentAttribute : Attribute;

public sealed class AllowPartiallyTrustedCallersAttribute : Attribute;

public sealed class UnverifiableCodeAttribute : Attribute;

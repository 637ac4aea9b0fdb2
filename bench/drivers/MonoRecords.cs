// Records need this type, which Mono's class library lacks.
namespace System.Runtime.CompilerServices;

static class IsExternalInit;

namespace System.Runtime.InteropServices
{
    public class ExternalException : SystemException
    {
        private const int Failed = unchecked((int)0x80004005);

        public ExternalException()
            : this(null) { }

        public ExternalException(string message)
            : this(message, null) { }

        public ExternalException(string message, Exception inner)
            : base(message ?? "External component has thrown an exception.", inner) => HResult = Failed;

        public ExternalException(string message, int errorCode)
            : this(message) => HResult = errorCode;

        public virtual int ErrorCode => HResult;
    }
}

namespace System.ComponentModel
{
    public class Win32Exception(int error, string message) : ExternalException(message)
    {
        public int NativeErrorCode => error;
    }
}

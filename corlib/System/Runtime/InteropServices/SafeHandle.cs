namespace System.Runtime.InteropServices
{
    public abstract class SafeHandle(nint invalidHandleValue, bool ownsHandle)
        : ConstrainedExecution.CriticalFinalizerObject,
            IDisposable
    {
        protected nint handle = invalidHandleValue;
        private int _users = 1;
        private bool _isDisposed;

        ~SafeHandle() => Dispose(false);

        public abstract bool IsInvalid { get; }
        public bool IsClosed { get; private set; }

        protected abstract bool ReleaseHandle();

        protected internal void SetHandle(nint handle) => this.handle = handle;

        public nint DangerousGetHandle() => handle;

        public void SetHandleAsInvalid() => IsClosed = true;

        public void DangerousAddRef(ref bool success)
        {
            ObjectDisposedException.ThrowIf(IsClosed, this);
            _users++;
            success = true;
        }

        public void DangerousRelease()
        {
            ObjectDisposedException.ThrowIf(_users == 0, this);
            if (--_users > 0 || IsClosed)
                return;
            bool releases = ownsHandle && !IsInvalid;
            IsClosed = true;
            if (releases)
                ReleaseHandle();
        }

        public void Close() => Dispose();

        public void Dispose()
        {
            Dispose(true);
            GC.SuppressFinalize(this);
        }

        protected virtual void Dispose(bool disposing)
        {
            if (_isDisposed)
                return;
            _isDisposed = true;
            DangerousRelease();
        }
    }
}

namespace Microsoft.Win32.SafeHandles
{
    public abstract class SafeHandleZeroOrMinusOneIsInvalid(bool ownsHandle) : SafeHandle(0, ownsHandle)
    {
        public override bool IsInvalid => handle is 0 or -1;
    }
}

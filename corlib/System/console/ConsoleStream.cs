using System.IO;

namespace System;

public static partial class Console
{
    public static Stream OpenStandardInput() => new ConsoleStream(null);

    public static Stream OpenStandardInput(int bufferSize) => OpenStandardInput();

    public static Stream OpenStandardOutput() => new ConsoleStream(new());

    public static Stream OpenStandardOutput(int bufferSize) => OpenStandardOutput();

    public static Stream OpenStandardError() => new ConsoleStream(new HostError());

    /// <summary>The host's text as UTF-8. With no `output`, it is the input.</summary>
    private sealed class ConsoleStream(HostOutput output) : Stream
    {
        private readonly PieceDecoder _decoder = new(Encoding.Default);
        private MemoryStream _piece = new();

        public override bool CanRead => output is null;
        public override bool CanWrite => output is not null;
        public override bool CanSeek => false;
        public override long Length => throw Cannot("seeking");

        public override long Position
        {
            get => throw Cannot("seeking");
            set => throw Cannot("seeking");
        }

        public override long Seek(long offset, SeekOrigin origin) => throw Cannot("seeking");

        public override void SetLength(long value) => throw Cannot("seeking");

        public override void Flush() { }

        public override int Read(byte[] buffer, int offset, int count)
        {
            if (!CanRead)
                throw Cannot("reading");
            while (_piece.Position == _piece.Length && Engine.Read() is { } text)
                _piece = new(Encoding.Default.GetBytes(text));
            return _piece.Read(buffer, offset, count);
        }

        public override void Write(byte[] buffer, int offset, int count)
        {
            ValidateBufferArguments(buffer, offset, count);
            (output ?? throw Cannot("writing")).Write(_decoder.Take(buffer.AsSpan(offset, count), flush: false));
        }
    }
}

using System;
using System.IO;
using System.Net.Sockets;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Pentaform.Sdk;

/// <summary>The engine has ended the run, and has said why if there was more to say.</summary>
internal sealed class RunEndedException() : Exception("The Pentaform engine has ended the run.");

/// <summary>The socket to the engine: one JSON message a line.</summary>
internal sealed class Connection : IDisposable
{
    private const string Scheme = "unix:";

    private readonly BufferedStream _outgoing;
    private readonly StreamReader _incoming;

    private Connection(NetworkStream stream) => (_outgoing, _incoming) = (new(stream, 1 << 16), new(stream));

    public static Connection Open(string address)
    {
        if (!address.StartsWith(Scheme, StringComparison.Ordinal))
        {
            throw new PentaformException($"The engine's address is \"{address}\", but this SDK knows only {Scheme}PATH.");
        }
        var socket = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);
        try
        {
            socket.Connect(new UnixDomainSocketEndPoint(address[Scheme.Length..]));
        }
        catch (SocketException error)
        {
            socket.Dispose();
            throw new PentaformException($"Cannot reach the Pentaform engine at {address}: {error.Message}");
        }
        return new(new NetworkStream(socket, ownsSocket: true));
    }

    public void Write(JsonObject message)
    {
        // By way of memory, as the writer flushes the stream that it is given.
        using var line = new MemoryStream();
        using (var writer = new Utf8JsonWriter(line))
        {
            message.WriteTo(writer);
        }
        line.WriteByte((byte)'\n');
        Transmit(() => line.WriteTo(_outgoing));
    }

    public void Flush() => Transmit(_outgoing.Flush);

    public JsonElement Read()
    {
        Flush();
        try
        {
            using var message = JsonDocument.Parse(_incoming.ReadLine() ?? throw new RunEndedException(), new() { MaxDepth = 1000 });
            return message.RootElement.Clone();
        }
        catch (IOException)
        {
            throw new RunEndedException();
        }
    }

    public void Dispose() => _incoming.Dispose();

    private static void Transmit(Action send)
    {
        try
        {
            send();
        }
        catch (IOException)
        {
            // The engine has gone. The next read finds that out, after any last message of its own.
        }
    }
}

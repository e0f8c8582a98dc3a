using System;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using System.Net.Sockets;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Pentaform.Sdk;

/// <summary>The socket to the engine: one JSON message a line.</summary>
internal sealed class Connection
{
    private const string Scheme = "unix:";

    private readonly BufferedStream _outgoing;
    private readonly StreamReader _incoming;

    private Connection(NetworkStream stream) => (_outgoing, _incoming) = (new(stream, 1 << 16), new(stream));

    public static Connection Open()
    {
        var address = Environment.GetEnvironmentVariable("PENTAFORM_ENGINE")
            ?? throw new PentaformException("This is a Pentaform program: run it with `pentaform preview` or `pentaform up`.");
        if (!address.StartsWith(Scheme, StringComparison.Ordinal))
        {
            throw new PentaformException($"PENTAFORM_ENGINE is \"{address}\", but this SDK knows only {Scheme}PATH.");
        }
        var socket = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);
        socket.Connect(new UnixDomainSocketEndPoint(address[Scheme.Length..]));
        return new(new NetworkStream(socket, ownsSocket: true));
    }

    public void Write(JsonObject message)
    {
        // Whole lines only, and by way of memory, as the writer flushes the stream that it is given.
        using var line = new MemoryStream();
        using (var writer = new Utf8JsonWriter(line))
        {
            message.WriteTo(writer);
        }
        line.WriteByte((byte)'\n');
        OrQuit(() => line.WriteTo(_outgoing));
    }

    public void Flush() => OrQuit(_outgoing.Flush);

    public JsonElement Read()
    {
        Flush();
        string? line = null;
        OrQuit(() => line = _incoming.ReadLine());
        if (line is null)
        {
            Quit();
        }
        using var message = JsonDocument.Parse(line, new() { MaxDepth = 1000 });
        return message.RootElement.Clone();
    }

    private static void OrQuit(Action transfer)
    {
        try
        {
            transfer();
        }
        catch (IOException)
        {
            Quit();
        }
    }

    /// <summary>The engine has gone, and has said why.</summary>
    [DoesNotReturn]
    private static void Quit() => Environment.Exit(1);
}

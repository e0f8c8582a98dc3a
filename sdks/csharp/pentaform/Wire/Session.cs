using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Net.Sockets;
using System.Text.Json.Nodes;
using System.Threading.Tasks;

namespace Pentaform.Sdk;

/// <summary>The conversation with the engine. The entry function and callbacks may declare from any thread.</summary>
internal sealed class Session
{
    private static Session? s_current;

    private readonly object _gate = new();
    private readonly Connection _connection;
    private readonly Dictionary<long, Func<object?, object?>> _callbacks = [];
    private long _lastId;
    private bool _isProgramsTurn = true;

    private Session(Connection connection) => (_connection, Hello) = (connection, Hello.Exchange(connection));

    public static Session Current =>
        s_current ?? throw new PentaformException("Resources, outputs and settings can be used only inside Deployment.Run.");

    public Hello Hello { get; }

    public static int Run(Func<Task> program)
    {
        if (s_current is not null)
        {
            throw new PentaformException("Deployment.Run can be called only once.");
        }
        try
        {
            s_current = new(Connection.Open());
        }
        catch (Exception error) when (error is PentaformException or SocketException)
        {
            Console.Error.WriteLine(error is SocketException ? $"Cannot reach the Pentaform engine: {error.Message}" : error.Message);
            return 1;
        }
        return s_current.Serve(program);
    }

    public void Send(JsonObject message)
    {
        lock (_gate)
        {
            if (!_isProgramsTurn)
            {
                // Nothing would see an exception in a task that nobody awaits, and the declaration would be lost.
                Console.Error.WriteLine($"A task declared something after its function had returned. Await the task.\n{new StackTrace(2, true)}");
                Environment.Exit(1);
            }
            _connection.Write(message);
        }
    }

    public Node Declare(string op, JsonObject fields)
    {
        lock (_gate)
        {
            (fields["type"], fields["id"], fields["op"]) = ("node", ++_lastId, op);
            Send(fields);
            return new(_lastId);
        }
    }

    public Node Apply(Node input, Func<object?, object?> callback, string file, int line)
    {
        lock (_gate)
        {
            var node = Declare("apply", new() { ["of"] = input.ToExpression(), ["at"] = Expression.Place(file, line) });
            _callbacks[node.Id] = callback;
            return node with { MayBeNull = true };
        }
    }

    public object? Wait(Node call)
    {
        lock (_gate)
        {
            Send(new() { ["type"] = "wait", ["node"] = call.Id });
            var answer = _connection.Read();
            if (answer.TryGetProperty("error", out var error))
            {
                throw new PentaformException(error.GetString()!);
            }
            return answer.TryGetProperty("value", out var value) ? Untyped.Parse(value) : null;
        }
    }

    private int Serve(Func<Task> program)
    {
        try
        {
            program().GetAwaiter().GetResult();
            EndTurn(new() { ["type"] = "done" });
            for (var call = _connection.Read(); !call.GetProperty("type").ValueEquals("exit"); call = _connection.Read())
            {
                var id = call.GetProperty("node").GetInt64();
                var result = Awaited(StartTurn(id)(Untyped.Parse(call.GetProperty("value"))));
                EndTurn(new() { ["type"] = "return", ["node"] = id, ["value"] = Expression.Of(result) });
            }
            return 0;
        }
        catch (Exception error)
        {
            EndTurn(Failure(error));
            return 1;
        }
    }

    private Func<object?, object?> StartTurn(long callback)
    {
        lock (_gate)
        {
            _isProgramsTurn = true;
            return _callbacks[callback];
        }
    }

    private void EndTurn(JsonObject message)
    {
        lock (_gate)
        {
            _connection.Write(message);
            _connection.Flush();
            _isProgramsTurn = false;
        }
    }

    private static object? Awaited(object? result)
    {
        var type = result?.GetType();
        if (result is ValueTask || (type is { IsGenericType: true } && type.GetGenericTypeDefinition() == typeof(ValueTask<>)))
        {
            result = type!.GetMethod(nameof(ValueTask.AsTask))!.Invoke(result, null);
        }
        if (result is not Task task)
        {
            return result;
        }
        task.GetAwaiter().GetResult();
        return task.GetType().GetProperty(nameof(Task<object>.Result))?.GetValue(task);
    }

    private static JsonObject Failure(Exception error)
    {
        var frame = new StackTrace(error, fNeedFileInfo: true).GetFrames().FirstOrDefault(frame => frame.GetFileName() is not null);
        var ownFrame = $"at {typeof(Session).FullName}.";
        var trace = error.ToString().Split('\n').Where(line => !line.TrimStart().StartsWith(ownFrame, StringComparison.Ordinal));
        return Expression.Present(
            ("type", "fail"),
            ("message", error is PentaformException ? error.Message : string.Join('\n', trace)),
            ("at", frame is null ? null : Expression.Place(frame.GetFileName()!, frame.GetFileLineNumber())));
    }
}

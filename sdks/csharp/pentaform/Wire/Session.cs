using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Threading;
using System.Threading.Tasks;

namespace Pentaform.Sdk;

/// <summary>The conversation with the engine. The entry function and callbacks may declare from any thread.</summary>
internal sealed class Session
{
    // Not one for the process, so that tests can run side by side.
    private static readonly AsyncLocal<Session?> Ambient = new();

    private readonly object _gate = new();
    private readonly Connection _connection;
    private readonly Func<JsonElement, JsonObject>? _mocks;
    private readonly Dictionary<long, Callback> _callbacks = [];
    private long _lastId;
    private bool _isProgramsTurn = true;
    private Callback? _running;
    private JsonElement? _ending;

    public Session(Connection connection, Func<JsonElement, JsonObject>? mocks = null) =>
        (_connection, _mocks, Hello) = (connection, mocks, Hello.Exchange(connection));

    public static Session Current =>
        Ambient.Value ?? throw new PentaformException("Resources, outputs and settings can be used only inside Deployment.Run.");

    public Hello Hello { get; }

    public static Func<Task> AsTask(Action program) => () =>
    {
        program();
        return Task.CompletedTask;
    };

    /// <summary>Runs the program and its callbacks. Gives the engine's last message, if the run came to one.</summary>
    public JsonElement? Serve(Func<Task> program)
    {
        Ambient.Value = this;
        try
        {
            try
            {
                Converse(program);
            }
            catch (Exception error) when (error is not RunEndedException)
            {
                EndTurn(Failure.Of(error, _running is null ? null : Expression.Place(_running.File, _running.Line)));
            }
            // Under test, a failure is followed by a report.
            while (_mocks is not null && _ending is null)
            {
                Receive();
            }
        }
        catch (RunEndedException)
        {
            // The way in which every conversation ends, but for a failure.
        }
        return _ending;
    }

    public void Send(JsonObject message)
    {
        lock (_gate)
        {
            if (!_isProgramsTurn)
            {
                RefuseLateMessage();
            }
            _connection.Write(message);
        }
    }

    public void Output(string name, object? value, Node? component, string file, int line)
    {
        var message = Expression.Present(("type", "output"), ("name", name), ("of", component?.Id), ("at", Expression.Place(file, line)));
        message["value"] = Expression.Of(value);
        Send(message);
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
            _callbacks[node.Id] = new(callback, file, line);
            return node with { MayBeNull = true };
        }
    }

    public object? Wait(Node call)
    {
        lock (_gate)
        {
            Send(new() { ["type"] = "wait", ["node"] = call.Id });
            var answer = Receive();
            return answer.Text("error") is { } error ? throw new PentaformException(error) : answer.Value("value");
        }
    }

    private void Converse(Func<Task> program)
    {
        program().GetAwaiter().GetResult();
        EndTurn(new() { ["type"] = "done" });
        while (true)
        {
            var call = Receive();
            var id = call.GetProperty("node").GetInt64();
            var result = Awaited(StartTurn(id).Run(call.Value("value")));
            EndTurn(new() { ["type"] = "return", ["node"] = id, ["value"] = Expression.Of(result) });
        }
    }

    private JsonElement Receive()
    {
        while (true)
        {
            var message = _connection.Read();
            switch (message.Text("type"))
            {
                case "mock" when _mocks is not null:
                    _connection.Write(_mocks(message));
                    break;
                case "exit" or "report":
                    _ending = message;
                    throw new RunEndedException();
                default:
                    return message;
            }
        }
    }

    private void RefuseLateMessage()
    {
        const string Problem = "A task declared something after its function had returned. Await the task.";
        if (_mocks is null)
        {
            // Nothing would see an exception in a task that nobody awaits, and the declaration would be lost.
            Console.Error.WriteLine($"{Problem}\n{new StackTrace(fNeedFileInfo: true)}");
            Environment.Exit(1);
        }
        throw new PentaformException(Problem);
    }

    private Callback StartTurn(long callback)
    {
        lock (_gate)
        {
            _isProgramsTurn = true;
            return _running = _callbacks[callback];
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

    private sealed record Callback(Func<object?, object?> Run, string File, int Line);
}

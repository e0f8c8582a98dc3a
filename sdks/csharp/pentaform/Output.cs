using System.Collections.Generic;
using System.Linq;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>Makes and combines outputs.</summary>
public static class Output
{
    /// <summary>The output of a plain value.</summary>
    public static Output<T> Create<T>(T value) => Untyped<T>(value);

    /// <summary>The output of any input, so that a callback can read it.</summary>
    public static Output<T> From<T>(Input<T> input) => Untyped<T>(input);

    /// <summary>Passes any value off as a <typeparamref name="T"/>. The engine still checks it against the schema.</summary>
    public static Output<T> Untyped<T>(object? value) => Node.Of("value", value).View<Output<T>>();

    /// <summary>Text with outputs in it: <c>Output.Format($"https://{host}/")</c>.</summary>
    public static Output<string> Format(FormatHandler text) => Node.Of("concat", text.Parts).View<Output<string>>();

    /// <summary>The strings of a list, with <paramref name="separator"/> between them.</summary>
    public static Output<string> Join(string separator, InputList<string> items) =>
        Node.Make("join", new() { ["of"] = Expression.Of(items), ["separator"] = separator }).View<Output<string>>();

    /// <summary>A part of an untyped value or output. Each step of the path is an entry's key or an element's index.</summary>
    public static OptionalOutput<object> At(object? value, params object[] path) =>
        path.Aggregate(Node.Of("value", value), (node, key) => node.Get(Expression.Of(key)!)).View<OptionalOutput<object>>();

    /// <summary>Compact JSON with sorted keys, from dictionaries, lists and anonymous objects with outputs at any depth.</summary>
    public static Output<string> Json(object? value) => Node.Of("json", value).View<Output<string>>();

    /// <summary>A variable of the engine's environment.</summary>
    public static OptionalOutput<string> Env(string name) => Node.Make("env", new() { ["name"] = name }).View<OptionalOutput<string>>();

    /// <summary>Marks a value as secret: it is sealed in state and masked in what is shown.</summary>
    public static Output<T> Secret<T>(Input<T> value) => Node.Of("secret", value).View<Output<T>>();

    /// <inheritdoc cref="Secret{T}(Input{T})"/>
    public static OptionalOutput<T> Secret<T>(OptionalOutput<T> value) => Node.Of("secret", value).View<OptionalOutput<T>>();

    /// <inheritdoc cref="Secret{T}(Input{T})"/>
    public static Output<string> Secret(string value) => Secret<string>(value);

    /// <summary>Takes the secret mark off a value.</summary>
    public static Output<T> Unsecret<T>(Output<T> value) => Node.Of("unsecret", value).View<Output<T>>();

    /// <inheritdoc cref="Unsecret{T}(Output{T})"/>
    public static OptionalOutput<T> Unsecret<T>(OptionalOutput<T> value) => Node.Of("unsecret", value).View<OptionalOutput<T>>();

    /// <summary>Joins inputs of one type into the output of a list.</summary>
    public static ListOutput<T, Output<T>> All<T>(IEnumerable<Input<T>> inputs) => Node.Of("all", inputs).View<ListOutput<T, Output<T>>>();

    /// <summary>Joins inputs into the output of a tuple. Give an optional output with <c>Or</c> or <c>OrNull</c>.</summary>
    public static Output<(T1, T2)> All<T1, T2>(Input<T1> first, Input<T2> second) => Tuple<(T1, T2)>(first, second);

    /// <inheritdoc cref="All{T1, T2}"/>
    public static Output<(T1, T2, T3)> All<T1, T2, T3>(Input<T1> first, Input<T2> second, Input<T3> third) =>
        Tuple<(T1, T2, T3)>(first, second, third);

    /// <inheritdoc cref="All{T1, T2}"/>
    public static Output<(T1, T2, T3, T4)> All<T1, T2, T3, T4>(Input<T1> first, Input<T2> second, Input<T3> third, Input<T4> fourth) =>
        Tuple<(T1, T2, T3, T4)>(first, second, third, fourth);

    /// <inheritdoc cref="All{T1, T2}"/>
    public static Output<(T1, T2, T3, T4, T5)> All<T1, T2, T3, T4, T5>(
        Input<T1> first, Input<T2> second, Input<T3> third, Input<T4> fourth, Input<T5> fifth) =>
        Tuple<(T1, T2, T3, T4, T5)>(first, second, third, fourth, fifth);

    /// <inheritdoc cref="All{T1, T2}"/>
    public static Output<(T1, T2, T3, T4, T5, T6)> All<T1, T2, T3, T4, T5, T6>(
        Input<T1> first, Input<T2> second, Input<T3> third, Input<T4> fourth, Input<T5> fifth, Input<T6> sixth) =>
        Tuple<(T1, T2, T3, T4, T5, T6)>(first, second, third, fourth, fifth, sixth);

    private static Output<T> Tuple<T>(params Input[] inputs) => Node.Of("all", inputs).View<Output<T>>();
}

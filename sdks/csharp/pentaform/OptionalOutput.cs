using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using Pentaform.Sdk;

namespace Pentaform;

/// <summary>An output that may be absent. It then leaves an optional property or a map entry unset, and is an error anywhere else.</summary>
public class OptionalOutput<T> : OutputBase<T>
{
    /// <summary>For generated views.</summary>
    protected OptionalOutput()
    {
    }

    /// <summary>This value, or <paramref name="fallback"/> if it is absent.</summary>
    public Output<T> Or(Input<T> fallback) => Node.Or(fallback).View<Output<T>>();
}

/// <summary>Callbacks that get null for an absent value. Each comes twice, as <c>T?</c> means one thing for a class and another for a struct.</summary>
public static class OptionalClassExtensions
{
    /// <summary>This output with null for an absent value.</summary>
    public static Output<T?> OrNull<T>(this OutputBase<T> output) where T : class =>
        (output.Node with { MayBeNull = true }).View<Output<T?>>();

    /// <summary>Makes a plain value from this one, which is null if absent.</summary>
    public static Output<TResult> Apply<T, TResult>(
        this OptionalOutput<T> output, Func<T?, TResult> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : class => output.OrNull().Apply(callback, file, line);

    /// <summary>Makes a plain value from this one, which is null if absent, and awaits it.</summary>
    public static Output<TResult> Apply<T, TResult>(
        this OptionalOutput<T> output, Func<T?, Task<TResult>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : class => output.OrNull().Apply(callback, file, line);

    /// <summary>Does something with this value, which is null if absent.</summary>
    public static void Apply<T>(this OptionalOutput<T> output, Action<T?> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : class => output.OrNull().Apply(callback, file, line);

    /// <summary>Makes any input from this value, which is null if absent.</summary>
    public static Output<TResult> Then<T, TResult>(
        this OptionalOutput<T> output, Func<T?, Input<TResult>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : class => output.OrNull().Then(callback, file, line);

    /// <summary>Makes a list of inputs from this value, which is null if absent.</summary>
    public static ListOutput<TResult, Output<TResult>> Then<T, TResult>(
        this OptionalOutput<T> output, Func<T?, IEnumerable<Input<TResult>>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : class => output.OrNull().Then(callback, file, line);

    /// <summary>Makes any input from this value, which is null if absent, and awaits it.</summary>
    public static Output<TResult> Then<T, TResult>(
        this OptionalOutput<T> output, Func<T?, Task<Input<TResult>>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : class => output.OrNull().Then(callback, file, line);
}

/// <inheritdoc cref="OptionalClassExtensions"/>
public static class OptionalStructExtensions
{
    /// <summary>This output with null for an absent value.</summary>
    public static Output<T?> OrNull<T>(this OutputBase<T> output) where T : struct =>
        (output.Node with { MayBeNull = true }).View<Output<T?>>();

    /// <summary>Makes a plain value from this one, which is null if absent.</summary>
    public static Output<TResult> Apply<T, TResult>(
        this OptionalOutput<T> output, Func<T?, TResult> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : struct => output.OrNull().Apply(callback, file, line);

    /// <summary>Makes a plain value from this one, which is null if absent, and awaits it.</summary>
    public static Output<TResult> Apply<T, TResult>(
        this OptionalOutput<T> output, Func<T?, Task<TResult>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : struct => output.OrNull().Apply(callback, file, line);

    /// <summary>Does something with this value, which is null if absent.</summary>
    public static void Apply<T>(this OptionalOutput<T> output, Action<T?> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : struct => output.OrNull().Apply(callback, file, line);

    /// <summary>Makes any input from this value, which is null if absent.</summary>
    public static Output<TResult> Then<T, TResult>(
        this OptionalOutput<T> output, Func<T?, Input<TResult>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : struct => output.OrNull().Then(callback, file, line);

    /// <summary>Makes a list of inputs from this value, which is null if absent.</summary>
    public static ListOutput<TResult, Output<TResult>> Then<T, TResult>(
        this OptionalOutput<T> output, Func<T?, IEnumerable<Input<TResult>>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : struct => output.OrNull().Then(callback, file, line);

    /// <summary>Makes any input from this value, which is null if absent, and awaits it.</summary>
    public static Output<TResult> Then<T, TResult>(
        this OptionalOutput<T> output, Func<T?, Task<Input<TResult>>> callback, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        where T : struct => output.OrNull().Then(callback, file, line);
}

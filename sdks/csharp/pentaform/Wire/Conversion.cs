using System;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;
using Entries = System.Collections.Immutable.ImmutableSortedDictionary<string, object?>;

namespace Pentaform.Sdk;

/// <summary>Gives untyped values the types that a program reads them as.</summary>
internal static class Conversion
{
    private static readonly object Misfit = new();

    public static T To<T>(object? value, string subject, bool mayBeNull)
    {
        if (value is null && typeof(T) != typeof(object) && !(mayBeNull && default(T) is null))
        {
            throw new PentaformException($"{subject} is absent. Where an output may be, read it through Or or OrNull.");
        }
        // The value itself is left out of the message, as it may be secret.
        return Try(value, typeof(T), out var typed)
            ? (T)typed!
            : throw new PentaformException($"{subject} is {Kind(value)} that cannot be read as {Name(typeof(T))}.");
    }

    public static bool Try(object? value, Type type, out object? typed)
    {
        typed = Convert(value, type);
        return typed != Misfit;
    }

    private static object? Convert(object? value, Type declared)
    {
        var type = Nullable.GetUnderlyingType(declared) ?? declared;
        var arguments = type.GenericTypeArguments;
        return value switch
        {
            null => type == declared && type.IsValueType ? Misfit : null,
            _ when type.IsInstanceOfType(value) => value,
            long integer when type == typeof(double) => (double)integer,
            double number when type == typeof(long) => double.IsInteger(number) && Math.Abs(number) < long.MaxValue ? (long)number : Misfit,
            _ when type.IsSubclassOf(typeof(SchemaValue)) => Declared(value, type),
            Reference reference when type.IsSubclassOf(typeof(Reference)) => Activator.CreateInstance(type, reference.Urn, reference.Type, reference.Id),
            Reference or AssetOrArchive => Misfit,
            _ when type.IsAssignableTo(typeof(AssetOrArchive)) || type.IsAssignableTo(typeof(Reference)) || type.IsAssignableTo(typeof(Input)) => Misfit,
            ImmutableArray<object?> list when type.IsAssignableTo(typeof(ITuple)) => Tuple(list, type),
            ImmutableArray<object?> list when type.IsSZArray => Generic(nameof(List), type.GetElementType()!, list, type),
            ImmutableArray<object?> list when arguments is [var element] => Generic(nameof(List), element, list, type),
            Entries map when arguments is [var key, var entry] && key == typeof(string) => Generic(nameof(Map), entry, map, type),
            _ => Plain(value, type),
        };
    }

    private static object? Declared(object value, Type type)
    {
        if (type.BaseType!.GenericTypeArguments is [_, var underlying])
        {
            return Try(value, underlying, out var member) ? Activator.CreateInstance(type, member) : Misfit;
        }
        if (type.IsSubclassOf(typeof(ObjectValue)) && value is not Entries)
        {
            return Misfit;
        }
        var view = (SchemaValue)Activator.CreateInstance(type, nonPublic: true)!;
        view.Raw = value;
        return view;
    }

    private static object? Tuple(ImmutableArray<object?> list, Type type)
    {
        var types = type.GenericTypeArguments;
        var items = list.Zip(types, Convert).ToArray();
        return list.Length != types.Length || items.Contains(Misfit) ? Misfit : Activator.CreateInstance(type, items);
    }

    private static object? Generic(string method, Type element, object value, Type type) =>
        typeof(Conversion).GetMethod(method, BindingFlags.NonPublic | BindingFlags.Static)!.MakeGenericMethod(element).Invoke(null, [value, type]);

    private static object? List<T>(ImmutableArray<object?> list, Type type)
    {
        var elements = new List<T>(list.Length);
        foreach (var element in list)
        {
            if (!Try(element, typeof(T), out var typed))
            {
                return Misfit;
            }
            elements.Add((T)typed!);
        }
        return type == typeof(ImmutableArray<T>) ? elements.ToImmutableArray()
            : type.IsArray ? elements.ToArray()
            : type.IsInstanceOfType(elements) ? elements
            : Plain(list, type);
    }

    private static object? Map<T>(Entries map, Type type)
    {
        var entries = new Dictionary<string, T>();
        foreach (var (key, entry) in map)
        {
            if (!Try(entry, typeof(T), out var typed))
            {
                return Misfit;
            }
            entries[key] = (T)typed!;
        }
        return type == typeof(ImmutableSortedDictionary<string, T>) ? entries.ToImmutableSortedDictionary(StringComparer.Ordinal)
            : type.IsInstanceOfType(entries) ? entries
            : Plain(map, type);
    }

    private static object? Plain(object value, Type type)
    {
        try
        {
            return JsonSerializer.SerializeToElement(value, PlainTypes.Options).Deserialize(type, PlainTypes.Options);
        }
        catch (Exception error) when (error is JsonException or NotSupportedException)
        {
            return Misfit;
        }
    }

    private static string Kind(object? value) => value switch
    {
        string => "text",
        bool => "a boolean",
        long or double => "a number",
        ImmutableArray<object?> => "a list",
        Entries => "an object",
        Reference => "a reference to a resource",
        _ => "an asset or archive",
    };

    private static string Name(Type type) =>
        type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GenericTypeArguments.Select(Name))}>" : type.Name;
}

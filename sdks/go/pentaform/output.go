package pentaform

import (
	"fmt"

	"pentaform.local/pentaform/internal/wire"
)

// Output is a value that the engine will know later. Pass it as an input, or
// derive others from it with [Format], [JSON] and [Apply]. It cannot be printed
// or marshalled.
//
// Every other output type is defined from Output, so a conversion such as
// net.RuleOutput(output) gives an Output[net.Rule] its getters.
type Output[T any] struct {
	// It is always nil. A blank field would cost every output type an equality function.
	of *T

	// RawNode is for generated code. Embedding it would copy its methods to every output type.
	RawNode wire.RawNode
}

// InputOf implements [Input].
func (Output[T]) InputOf(T) {}

// Format writes a marker that the engine refuses. To make text, use the function [Format].
func (o Output[T]) Format(out fmt.State, verb rune) { o.RawNode.Format(out, verb) }

// OutputOf is any output type whose callbacks receive a T.
type OutputOf[T any] interface {
	~struct {
		of      *T
		RawNode wire.RawNode
	}
}

// OptionalOutput is an output that may turn out absent. It is an input of T, and
// when absent it leaves an optional property or a map entry unset. Its callbacks
// receive a *T.
type OptionalOutput[T any] Output[*T]

// InputOf implements [Input].
func (OptionalOutput[T]) InputOf(T) {}

// Format writes a marker that the engine refuses. To make text, use the function [Format].
func (o OptionalOutput[T]) Format(out fmt.State, verb rune) { o.RawNode.Format(out, verb) }

// Or is this output, or fallback if it is absent.
func (o OptionalOutput[T]) Or(fallback Input[T]) Output[T] {
	return Output[T]{RawNode: or(o.RawNode, fallback)}
}

func or(of wire.RawNode, fallback any) wire.RawNode {
	return wire.Node("or", wire.Message{"of": wire.Encode(of), "default": wire.Encode(fallback)})
}

// ListOutput is an output of a list whose elements are outputs of type E. Its
// callbacks receive nil if it is absent.
type ListOutput[T any, E OutputOf[T]] Output[[]T]

// InputOf implements [Input].
func (ListOutput[T, E]) InputOf([]T) {}

// Index is the element at a position. One out of range is an error where it is used.
//
//go:noinline
func (o ListOutput[T, E]) Index(position int) E {
	return E{RawNode: wire.Element(o.RawNode, position)}
}

// MapOutput is an output of a map whose entries are outputs of type E. Its
// callbacks receive nil if it is absent.
type MapOutput[T any, E Input[T]] Output[map[string]T]

// InputOf implements [Input].
func (MapOutput[T, E]) InputOf(map[string]T) {}

// Entry is the entry with a key. It is absent if there is none.
func (o MapOutput[T, E]) Entry(key string) (entry E) {
	wire.SetNode(&entry, wire.Get(o.RawNode, key))
	return entry
}

// Index is the element at a position of any list input.
func Index[T any](list Input[[]T], position int) Output[T] {
	return Output[T]{RawNode: wire.Get(list, position)}
}

// Entry is the entry with a key of any map input.
func Entry[T any](entries Input[map[string]T], key string) OptionalOutput[T] {
	return OptionalOutput[T]{RawNode: wire.Get(entries, key)}
}

// At is a part of an untyped value or output. Each step of the path is an entry's
// key, which is absent if there is none, or an element's position.
func At(value any, path ...any) Output[any] {
	part := Any(value)
	for _, key := range path {
		part = Output[any]{RawNode: wire.Get(part.RawNode, key)}
	}
	return part
}

// ToOutput makes an output of any input.
func ToOutput[T any](input Input[T]) Output[T] {
	return Untyped[T](input)
}

// Optional reads an input as one that may be absent. Use it for an optional
// object, list or map, whose output keeps its getters, and for what is below one.
func Optional[T any](input Input[T]) OptionalOutput[T] {
	return OptionalOutput[T]{RawNode: wire.Unary("value", input)}
}

// All makes one output of several inputs of a type. For different types, see
// [Apply2] and [Then2].
func All[T any](inputs ...Input[T]) Output[[]T] {
	return Untyped[[]T](inputs)
}

// Secret marks a value as secret, and with it all that is made from it.
func Secret[T any](input Input[T]) Output[T] {
	return Output[T]{RawNode: wire.Unary("secret", input)}
}

// Unsecret takes the secret mark off a value.
func Unsecret[T any](input Input[T]) Output[T] {
	return Output[T]{RawNode: wire.Unary("unsecret", input)}
}

// Env is a variable of the engine's environment. State keeps the name, not the
// value, where it configures a provider.
func Env(name string) OptionalOutput[string] {
	return OptionalOutput[string]{RawNode: wire.Node("env", wire.Message{"name": name})}
}

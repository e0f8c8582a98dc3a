package pentaform

import "pentaform.local/pentaform/internal/wire"

// Input is what a property of type T takes: a literal, an args struct, or an
// output of T. A nil input leaves the property unset.
type Input[T any] interface {
	// InputOf only tells the compiler what T is. Calling it does nothing.
	InputOf(T)
}

// String is a literal string input.
type String string

// InputOf implements [Input].
func (String) InputOf(string) {}

// Int is a literal integer input.
type Int int

// InputOf implements [Input].
func (Int) InputOf(int) {}

// Float is a literal number input. It must be finite.
type Float float64

// InputOf implements [Input].
func (Float) InputOf(float64) {}

// Bool is a literal boolean input.
type Bool bool

// InputOf implements [Input].
func (Bool) InputOf(bool) {}

// List is a list input whose elements are inputs.
type List[T any] []Input[T]

// InputOf implements [Input].
func (List[T]) InputOf([]T) {}

// Map is a map input whose entries are inputs. An absent entry is left out.
type Map[T any] map[string]Input[T]

// InputOf implements [Input].
func (Map[T]) InputOf(map[string]T) {}

// Value makes an output of a plain Go value, such as a []string.
func Value[T any](value T) Output[T] {
	return Untyped[T](value)
}

// Any makes an element of a List[any], or an entry of a Map[any], of any value or output.
func Any(value any) Output[any] {
	return Untyped[any](value)
}

// Untyped passes any value, with outputs at any depth, as an input of T. The
// compiler checks nothing; the engine still checks it against the schema.
func Untyped[T any](value any) Output[T] {
	return Output[T]{RawNode: wire.Unary("value", value)}
}

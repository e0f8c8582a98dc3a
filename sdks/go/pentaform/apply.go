package pentaform

import "pentaform.local/pentaform/internal/wire"

// Apply makes an output of the plain value that f returns. The engine calls f at
// most once, when the output is known, which may not be until a resource exists.
// To return an input, declare resources or fail, use [Then].
func Apply[O OutputOf[T], T, R any](output O, f func(T) R) Output[R] {
	var v T
	return callback[R](func(*Context) (any, error) { return f(v), nil }, argument{output, &v})
}

// Apply2 is [Apply] for two outputs.
func Apply2[OA OutputOf[A], OB OutputOf[B], A, B, R any](a OA, b OB, f func(A, B) R) Output[R] {
	return Then2(a, b, func(_ *Context, a A, b B) (Output[R], error) { return Value(f(a, b)), nil })
}

// Apply3 is [Apply] for three outputs.
func Apply3[OA OutputOf[A], OB OutputOf[B], OC OutputOf[C], A, B, C, R any](a OA, b OB, c OC, f func(A, B, C) R) Output[R] {
	return Then3(a, b, c, func(_ *Context, a A, b B, c C) (Output[R], error) { return Value(f(a, b, c)), nil })
}

// Apply4 is [Apply] for four outputs.
func Apply4[OA OutputOf[A], OB OutputOf[B], OC OutputOf[C], OD OutputOf[D], A, B, C, D, R any](a OA, b OB, c OC, d OD, f func(A, B, C, D) R) Output[R] {
	return Then4(a, b, c, d, func(_ *Context, a A, b B, c C, d D) (Output[R], error) { return Value(f(a, b, c, d)), nil })
}

// Then is like [Apply], but f returns any input, such as another output or a
// [List] of args, and may declare resources. An error from f fails the run.
func Then[O OutputOf[T], I Input[R], T, R any](output O, f func(*Context, T) (I, error)) Output[R] {
	var v T
	return callback[R](func(ctx *Context) (any, error) { return f(ctx, v) }, argument{output, &v})
}

// Then2 is [Then] for two outputs.
func Then2[OA OutputOf[A], OB OutputOf[B], I Input[R], A, B, R any](a OA, b OB, f func(*Context, A, B) (I, error)) Output[R] {
	var va A
	var vb B
	run := func(ctx *Context) (any, error) { return f(ctx, va, vb) }
	return callback[R](run, argument{a, &va}, argument{b, &vb})
}

// Then3 is [Then] for three outputs.
func Then3[OA OutputOf[A], OB OutputOf[B], OC OutputOf[C], I Input[R], A, B, C, R any](a OA, b OB, c OC, f func(*Context, A, B, C) (I, error)) Output[R] {
	var va A
	var vb B
	var vc C
	run := func(ctx *Context) (any, error) { return f(ctx, va, vb, vc) }
	return callback[R](run, argument{a, &va}, argument{b, &vb}, argument{c, &vc})
}

// Then4 is [Then] for four outputs.
func Then4[OA OutputOf[A], OB OutputOf[B], OC OutputOf[C], OD OutputOf[D], I Input[R], A, B, C, D, R any](a OA, b OB, c OC, d OD, f func(*Context, A, B, C, D) (I, error)) Output[R] {
	var va A
	var vb B
	var vc C
	var vd D
	run := func(ctx *Context) (any, error) { return f(ctx, va, vb, vc, vd) }
	return callback[R](run, argument{a, &va}, argument{b, &vb}, argument{c, &vc}, argument{d, &vd})
}

// argument is an output, and where its value goes before a callback runs.
type argument struct{ output, target any }

func callback[R any](run func(*Context) (any, error), arguments ...argument) Output[R] {
	return Output[R]{RawNode: applyNode(run, arguments)}
}

func applyNode(run func(*Context) (any, error), arguments []argument) wire.RawNode {
	outputs := make([]any, len(arguments))
	for i, argument := range arguments {
		outputs[i] = argument.output
	}
	return wire.Apply(wire.Unary("all", outputs), func(all any) (any, error) {
		for i, value := range all.([]any) {
			if err := wire.Decode(value, arguments[i].target); err != nil {
				return nil, err
			}
		}
		return run(&Context{})
	})
}

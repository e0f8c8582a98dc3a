package wire

import "slices"

// Option is an option of a resource or a function call, in the protocol's form.
type Option struct {
	Name  string
	Value any
}

// ResourceOption is an [Option] that a resource takes.
type ResourceOption interface{ forResource() }

// InvokeOption is an [Option] that a function takes.
type InvokeOption interface{ forInvoke() }

func (Option) forResource() {}
func (Option) forInvoke()   {}

// Merge adds options to merged and returns it. Nil ones are skipped, and lists add up.
func Merge[O any](merged Message, options []O) Message {
	for _, given := range options {
		option, isSet := any(given).(Option)
		if !isSet {
			continue
		}
		if earlier, isList := merged[option.Name].([]any); isList {
			option.Value = slices.Concat(earlier, option.Value.([]any))
		}
		if items, isList := option.Value.([]any); !isList || len(items) > 0 {
			merged[option.Name] = option.Value
		}
	}
	return merged
}

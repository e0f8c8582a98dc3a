package wire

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

// Options merges options, skipping nil ones. Lists add up.
func Options[O any](options []O) Message {
	merged := Message{}
	for _, given := range options {
		option, isSet := any(given).(Option)
		if !isSet {
			continue
		}
		if items, isList := option.Value.([]any); isList {
			if earlier, found := merged[option.Name].([]any); found {
				option.Value = append(earlier[:len(earlier):len(earlier)], items...)
			}
		}
		merged[option.Name] = option.Value
	}
	return merged
}

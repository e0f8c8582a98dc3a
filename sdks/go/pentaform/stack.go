package pentaform

import "pentaform.local/pentaform/internal/wire"

// StackReference names another stack, for [StackOutput].
type StackReference struct {
	Stack string

	// Project is the folder of the stack's project, from this one's. Empty means this project.
	Project string
}

// StackOutput is an output of another stack, read as a T. It is absent if the
// stack has none of that name.
func StackOutput[T any](stack StackReference, name string) OptionalOutput[T] {
	fields := wire.Message{"stack": stack.Stack, "name": name, "at": wire.Caller()}
	if stack.Project != "" {
		fields["project"] = stack.Project
	}
	return OptionalOutput[T]{RawNode: wire.Node("stackOutput", fields)}
}

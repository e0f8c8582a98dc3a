package pentaform

import "pentaform.local/pentaform/internal/wire"

// Resource is a resource of a generated SDK, or a [Component].
type Resource interface {
	wire.Resource

	// URN is the name by which the engine knows the resource.
	URN() Output[string]
}

// ProviderResource is an explicit provider: a package's Provider resource.
type ProviderResource interface {
	Resource
	wire.Provider
}

// Reference is what a property that refers to a resource of type R holds. The
// resource itself is an input of it.
type Reference[R any] struct {
	_    struct{} `kind:"reference"`
	URN  string   `pf:"urn"`
	Type string   `pf:"type"`

	// ID is nil for a resource that has none.
	ID *string `pf:"id"`
}

// ReferenceOutput is an output of a [Reference].
type ReferenceOutput[R any] Output[Reference[R]]

// InputOf implements [Input].
func (ReferenceOutput[R]) InputOf(Reference[R]) {}

// URN is the URN of the resource that is referred to.
func (o ReferenceOutput[R]) URN() Output[string] {
	return Output[string]{RawNode: wire.Get(o.RawNode, "urn")}
}

// ID is the id of the resource that is referred to.
func (o ReferenceOutput[R]) ID() OptionalOutput[string] {
	return OptionalOutput[string]{RawNode: wire.Get(o.RawNode, "id")}
}

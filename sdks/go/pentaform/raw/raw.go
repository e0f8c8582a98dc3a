// Package raw is the untyped base that generated SDKs are built on. Programs have
// no need of it, and it changes with the generator.
//
// What an SDK calls from thousands of places is not inlined, which keeps it quick to compile.
package raw

import (
	pf "pentaform.local/pentaform"
	"pentaform.local/pentaform/internal/wire"
)

// ComponentResource is the base of a resource that has no id.
type ComponentResource struct{ wire.RawResource }

// URN is the name by which the engine knows the resource.
//
//go:noinline
func (r ComponentResource) URN() pf.Output[string] {
	return pf.Output[string]{RawNode: wire.Identity("urn", r)}
}

// CustomResource is the base of a resource that a provider manages.
type CustomResource struct{ ComponentResource }

// ID is the provider's id of the resource.
//
//go:noinline
func (r CustomResource) ID() pf.Output[string] {
	return pf.Output[string]{RawNode: wire.Identity("id", r)}
}

// ProviderResource is the base of an explicit provider.
type ProviderResource struct {
	wire.RawProvider
	CustomResource
}

// NewComponentResource declares a component.
func NewComponentResource(_ *pf.Context, token, name string, args any, options []pf.ResourceOption) ComponentResource {
	return ComponentResource{wire.Declare(draft(token, name, args, options))}
}

// NewCustomResource declares a resource.
//
//go:noinline
func NewCustomResource(ctx *pf.Context, token, name string, args any, options []pf.ResourceOption) CustomResource {
	return CustomResource{NewComponentResource(ctx, token, name, args, options)}
}

// NewProviderResource declares an explicit provider.
func NewProviderResource(ctx *pf.Context, token, name string, args any, options []pf.ResourceOption) ProviderResource {
	return ProviderResource{CustomResource: NewCustomResource(ctx, token, name, args, options)}
}

// LookUp reads an existing resource without managing it. The state may be nil.
//
//go:noinline
func LookUp(_ *pf.Context, token, name string, id, state any, options []pf.ResourceOption) CustomResource {
	if id == nil {
		wire.Fail("the id to look up %q by is nil", name)
	}
	lookup := draft(token, name, state, options)
	lookup.Lookup = wire.Encode(id)
	return CustomResource{ComponentResource{wire.Declare(lookup)}}
}

func draft(token, name string, args any, options []pf.ResourceOption) wire.Draft {
	return wire.Draft{Token: token, Name: name, Inputs: wire.Fields(args), Options: wire.Merge(wire.Message{}, options)}
}

// Property is an output of a resource.
//
//go:noinline
func Property(resource wire.Resource, name string) wire.RawNode {
	return wire.Property(resource, name)
}

// Field is a property of an object.
//
//go:noinline
func Field(object wire.RawNode, name string) wire.RawNode {
	return wire.Get(object, name)
}

// Setting is a setting of a package.
func Setting(pkg, key string) wire.RawNode {
	return wire.Node("config", wire.Message{"package": pkg, "key": key})
}

// Invoke calls a function. The args are a struct or a map.
//
//go:noinline
func Invoke(_ *pf.Context, token string, args any, options []pf.InvokeOption) wire.RawNode {
	return invoke(token, wire.Fields(args), options)
}

// Call calls a method of a resource.
func Call(_ *pf.Context, receiver wire.Resource, token string, args any) wire.RawNode {
	fields := wire.Fields(args)
	fields["__self__"] = wire.Encode(receiver)
	return invoke(token, fields, nil)
}

func invoke(token string, args wire.Message, options []pf.InvokeOption) wire.RawNode {
	merged := wire.Merge(wire.Message{}, options)
	return wire.Node("invoke", wire.Message{"token": token, "args": args, "options": merged, "at": wire.Caller()})
}

// Wait blocks until a function has answered, and stores the answer in what result
// points to, unless that is nil.
//
//go:noinline
func Wait(call wire.RawNode, result any) error {
	value, err := wire.Wait(call)
	if err != nil || result == nil {
		return err
	}
	return wire.Decode(value, result)
}

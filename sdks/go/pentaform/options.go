package pentaform

import (
	"time"

	"pentaform.local/pentaform/internal/wire"
)

// ResourceOption changes how the engine manages a resource. A nil one is ignored.
// Options that take a list add up; of any other, the last one given counts.
type ResourceOption interface{ wire.ResourceOption }

// InvokeOption changes how a function is called. A nil one is ignored.
type InvokeOption interface{ wire.InvokeOption }

// ResourceOrInvokeOption is an option for resources and functions alike.
type ResourceOrInvokeOption interface {
	ResourceOption
	InvokeOption
}

// Parent makes the resource a child of another, whose provider and protection it inherits.
func Parent(parent Resource) ResourceOrInvokeOption {
	return wire.Option{Name: "parent", Value: wire.Number(parent)}
}

// Provider uses an explicit provider in place of the package's default one.
func Provider(provider ProviderResource) ResourceOrInvokeOption {
	return wire.Option{Name: "provider", Value: wire.Number(provider)}
}

// Providers gives the resource's descendants a provider for each of these packages.
func Providers(providers ...ProviderResource) ResourceOption {
	return listOption("providers", providers, func(provider ProviderResource) any { return wire.Number(provider) })
}

// DependsOn waits for resources whose outputs are not among the inputs.
func DependsOn(resources ...Resource) ResourceOrInvokeOption {
	return listOption("dependsOn", resources, func(resource Resource) any { return wire.Number(resource) })
}

// DeletedWith skips the resource's own deletion when owner is deleted too.
func DeletedWith(owner Resource) ResourceOption {
	return wire.Option{Name: "deletedWith", Value: wire.Number(owner)}
}

// Protect refuses to delete or replace the resource.
func Protect() ResourceOption {
	return wire.Option{Name: "protect", Value: true}
}

// Unprotect turns off the protection that the resource would inherit from its parent.
func Unprotect() ResourceOption {
	return wire.Option{Name: "protect", Value: false}
}

// CreateBeforeDelete makes a replacement before it deletes the old object.
func CreateBeforeDelete() ResourceOption {
	return wire.Option{Name: "createBeforeDelete", Value: true}
}

// RetainOnDelete forgets the object in place of deleting it.
func RetainOnDelete() ResourceOption {
	return wire.Option{Name: "retainOnDelete", Value: true}
}

// Import adopts the existing object with this id in place of creating one.
func Import(id string) ResourceOption {
	return wire.Option{Name: "import", Value: id}
}

// IgnoreChanges leaves properties as they are once the resource exists. A path is
// text such as "Tags.Name" or "Rules[*].Port", in Go's spelling or the schema's.
func IgnoreChanges(paths ...string) ResourceOption {
	return pathsOption("ignoreChanges", paths)
}

// ReplaceOnChanges replaces the resource when one of these paths changes.
func ReplaceOnChanges(paths ...string) ResourceOption {
	return pathsOption("replaceOnChanges", paths)
}

// AdditionalSecretOutputs marks the outputs at these paths as secret.
func AdditionalSecretOutputs(paths ...string) ResourceOption {
	return pathsOption("additionalSecretOutputs", paths)
}

// Timeouts limits how long a provider may take. Zero leaves the
// provider's own limit.
type Timeouts struct {
	Create, Update, Delete time.Duration
}

// WithTimeouts gives a resource these timeouts.
func WithTimeouts(timeouts Timeouts) ResourceOption {
	seconds := wire.Message{}
	for action, limit := range map[string]time.Duration{"create": timeouts.Create, "update": timeouts.Update, "delete": timeouts.Delete} {
		if limit != 0 {
			seconds[action] = limit.Seconds()
		}
	}
	return wire.Option{Name: "timeouts", Value: seconds}
}

// Alias is an identity that a resource had before. What is left out is as it is now.
type Alias struct {
	Name string

	// Type is a token, such as "aws:s3:Bucket".
	Type   string
	Parent Resource

	// NoParent says that the resource had no parent.
	NoParent bool

	// URN is the whole identity, in place of the other fields.
	URN string
}

// Aliases keeps the existing object when a resource is renamed or moved.
func Aliases(aliases ...Alias) ResourceOption {
	return listOption("aliases", aliases, func(alias Alias) any {
		fields := wire.Message{}
		for key, text := range map[string]string{"name": alias.Name, "type": alias.Type, "urn": alias.URN} {
			if text != "" {
				fields[key] = text
			}
		}
		if alias.Parent != nil {
			fields["parent"] = wire.Number(alias.Parent)
		}
		if alias.NoParent {
			fields["noParent"] = true
		}
		return fields
	})
}

func pathsOption(name string, paths []string) wire.Option {
	return listOption(name, paths, func(path string) any { return path })
}

func listOption[T any](name string, items []T, encode func(T) any) wire.Option {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = encode(item)
	}
	return wire.Option{Name: name, Value: list}
}

package wire

import "slices"

// RawResource is a resource or component node. Every resource type embeds one.
type RawResource struct{ node RawNode }

func (r RawResource) outputs() RawNode { return r.node }

// Resource is what embeds a [RawResource].
type Resource interface{ outputs() RawNode }

// RawProvider marks the resource type that embeds it as a provider.
type RawProvider struct{}

func (RawProvider) isProvider() {}

// Provider is what embeds a [RawProvider].
type Provider interface{ isProvider() }

// Draft is a declaration that has not been sent. Its values are already encoded.
type Draft struct {
	Token   string
	Name    string
	Options Message

	// Inputs is nil for a component that the program defines.
	Inputs Message

	// Lookup is the id of a resource that is only read.
	Lookup any
}

// Transform may change a draft. It is an item of the option "transforms".
type Transform func(*Draft)

// Declare sends a declaration, after its own transforms and its ancestors' have seen it.
func Declare(draft Draft) RawResource {
	s := Current()
	var transforms []Transform
	own, _ := draft.Options["transforms"].([]any)
	for _, transform := range own {
		transforms = append(transforms, transform.(Transform))
	}
	delete(draft.Options, "transforms")
	parent, _ := draft.Options["parent"].(int)
	s.mu.Lock()
	transforms = slices.Concat(transforms, s.transforms[parent])
	s.mu.Unlock()

	op, fields := "component", Message{"token": draft.Token, "name": Encode(draft.Name), "at": Caller()}
	if draft.Inputs != nil {
		for _, transform := range transforms {
			transform(&draft)
		}
		op, fields["inputs"] = "resource", draft.Inputs
	}
	if draft.Lookup != nil {
		fields["lookup"] = draft.Lookup
	}
	fields["options"] = draft.Options

	s.mu.Lock()
	defer s.mu.Unlock()
	node := s.node(op, fields)
	if len(transforms) > 0 {
		s.transforms[node.id] = transforms
	}
	return RawResource{node}
}

// Property sends the node for one of a resource's outputs.
func Property(resource Resource, name string) RawNode {
	return Get(RawNode{id: Number(resource)}, name)
}

// Identity sends the node for a resource's "id", "urn" or "reference".
func Identity(op string, resource Resource) RawNode {
	return Node(op, Message{"resource": Number(resource)})
}

// Number is how options and other nodes refer to a resource.
func Number(resource Resource) int {
	if isNil(resource) || resource.outputs().id == 0 {
		Fail("this resource is nil or a zero value: make it with its New function")
	}
	return resource.outputs().id
}

package wire

import (
	"errors"
	"fmt"
	"io"
)

// RawNode is the number of a node. Every output type embeds one. It has a single
// method, as the compiler copies each method to every type that embeds it.
type RawNode struct {
	// NotJSON is where encoding/json stops.
	NotJSON notJSON

	id int
}

// Format writes the marker that the engine refuses, whatever the verb.
func (RawNode) Format(out fmt.State, _ rune) {
	_, _ = io.WriteString(out, "<pentaform.Output: use format or json>")
}

type notJSON struct{}

func (notJSON) MarshalJSON() ([]byte, error) {
	return nil, errors.New("an output has no value yet: use pentaform.JSON")
}

// expression refers to the node.
func (n RawNode) expression() any {
	if n.id == 0 {
		Fail("this output is a zero value: outputs come from resources and from functions such as pentaform.Value")
	}
	return Message{"node": n.id}
}

// Node sends a node whose fields are already encoded.
func Node(op string, fields Message) RawNode {
	s := Current()
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.node(op, fields)
}

func (s *Session) node(op string, fields Message) RawNode {
	s.lastID++
	fields["type"], fields["id"], fields["op"] = "node", s.lastID, op
	s.write(fields)
	return RawNode{id: s.lastID}
}

// Unary sends a node that is made from one value.
func Unary(op string, of any) RawNode {
	return Node(op, Message{"of": Encode(of)})
}

// Get sends the node for a property, an entry or an element.
func Get(of, key any) RawNode {
	return Node("get", Message{"of": Encode(of), "key": Encode(key), "at": Caller()})
}

type callback struct {
	at  *Location
	run func(value any) (any, error)
}

// Apply sends a node whose value comes from run, once the engine knows that of
// the input. The argument of run is for [Decode].
func Apply(of any, run func(value any) (any, error)) RawNode {
	at := Caller()
	fields := Message{"of": Encode(of), "at": at}
	s := Current()
	s.mu.Lock()
	defer s.mu.Unlock()
	node := s.node("apply", fields)
	s.callbacks[node.id] = callback{at: at, run: run}
	return node
}

// Wait blocks until the engine has the value of an invoke node, and returns it
// for [Decode].
func Wait(node RawNode) (any, error) {
	answer := make(chan incoming, 1)
	s := Current()
	s.mu.Lock()
	s.waits[node.id] = answer
	s.write(Message{"type": "wait", "node": node.id})
	s.flush()
	s.mu.Unlock()

	result := <-answer
	if result.Error != nil {
		return nil, errors.New(*result.Error)
	}
	return result.Value, nil
}

// RawResource is a resource node. Every resource type embeds one.
type RawResource struct{ node RawNode }

func (r RawResource) outputs() RawNode { return r.node }

// Resource is what embeds a [RawResource].
type Resource interface{ outputs() RawNode }

// Declare sends a resource node.
func Declare(fields Message) RawResource {
	return RawResource{Node("resource", fields)}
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

// RawProvider marks the resource type that embeds it as a provider.
type RawProvider struct{}

func (RawProvider) isProvider() {}

// Provider is what embeds a [RawProvider].
type Provider interface{ isProvider() }

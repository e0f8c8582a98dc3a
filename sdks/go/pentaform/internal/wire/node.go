package wire

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"
)

// RawNode is the number of a node. Every output type has one in an exported field,
// where fmt and encoding/json come upon its methods.
type RawNode struct{ id int }

// Format writes the marker that the engine refuses, whatever the verb.
func (RawNode) Format(out fmt.State, _ rune) {
	_, _ = io.WriteString(out, "<pentaform.Output: use format or json>")
}

// MarshalJSON fails.
func (RawNode) MarshalJSON() ([]byte, error) {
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

// lastID outlives a session, so that the engine refuses an output of an earlier test's.
var lastID atomic.Int64

// node needs s.mu, which keeps nodes in the order of their numbers.
func (s *Session) node(op string, fields Message) RawNode {
	id := int(lastID.Add(1))
	fields["type"], fields["id"], fields["op"] = "node", id, op
	s.write(fields)
	return RawNode{id: id}
}

// Unary sends a node that is made from one value.
func Unary(op string, of any) RawNode {
	return Node(op, Message{"of": Encode(of)})
}

// Get sends the node for a property, an entry or an element.
func Get(of, key any) RawNode {
	return Node("get", Message{"of": Encode(of), "key": Encode(key), "at": Caller()})
}

// Element is [Get] for a list. It is not inlined, as an SDK has hundreds of list types.
//
//go:noinline
func Element(list RawNode, position int) RawNode {
	return Get(list, position)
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
	answer := make(chan Message, 1)
	s := Current()
	s.mu.Lock()
	s.waits[node.id] = answer
	s.mu.Unlock()
	s.sendNow(Message{"type": "wait", "node": node.id})

	select {
	case result := <-answer:
		if problem, failed := result["error"].(string); failed {
			return nil, errors.New(problem)
		}
		return result["value"], nil
	case <-s.ended:
		return nil, errors.New("the engine has ended the run")
	}
}

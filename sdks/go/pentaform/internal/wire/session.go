// Package wire speaks the engine's protocol: it numbers and sends nodes, serves
// callbacks, and converts between Go values and the protocol's JSON.
package wire

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
)

const protocol = 1

// Message is a message of the protocol, or the fields of a node.
type Message = map[string]any

// Hello is what the engine tells a program before it starts.
type Hello struct {
	Protocol     int
	Project      string
	Stack        string
	Config       map[string]string
	SecretConfig []string
}

// Session is a program's connection to the engine. It is safe for concurrent use.
type Session struct {
	Hello Hello

	conn  *os.File
	calls chan Message
	// ended is closed when the engine has no more to say; ending is then set.
	ended  chan struct{}
	ending Message

	mu         sync.Mutex
	out        *bufio.Writer
	failed     bool
	callbacks  map[int]callback
	waits      map[int]chan Message
	transforms map[int][]Transform
}

var ambient atomic.Pointer[Session]

// Current is the ambient session.
func Current() *Session {
	session := ambient.Load()
	if session == nil {
		Fail("outputs and resources can be made only inside pentaform.Run")
	}
	return session
}

// Connect opens the ambient session. Under test, mock answers in a provider's place.
func Connect(address string, mock func(request Message) Message) (*Session, error) {
	conn, err := dial(address)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the engine at %s: %w", address, err)
	}
	s := &Session{
		conn:       conn,
		calls:      make(chan Message, 1),
		ended:      make(chan struct{}),
		out:        bufio.NewWriter(conn),
		callbacks:  map[int]callback{},
		waits:      map[int]chan Message{},
		transforms: map[int][]Transform{},
	}
	in := json.NewDecoder(conn)
	in.UseNumber()
	if err = in.Decode(&s.Hello); err == nil && s.Hello.Protocol != protocol {
		err = fmt.Errorf("it speaks protocol %d and this SDK speaks %d; run `pentaform install`", s.Hello.Protocol, protocol)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot talk to the engine: %w", err), conn.Close())
	}
	s.Send(Message{"type": "hello", "protocol": protocol})
	ambient.Store(s)
	go s.listen(in, mock)
	return s, nil
}

// Close ends the ambient session.
func (s *Session) Close() error {
	ambient.Store(nil)
	return s.conn.Close()
}

// Ending waits for the engine's last message, exit or report. It is nil if the
// engine went without one.
func (s *Session) Ending() Message {
	<-s.ended
	return s.ending
}

func (s *Session) listen(in *json.Decoder, mock func(Message) Message) {
	defer close(s.ended)
	defer close(s.calls)
	for {
		var message Message
		if in.Decode(&message) != nil {
			return
		}
		switch kind := message["type"]; {
		case kind == "call":
			s.calls <- message
		case kind == "result":
			if answer, found := take(s, s.waits, message); found {
				answer <- message
			}
		case kind == "mock" && mock != nil:
			s.sendNow(mock(message))
		case kind == "exit", kind == "report":
			s.ending = message
			return
		}
	}
}

// take removes what a node left for the engine's message about it.
func take[T any](s *Session, pending map[int]T, message Message) (T, bool) {
	node, _ := untyped(message["node"]).(int)
	s.mu.Lock()
	defer s.mu.Unlock()
	entry, found := pending[node]
	delete(pending, node)
	return entry, found
}

// Serve runs the program, then its callbacks until the engine has finished. If
// the user's code fails, Serve tells the engine and returns that failure.
func (s *Session) Serve(program func() error) error {
	err := s.turn(nil, func() (Message, error) {
		return Message{"type": "done"}, program()
	})
	for err == nil {
		call, isOpen := <-s.calls
		if !isOpen {
			break
		}
		called, found := take(s, s.callbacks, call)
		err = s.turn(called.at, func() (Message, error) {
			if !found {
				return nil, fmt.Errorf("the engine called node %v, which has no callback", call["node"])
			}
			result, err := called.run(call["value"])
			if err != nil {
				return nil, err
			}
			return Message{"type": "return", "node": call["node"], "value": Encode(result)}, nil
		})
	}
	return err
}

// turn runs the user's code and sends either its reply or its failure.
func (s *Session) turn(at *Location, code func() (Message, error)) error {
	reply, err := Guarded(code)
	if err != nil {
		var f *fault
		if errors.As(err, &f) && f.at != nil {
			at = f.at
		}
		reply = Message{"type": "fail", "message": err.Error(), "at": at}
	}
	s.sendNow(reply)
	return err
}

// Send queues a message.
func (s *Session) Send(message Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(message)
}

// Neither sendNow nor write reports a closed socket: listen sees it too.
func (s *Session) sendNow(message Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(message)
	_ = s.out.Flush()
}

// write drops what other goroutines still send after a failure.
func (s *Session) write(message Message) {
	if s.failed && message["type"] != "mocked" {
		return
	}
	s.failed = s.failed || message["type"] == "fail"
	_ = json.NewEncoder(s.out).Encode(message)
}

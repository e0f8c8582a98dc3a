// Package wire speaks the engine's protocol: it numbers and sends nodes, serves
// callbacks, and converts between Go values and the protocol's JSON.
package wire

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"sync/atomic"
)

const protocol = 1

// Message is a message for the engine, or the fields of a node.
type Message = map[string]any

// Hello is what the engine tells a program before it starts.
type Hello struct {
	Protocol     int
	Project      string
	Stack        string
	Config       map[string]string
	SecretConfig []string
}

// incoming is any later message from the engine.
type incoming struct {
	Type  string
	Node  int
	Value any
	Error *string
}

// Session is a program's connection to the engine. It is safe for concurrent use.
type Session struct {
	Hello Hello

	// turns carries the messages that hand control back to the program: call and exit.
	turns chan incoming

	mu        sync.Mutex
	out       *bufio.Writer
	lastID    int
	callbacks map[int]callback
	waits     map[int]chan incoming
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

// Connect opens the ambient session with the engine that started this process.
func Connect() (*Session, error) {
	address := os.Getenv("PENTAFORM_ENGINE")
	if address == "" {
		return nil, errors.New("this is a Pentaform program: run it with `pentaform preview` or `pentaform up`")
	}
	path, isUnix := strings.CutPrefix(address, "unix:")
	if !isUnix {
		return nil, fmt.Errorf("PENTAFORM_ENGINE is %q, but this SDK knows only unix:PATH", address)
	}
	conn, err := net.Dial("unix", path)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the engine: %w", err)
	}
	s := &Session{
		turns:     make(chan incoming, 1),
		out:       bufio.NewWriter(conn),
		callbacks: map[int]callback{},
		waits:     map[int]chan incoming{},
	}
	in := json.NewDecoder(conn)
	in.UseNumber()
	if err := in.Decode(&s.Hello); err != nil {
		return nil, fmt.Errorf("cannot read the engine's greeting: %w", err)
	}
	if s.Hello.Protocol != protocol {
		return nil, fmt.Errorf("the engine speaks protocol %d and this SDK speaks %d: run `pentaform install`", s.Hello.Protocol, protocol)
	}
	s.Send(Message{"type": "hello", "protocol": protocol})
	ambient.Store(s)
	go s.listen(in)
	return s, nil
}

// listen routes the engine's messages until it says exit.
func (s *Session) listen(in *json.Decoder) {
	for {
		var message incoming
		if in.Decode(&message) != nil {
			os.Exit(1) // The engine has gone, and has said why itself.
		}
		if message.Type == "result" {
			take(s, s.waits, message.Node) <- message
			continue
		}
		s.turns <- message
		if message.Type == "exit" {
			return
		}
	}
}

// take removes what a node left for the engine's answer.
func take[T any](s *Session, pending map[int]T, node int) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	entry, found := pending[node]
	if !found {
		fmt.Fprintf(os.Stderr, "pentaform: the engine answered node %d, which awaits nothing\n", node)
		os.Exit(1)
	}
	delete(pending, node)
	return entry
}

// Serve runs the program, then its callbacks until the engine says exit. If the
// user's code fails, Serve tells the engine and ends the process.
func (s *Session) Serve(program func() error) {
	s.turn(nil, func() (Message, error) {
		return Message{"type": "done"}, program()
	})
	for message := range s.turns {
		if message.Type == "exit" {
			return
		}
		called := take(s, s.callbacks, message.Node)
		s.turn(called.at, func() (Message, error) {
			result, err := called.run(message.Value)
			if err != nil {
				return nil, err
			}
			return Message{"type": "return", "node": message.Node, "value": Encode(result)}, nil
		})
	}
}

// turn runs the user's code and sends either its reply or its failure.
func (s *Session) turn(at *Location, code func() (Message, error)) {
	defer func() {
		if cause := recover(); cause != nil {
			s.fail(recovered(cause, at))
		}
	}()
	reply, err := code()
	if err != nil {
		s.fail(&fault{message: err.Error(), at: at})
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(reply)
	s.flush()
}

func (s *Session) fail(f *fault) {
	message := Message{"type": "fail", "message": f.message}
	if f.at != nil {
		message["at"] = f.at
	}
	s.mu.Lock() // Never released: no other goroutine may write after fail.
	s.write(message)
	s.flush()
	os.Exit(1)
}

// Send queues a message.
func (s *Session) Send(message Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(message)
}

func (s *Session) write(message Message) {
	if err := json.NewEncoder(s.out).Encode(message); err != nil {
		os.Exit(1) // Encode made the values, so only the socket can have failed.
	}
}

func (s *Session) flush() {
	if s.out.Flush() != nil {
		os.Exit(1)
	}
}

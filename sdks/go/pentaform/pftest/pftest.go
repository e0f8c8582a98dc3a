// Package pftest runs a program in a unit test: the real engine resolves, with no
// state, and the test stands in for every provider.
//
// Inputs and outputs are maps, slices and scalars, with properties in Go's spelling.
package pftest

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"

	pf "pentaform.local/pentaform"
	"pentaform.local/pentaform/internal/wire"
)

// Call is what a provider is asked.
type Call struct {
	Type   string
	Inputs map[string]any

	// Name is a resource's logical name.
	Name string

	// ID is what a look-up asks for.
	ID string
}

// Created is a resource mock's answer. An empty ID becomes the logical name with
// "-id" after it.
type Created struct {
	ID      string
	Outputs map[string]any
}

// Mocks answer in a provider's place, one call at a time; each may be nil. An
// output that is left out repeats the input of its name, and an error fails the call.
type Mocks struct {
	Resource func(Call) (Created, error)
	Lookup   func(Call) (map[string]any, error)

	// Function returns the function's result type, or a map.
	Function func(Call) (any, error)
}

// Options set up a run. The zero value has no mocks and no settings.
type Options struct {
	Mocks Mocks

	// Config holds the stack's settings as text, a structured one as JSON.
	Config map[string]string
}

// Resource is a resource that a run made. Parent and Dependencies are URNs.
type Resource struct {
	URN, Type, Name, ID, Parent string
	Inputs, Outputs             map[string]any

	// Secrets names the inputs and outputs that hold a secret.
	Secrets      []string
	Dependencies []string
}

// Result is what a run made.
type Result struct {
	Resources []Resource
	Outputs   map[string]any

	// SecretOutputs names those of Outputs that are secret.
	SecretOutputs []string
}

// Resource is the one resource with a logical name. It panics unless there is exactly one.
func (r *Result) Resource(name string) Resource {
	var found []Resource
	for _, resource := range r.Resources {
		if resource.Name == name {
			found = append(found, resource)
		}
	}
	if len(found) != 1 {
		panic(fmt.Sprintf("the run has %d resources named %q", len(found), name))
	}
	return found[0]
}

// A process has one session at a time, so parallel tests take turns.
var turn sync.Mutex

// Run runs a program as `pentaform up` would on an empty stack.
// Call it in the project's folder or below. PENTAFORM_BIN names the pentaform
// binary if that is not on PATH.
func Run(program func(*pf.Context) error, options Options) (*Result, error) {
	turn.Lock()
	defer turn.Unlock()

	engine := exec.Command(cmp.Or(os.Getenv("PENTAFORM_BIN"), "pentaform"), "mock")
	for key, value := range options.Config {
		engine.Args = append(engine.Args, "--config="+key+"="+value)
	}
	engine.Stderr = os.Stderr
	stdout, err := engine.StdoutPipe()
	if err == nil {
		err = engine.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("%w; put pentaform on PATH or set PENTAFORM_BIN", err)
	}
	// The report says how the run went, and the engine ends when its socket closes.
	defer func() { _ = engine.Wait() }()

	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return nil, errNoReport
	}
	session, err := wire.Connect(strings.TrimSpace(address), options.Mocks.answer)
	if err != nil {
		return nil, errors.Join(err, engine.Process.Kill())
	}
	defer session.Close()
	cause := session.Serve(func() error { return program(&pf.Context{}) })
	return result(session.Ending(), cause)
}

var errNoReport = errors.New("`pentaform mock` ended with no report; its standard error says why")

// runError has the engine's words, and wraps what the program returned.
type runError struct {
	errors []string
	cause  error
}

func (e *runError) Error() string { return strings.Join(e.errors, "\n") }
func (e *runError) Unwrap() error { return e.cause }

func result(report wire.Message, cause error) (*Result, error) {
	if report == nil {
		return nil, errors.Join(errNoReport, cause)
	}
	if problems := field[[]string](report, "errors"); len(problems) > 0 {
		return nil, &runError{problems, cause}
	}
	made := &Result{
		Outputs:       field[map[string]any](report, "outputs"),
		SecretOutputs: field[[]string](report, "secretOutputs"),
	}
	resources, _ := report["resources"].([]any)
	for _, item := range resources {
		state, _ := item.(wire.Message)
		made.Resources = append(made.Resources, Resource{
			URN:          field[string](state, "urn"),
			Type:         field[string](state, "token"),
			Name:         field[string](state, "name"),
			ID:           field[string](state, "id"),
			Parent:       field[string](state, "parent"),
			Inputs:       field[map[string]any](state, "inputs"),
			Outputs:      field[map[string]any](state, "outputs"),
			Secrets:      field[[]string](state, "secrets"),
			Dependencies: field[[]string](state, "dependencies"),
		})
	}
	return made, nil
}

// field is a field of the engine's message, or the zero value if it has none.
func field[T any](message wire.Message, name string) (value T) {
	if message[name] != nil {
		if err := wire.Decode(message[name], &value); err != nil {
			panic(fmt.Errorf("the engine's %q: %w", name, err))
		}
	}
	return value
}

func (m Mocks) answer(request wire.Message) wire.Message {
	reply, err := wire.Guarded(func() (wire.Message, error) {
		id, outputs, err := m.ask(field[string](request, "kind"), Call{
			Type:   field[string](request, "token"),
			Inputs: field[map[string]any](request, "inputs"),
			Name:   field[string](request, "name"),
			ID:     field[string](request, "id"),
		})
		reply := wire.Message{}
		if id != "" {
			reply["id"] = id
		}
		if outputs != nil {
			reply["outputs"] = wire.Encode(outputs)
		}
		return reply, err
	})
	if err != nil {
		reply = wire.Message{"error": err.Error()}
	}
	reply["type"], reply["request"] = "mocked", request["request"]
	return reply
}

func (m Mocks) ask(kind string, call Call) (id string, outputs any, err error) {
	switch {
	case kind == "resource" && m.Resource != nil:
		created, err := m.Resource(call)
		return created.ID, created.Outputs, err
	case kind == "lookup" && m.Lookup != nil:
		outputs, err = m.Lookup(call)
	case kind == "function" && m.Function != nil:
		outputs, err = m.Function(call)
	}
	return "", outputs, err
}

package pentaform

import (
	"fmt"
	"io"
	"strings"

	"pentaform.local/pentaform/internal/wire"
)

// Format is fmt.Sprintf for arguments that may be outputs. An output is a string,
// a number or a boolean, and takes %v, %s, %d or %t with no flags; for more, use [Apply].
func Format(format string, args ...any) Output[string] {
	if false {
		_ = fmt.Sprintf(format, args...) // Has go vet check calls as it does Sprintf's.
	}
	// fmt does the parsing, and leaves a separator wherever an output goes.
	gaps := &gaps{}
	plain := make([]any, len(args))
	for i, arg := range args {
		plain[i] = arg
		if node, isOutput := wire.NodeOf(arg); isOutput {
			plain[i] = gap{gaps, node}
		}
	}
	text := fmt.Sprintf(format, plain...)
	texts := strings.SplitN(text, separator, len(gaps.nodes)+1)
	if gaps.unsupported != "" {
		wire.Fail("Format cannot write an output with %s: use %%v, or format it inside Apply", gaps.unsupported)
	}
	parts := []any{texts[0]}
	for i, node := range gaps.nodes {
		parts = append(parts, node, texts[i+1])
	}
	return Output[string]{RawNode: wire.Node("concat", wire.Message{"of": wire.Encode(parts), "at": wire.Caller()})}
}

// separator is not UTF-8, so text that holds one of its own is refused.
const separator = "\xff"

// gaps records the outputs of one call of [Format], in the order of the text.
type gaps struct {
	nodes       []wire.RawNode
	unsupported string
}

type gap struct {
	all  *gaps
	node wire.RawNode
}

func (g gap) Format(out fmt.State, verb rune) {
	switch directive := fmt.FormatString(out, verb); directive {
	case "%v", "%s", "%d", "%t":
		g.all.nodes = append(g.all.nodes, g.node)
		_, _ = io.WriteString(out, separator)
	default:
		g.all.unsupported = directive
	}
}

// Join is the strings of a list, with separator between them.
func Join(separator string, list Input[[]string]) Output[string] {
	fields := wire.Message{"of": wire.Encode(list), "separator": wire.Encode(separator), "at": wire.Caller()}
	return Output[string]{RawNode: wire.Node("join", fields)}
}

// JSON is the compact JSON text, with sorted keys, of maps, slices and structs
// that may hold outputs at any depth. A struct's json tags give names, "-" and
// omitempty. A nil slice or map is an empty one.
func JSON(value any) Output[string] {
	return Output[string]{RawNode: wire.Unary("json", value)}
}

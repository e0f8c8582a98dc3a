package wire

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// layout is what a struct's tags say about its form on the wire.
//
//	pf:"name"            a property, with the schema's name
//	required:"true"      a value that lacks it is not of this type
//	const:"JSON"         sent when the field is unset
//	variant:"true"       a variant of a union; at most one is set
//	discriminator:"name" the property that tells this variant from the others
//	tags:"[JSON]"        the discriminator's values for this variant
//	members:"[JSON]"     the values that an enum variant lists
//	kind:"asset"         on a blank field: the tag that takes the place of "object"
//
// A field with none of these follows the name, "-" and omitempty of its json tag.
type layout struct {
	kind       string
	properties []property
	variants   []variant
}

type property struct {
	index     []int
	name      string
	required  bool
	constant  any
	omitNil   bool
	omitEmpty bool
}

type variant struct {
	index         int
	discriminator string
	tags          []string
	members       []any
}

var layouts sync.Map

func layoutOf(t reflect.Type) *layout {
	if known, found := layouts.Load(t); found {
		return known.(*layout)
	}
	l := &layout{kind: "object"}
	var hidden [][]int
	for _, field := range reflect.VisibleFields(t) {
		if slices.ContainsFunc(hidden, func(outer []int) bool { return isWithin(field.Index, outer) }) {
			continue
		}
		if isFlattened(field) {
			continue
		}
		hidden = append(hidden, field.Index)
		l.add(field)
	}
	layouts.Store(t, l)
	return l
}

func isWithin(index, outer []int) bool {
	return len(index) > len(outer) && slices.Equal(index[:len(outer)], outer)
}

// isFlattened reports whether a field's own fields stand in its place, as in encoding/json.
func isFlattened(field reflect.StructField) bool {
	t := field.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return field.Anonymous && t.Kind() == reflect.Struct && field.Tag.Get("json") == "" && !isOutput(t)
}

func (l *layout) add(field reflect.StructField) {
	name, isProperty := field.Tag.Lookup("pf")
	switch {
	case field.Name == "_" && field.Tag.Get("kind") != "":
		l.kind = field.Tag.Get("kind")
	case !field.IsExported() || field.Tag.Get("json") == "-":
	case field.Tag.Get("variant") != "":
		v := variant{index: field.Index[0], discriminator: field.Tag.Get("discriminator")}
		parseTag(field, "tags", &v.tags)
		parseTag(field, "members", &v.members)
		l.variants = append(l.variants, v)
	case isProperty:
		p := property{index: field.Index, name: name, required: field.Tag.Get("required") != ""}
		p.omitNil = !p.required
		parseTag(field, "const", &p.constant)
		l.properties = append(l.properties, p)
	default:
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" {
			name = field.Name
		}
		omitEmpty := slices.Contains(strings.Split(options, ","), "omitempty")
		l.properties = append(l.properties, property{index: field.Index, name: name, omitEmpty: omitEmpty})
	}
}

func parseTag(field reflect.StructField, key string, into any) {
	if text, found := field.Tag.Lookup(key); found {
		if err := parseJSON([]byte(text), into); err != nil {
			Fail("the %s tag of the field %s is not JSON: %v", key, field.Name, err)
		}
	}
}

// parseJSON is json.Unmarshal, without rounding numbers.
func parseJSON(text []byte, into any) error {
	in := json.NewDecoder(strings.NewReader(string(text)))
	in.UseNumber()
	return in.Decode(into)
}

var nodeType = reflect.TypeFor[RawNode]()

// isOutput reports whether t is defined from pentaform.Output.
func isOutput(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == 2 && t.Field(1).Type == nodeType
}

// SetNode points an output of any type at a node.
func SetNode(output any, node RawNode) {
	reflect.ValueOf(output).Elem().Field(1).Set(reflect.ValueOf(node))
}

// NodeOf is the node of a value that is an output or a pointer to one.
func NodeOf(value any) (RawNode, bool) {
	v := reflect.Indirect(reflect.ValueOf(value))
	if !v.IsValid() || !isOutput(v.Type()) {
		return RawNode{}, false
	}
	return v.Field(1).Interface().(RawNode), true
}

package wire

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxSafeInteger = 1<<53 - 1
	// maxDepth turns a value that holds itself into an error.
	maxDepth = 1000
)

// Encode makes an expression of a Go value, which may hold outputs and resources
// at any depth. It fails the program for a value that the protocol cannot carry.
func Encode(value any) any {
	return encode(reflect.ValueOf(value), 0)
}

// Fields encodes an args struct, or a map of arguments, without the object's tag.
// Unset arguments are left out.
func Fields(args any) Message {
	fields := Message{}
	if args == nil {
		return fields
	}
	for name, value := range Encode(args).(Message)["object"].(Message) {
		if value != nil {
			fields[name] = value
		}
	}
	return fields
}

func encode(v reflect.Value, depth int) any {
	if depth > maxDepth {
		Fail("a value holds itself, or is nested more than %d deep", maxDepth)
	}
	if !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil() {
		return nil
	}
	if isOutput(v.Type()) {
		v = v.Field(1)
	}
	switch value := v.Interface().(type) {
	case RawNode:
		return value.expression()
	case Resource:
		return Identity("reference", value).expression()
	case opaque:
		return value.tagged
	case json.Number:
		return encodeNumber(value)
	case json.Marshaler, encoding.TextMarshaler:
		return encodeMarshaler(value, depth)
	}
	switch {
	case v.CanInt():
		return encodeInteger(v.Int())
	case v.CanUint():
		return encodeNumber(json.Number(strconv.FormatUint(v.Uint(), 10)))
	case v.CanFloat():
		return encodeFloat(v.Float(), v.Type().Bits())
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return encode(v.Elem(), depth+1)
	case reflect.Bool:
		return v.Bool()
	case reflect.String:
		return checkedText(v.String())
	case reflect.Slice, reflect.Array:
		return encodeList(v, depth)
	case reflect.Map:
		return encodeMap(v, depth)
	case reflect.Struct:
		return encodeStruct(v, depth)
	}
	Fail("a value of type %s cannot be sent to the engine", v.Type())
	return nil
}

// checkedText refuses what encoding/json would change without a word.
func checkedText(text string) string {
	if !utf8.ValidString(text) {
		Fail("a string is not valid UTF-8: encode binary data first, for instance as base64")
	}
	return text
}

func encodeInteger(n int64) any {
	if n > maxSafeInteger || n < -maxSafeInteger {
		return Message{"int": strconv.FormatInt(n, 10)}
	}
	return n
}

func encodeFloat(n float64, bits int) any {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		Fail("%v cannot be sent to the engine: a number must be finite", n)
	}
	return json.Number(strconv.FormatFloat(n, 'g', -1, bits))
}

func encodeNumber(n json.Number) any {
	if strings.ContainsAny(string(n), ".eE") {
		fraction, err := n.Float64()
		if err != nil {
			Fail("%q is not a finite number", n)
		}
		return encodeFloat(fraction, 64)
	}
	whole, err := n.Int64()
	if err != nil {
		Fail("%q is not an integer that fits in 64 signed bits", n)
	}
	return encodeInteger(whole)
}

// encodeMarshaler sends a type such as time.Time as encoding/json would write it.
func encodeMarshaler(value any, depth int) any {
	var plain any
	text, err := json.Marshal(value)
	if err == nil {
		err = parseJSON(text, &plain)
	}
	if err != nil {
		Fail("%v", err)
	}
	return encode(reflect.ValueOf(plain), depth+1)
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

func encodeList(v reflect.Value, depth int) any {
	if isBytes(v.Type()) {
		return base64.StdEncoding.EncodeToString(v.Bytes())
	}
	items := make([]any, v.Len())
	for i := range items {
		items[i] = encode(v.Index(i), depth+1)
	}
	return items
}

func encodeMap(v reflect.Value, depth int) any {
	if v.Type().Key().Kind() != reflect.String {
		Fail("a %s cannot be sent to the engine: the keys of a map must be strings", v.Type())
	}
	entries := make(Message, v.Len())
	for entry := v.MapRange(); entry.Next(); {
		entries[checkedText(entry.Key().String())] = encode(entry.Value(), depth+1)
	}
	return Message{"object": entries}
}

func encodeStruct(v reflect.Value, depth int) any {
	l := layoutOf(v.Type())
	if chosen := chosenVariant(v, l); chosen.IsValid() {
		return encode(chosen, depth+1)
	}
	fields := Message{}
	for _, p := range l.properties {
		field, err := v.FieldByIndexErr(p.index)
		switch {
		case err != nil: // It is a field of an embedded pointer that is nil.
		case p.constant != nil && field.IsZero():
			fields[p.name] = Encode(p.constant)
		case p.omitNil && isNilValue(field), p.omitEmpty && isEmpty(field):
		default:
			fields[p.name] = encode(field, depth+1)
		}
	}
	return Message{l.kind: fields}
}

// chosenVariant is the one field of a union that is set.
func chosenVariant(v reflect.Value, l *layout) (chosen reflect.Value) {
	set := 0
	for _, variant := range l.variants {
		if field := v.Field(variant.index); !field.IsNil() {
			chosen = field
			set++
		}
	}
	if set > 1 || set == 0 && len(l.variants) > 0 && len(l.properties) == 0 {
		Fail("%s is a union: set exactly one of its fields, not %d", v.Type(), set)
	}
	return chosen
}

func isNil(value any) bool {
	return value == nil || isNilValue(reflect.ValueOf(value))
}

func isNilValue(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		return v.IsNil()
	}
	return false
}

// isEmpty is the test of encoding/json's omitempty.
func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice, reflect.Map, reflect.Array:
		return v.Len() == 0
	}
	return v.Kind() != reflect.Struct && v.IsZero()
}

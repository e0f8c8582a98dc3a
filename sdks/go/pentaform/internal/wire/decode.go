package wire

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
)

// opaque is an asset, an archive or a reference inside an untyped value. It can
// be passed on as it is.
type opaque struct{ tagged Message }

// Decode stores a value from the engine in what target points to. An error
// names kinds and places only, as the value may be a secret.
func Decode(value, target any) error {
	into := reflect.ValueOf(target).Elem()
	if value == nil && !isNilValue(into) {
		return fmt.Errorf("an output of %s is absent: read it through pentaform.Optional", into.Type())
	}
	return decode(value, into)
}

// decode leaves the zero value for what is absent.
func decode(value any, into reflect.Value) error {
	if value == nil {
		return nil
	}
	if decodesItself(into) {
		encoded, err := json.Marshal(untyped(value))
		if err != nil {
			return err
		}
		return json.Unmarshal(encoded, into.Addr().Interface())
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return decode(value, into.Elem())
	case reflect.Struct:
		return decodeStruct(value, into)
	case reflect.Slice, reflect.Array:
		return decodeList(value, into)
	case reflect.Map:
		return decodeMap(value, into)
	}
	if !decodeScalar(value, into) {
		return mismatch(value, into)
	}
	return nil
}

func decodesItself(into reflect.Value) bool {
	switch into.Addr().Interface().(type) {
	case json.Unmarshaler, encoding.TextUnmarshaler, *json.Number:
		return true
	}
	return isBytes(into.Type())
}

func decodeScalar(value any, into reflect.Value) bool {
	plain := reflect.ValueOf(untyped(value))
	whole, isWhole := wholeNumber(plain)
	switch {
	case into.Kind() == reflect.Interface && into.NumMethod() == 0:
		into.Set(plain)
	case into.CanInt() && isWhole && !into.OverflowInt(whole):
		into.SetInt(whole)
	case into.CanUint() && isWhole && whole >= 0 && !into.OverflowUint(uint64(whole)):
		into.SetUint(uint64(whole))
	case into.CanFloat() && (plain.CanInt() || plain.CanFloat()),
		into.Kind() == plain.Kind() && (into.Kind() == reflect.Bool || into.Kind() == reflect.String):
		into.Set(plain.Convert(into.Type()))
	default:
		return false
	}
	return true
}

func wholeNumber(v reflect.Value) (int64, bool) {
	if v.CanInt() {
		return v.Int(), true
	}
	if v.CanFloat() && v.Float() == math.Trunc(v.Float()) && math.Abs(v.Float()) <= maxSafeInteger {
		return int64(v.Float()), true
	}
	return 0, false
}

// untyped is the value as nil, bool, int, float64, string, []any or map[string]any.
func untyped(value any) any {
	switch value := value.(type) {
	case json.Number:
		if whole, err := strconv.Atoi(string(value)); err == nil {
			return whole
		}
		if whole, err := value.Int64(); err == nil {
			return whole // int has 32 bits here.
		}
		fraction, _ := value.Float64()
		return fraction
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = untyped(item)
		}
		return items
	case Message:
		if digits, isWide := value["int"].(string); isWide {
			return untyped(json.Number(digits))
		}
		fields, isObject := body(value, "object")
		if !isObject {
			return opaque{value}
		}
		entries := make(map[string]any, len(fields))
		for key, field := range fields {
			entries[key] = untyped(field)
		}
		return entries
	}
	return value
}

// body is what a tagged value holds under the given tag.
func body(value any, tag string) (Message, bool) {
	tagged, _ := value.(Message)
	fields, found := tagged[tag].(Message)
	return fields, found
}

func decodeList(value any, into reflect.Value) error {
	items, isList := value.([]any)
	if isList && into.Kind() == reflect.Slice {
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	}
	if !isList || into.Len() != len(items) {
		return mismatch(value, into)
	}
	for i, item := range items {
		if err := decode(item, into.Index(i)); err != nil {
			return fmt.Errorf("element %d: %w", i, err)
		}
	}
	return nil
}

func decodeMap(value any, into reflect.Value) error {
	entries, isObject := body(value, "object")
	t := into.Type()
	if !isObject || t.Key().Kind() != reflect.String {
		return mismatch(value, into)
	}
	into.Set(reflect.MakeMapWithSize(t, len(entries)))
	for key, entry := range entries {
		element := reflect.New(t.Elem()).Elem()
		if err := decode(entry, element); err != nil {
			return fmt.Errorf("an entry: %w", err)
		}
		into.SetMapIndex(reflect.ValueOf(key).Convert(t.Key()), element)
	}
	return nil
}

func decodeStruct(value any, into reflect.Value) error {
	if isOutput(into.Type()) {
		return errors.New("the callback before this one returned an output from Apply: use Then for that")
	}
	l := layoutOf(into.Type())
	fields, isOwn := body(value, l.kind)
	if len(l.variants) > 0 && (!isOwn || len(l.properties) == 0) {
		return decodeUnion(value, into, l.variants)
	}
	if !isOwn {
		return mismatch(value, into)
	}
	for _, p := range l.properties {
		field, err := into.FieldByIndexErr(p.index)
		if err == nil {
			err = decode(fields[p.name], field)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	return nil
}

// decodeUnion takes the variant with the value's tag, or else the first that
// fits. One that holds all of the value comes before one that does not.
func decodeUnion(value any, into reflect.Value, variants []variant) error {
	fields, _ := body(value, "object")
	for _, v := range variants {
		if tag, found := fields[v.discriminator]; found && slices.Contains(v.tags, text(tag)) {
			return decode(value, into.Field(v.index))
		}
	}
	for _, mayDrop := range []bool{false, true} {
		for _, v := range variants {
			candidate := reflect.New(into.Field(v.index).Type()).Elem()
			if (mayDrop || v.lists(value)) && fits(value, candidate.Type(), mayDrop) && decode(value, candidate) == nil {
				into.Field(v.index).Set(candidate)
				return nil
			}
		}
	}
	return mismatch(value, into)
}

// lists is false for an enum that has no member with this value.
func (v variant) lists(value any) bool {
	isValue := func(member any) bool { return text(member) == text(value) }
	return v.members == nil || slices.ContainsFunc(v.members, isValue)
}

// text spells a tag or a constant, so that 1 and 1.0 are alike.
func text(value any) string { return fmt.Sprint(untyped(value)) }

// fits checks what decoding lets pass: that objects have their required properties
// and constants and, unless mayDrop, that no property or digit is lost at any depth.
func fits(value any, t reflect.Type, mayDrop bool) bool {
	fields, isObject := body(value, "object")
	tagged, _ := value.(Message)
	mayRound := mayDrop || tagged["int"] == nil
	switch t.Kind() {
	case reflect.Pointer:
		return fits(value, t.Elem(), mayDrop)
	case reflect.Slice:
		items, _ := value.([]any)
		return !slices.ContainsFunc(items, func(item any) bool { return !fits(item, t.Elem(), mayDrop) })
	case reflect.Map:
		for _, entry := range fields {
			if !fits(entry, t.Elem(), mayDrop) {
				return false
			}
		}
	case reflect.Float64:
		return mayRound
	case reflect.Struct:
		if isObject {
			return structFits(fields, t, mayDrop)
		}
		return mayRound || slices.ContainsFunc(layoutOf(t).variants, func(v variant) bool {
			field := t.Field(v.index).Type
			return field.Kind() == reflect.Pointer && reflect.Zero(field.Elem()).CanInt()
		})
	}
	return true
}

func structFits(fields Message, t reflect.Type, mayDrop bool) bool {
	l, kept := layoutOf(t), 0
	if len(l.variants) > 0 {
		return true // A union inside chooses for itself.
	}
	for _, p := range l.properties {
		field, found := fields[p.name]
		if found {
			kept++
		}
		if field == nil && p.required || field != nil && p.constant != nil && text(field) != text(p.constant) {
			return false
		}
		if !mayDrop && !fits(field, t.FieldByIndex(p.index).Type, false) {
			return false
		}
	}
	return mayDrop || kept == len(fields)
}

func mismatch(value any, into reflect.Value) error {
	kind := "a number"
	switch untyped(value).(type) {
	case bool:
		kind = "a boolean"
	case string:
		kind = "a string"
	case []any:
		kind = "a list"
	case map[string]any:
		kind = "an object"
	case opaque:
		kind = "an asset, archive or reference"
	}
	return fmt.Errorf("the engine sent %s that does not fit %s", kind, into.Type())
}

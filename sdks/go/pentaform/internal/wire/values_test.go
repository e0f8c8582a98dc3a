package wire

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

type circle struct {
	Kind string   `pf:"kind" const:"\"circle\"" required:"true"`
	Size *float64 `pf:"size"`
}

type square struct {
	Kind string   `pf:"kind" const:"\"square\"" required:"true"`
	Size *float64 `pf:"size"`
}

type shape struct {
	Circle *circle `variant:"true" discriminator:"kind" tags:"[\"circle\"]"`
	Square *square `variant:"true" discriminator:"kind" tags:"[\"square\"]"`
}

type named struct {
	Name *string `pf:"name"`
}

type sized struct {
	Sizes []int `pf:"sizes" required:"true"`
}

type anything struct {
	Int     *int     `variant:"true"`
	Number  *float64 `variant:"true"`
	String  *string  `variant:"true"`
	Ints    []int    `variant:"true"`
	Strings []string `variant:"true"`
	Named   *named   `variant:"true"`
	Sized   *sized   `variant:"true"`
}

func ptr[T any](value T) *T { return &value }

func decoded(t *testing.T, wire string, target any) error {
	t.Helper()
	var value any
	if err := parseJSON([]byte(wire), &value); err != nil {
		t.Fatal(err)
	}
	return Decode(value, target)
}

func encoded(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(Encode(value))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestValuesGoBothWaysUnchanged(t *testing.T) {
	for wire, want := range map[string]any{
		`{"int":"-9223372036854775808"}`:        int64(-1 << 63),
		`9007199254740991`:                      int64(1<<53 - 1),
		`0.1`:                                   float32(0.1),
		`"AQI="`:                                []byte{1, 2},
		`{"object":{"int":"7","node":1}}`:       map[string]any{"int": "7", "node": 1},
		`{"object":{"kind":"square","size":2}}`: shape{Square: &square{Kind: "square", Size: ptr(2.0)}},
		`8`:                                     anything{Int: ptr(8)},
		`8.5`:                                   anything{Number: ptr(8.5)},
		`"8"`:                                   anything{String: ptr("8")},
		`[]`:                                    anything{Ints: []int{}},
		`["8"]`:                                 anything{Strings: []string{"8"}},
		`{"object":{}}`:                         anything{Named: &named{}},
		`{"object":{"sizes":[1]}}`:              anything{Sized: &sized{Sizes: []int{1}}},
	} {
		got := reflect.New(reflect.TypeOf(want))
		if err := decoded(t, wire, got.Interface()); err != nil || !reflect.DeepEqual(got.Elem().Interface(), want) {
			t.Errorf("%s was read as %#v, with the error %v", wire, got.Elem(), err)
		}
		if sent := encoded(t, want); sent != wire {
			t.Errorf("%s was sent as %s", wire, sent)
		}
	}
}

func TestAnUntypedValueKeepsAnAsset(t *testing.T) {
	const wire = `[{"asset":{"text":"a"}}]`
	var value any
	if err := decoded(t, wire, &value); err != nil || encoded(t, value) != wire {
		t.Errorf("got %#v and the error %v", value, err)
	}
}

func TestWhatIsLeftOutIsFilledIn(t *testing.T) {
	for wire, value := range map[string]any{
		`{"object":{"kind":"circle"}}`: shape{Circle: &circle{}},
		`{"object":{"sizes":[]}}`:      sized{},
	} {
		if sent := encoded(t, value); sent != wire {
			t.Errorf("want %s, got %s", wire, sent)
		}
	}
}

func TestAUnionTakesExactlyOneVariant(t *testing.T) {
	for _, union := range []anything{{}, {Int: ptr(1), String: ptr("")}} {
		_, err := Guarded(func() (Message, error) { return Message{"value": Encode(union)}, nil })
		if err == nil || !strings.Contains(err.Error(), "set exactly one") {
			t.Errorf("%#v gave the error %v", union, err)
		}
	}
}

func TestAnUnexpectedShapeIsAnErrorWithoutTheValue(t *testing.T) {
	for wire, target := range map[string]any{
		`"5ecret"`:                        new(int),
		`1.5`:                             new(int),
		`300`:                             new(int8),
		`-1`:                              new(uint),
		`true`:                            new(anything),
		`["5ecret"]`:                      new(named),
		`[1,2]`:                           new([3]int),
		`{"object":{"5ecret":1}}`:         new(map[string]string),
		`{"object":{"sizes":["5ecret"]}}`: new(sized),
		`{"object":{"kind":"5ecret"}}`:    new(shape),
	} {
		err := decoded(t, wire, target)
		if err == nil || !strings.Contains(err.Error(), "does not fit") || strings.Contains(err.Error(), "5ecret") {
			t.Errorf("%s as %T gave the error %v", wire, target, err)
		}
	}
}

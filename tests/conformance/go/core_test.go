package main

// What is particular to Go's core, against the real engine.

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	pf "pentaform.local/pentaform"
	"pentaform.local/pentaform/pftest"
	"pentaform.local/probe/net"
)

type use = func(ctx *pf.Context, a *net.Firewall) any

// runWith makes what a use of the firewall "a" returns the stack output "value".
func runWith(use use) (*pftest.Result, error) {
	mocks := giving(map[string]any{"Address": "here", "Rules": []net.Rule{{Port: 1, Protocol: ptr(net.Protocol("quic"))}}})
	return pftest.Run(func(ctx *pf.Context) error {
		ctx.Output("value", use(ctx, plainFirewall(ctx, "a")))
		return nil
	}, pftest.Options{Mocks: mocks, Config: map[string]string{"word": "many", "shape": `{"Sides": 3}`}})
}

func valueOf(t *testing.T, use use) any {
	t.Helper()
	run, err := runWith(use)
	if err != nil {
		t.Fatal(err)
	}
	return run.Outputs["value"]
}

func ptr[T any](value T) *T { return &value }

func TestFormatFollowsFmt(t *testing.T) {
	expect(t, valueOf(t, func(_ *pf.Context, a *net.Firewall) any {
		return pf.Format("%04d%% %s %q %[2]v", 7, a.Address(), pf.String("q"))
	}), `0007% here "q" here`)
}

func TestAnOutputIsNeitherTextNorJSON(t *testing.T) {
	expect(t, valueOf(t, func(_ *pf.Context, a *net.Firewall) any {
		for _, output := range []any{a.Address(), a.Comment(), a.Rules(), a.Labels(), a.Primary(), ptr(a.Address())} {
			for _, verb := range []string{"%v", "%s", "%d", "%#v"} {
				if text := fmt.Sprintf(verb, output); !strings.Contains(text, "<pentaform.Output: use format or json>") {
					t.Errorf("%s of a %T gave %s", verb, output, text)
				}
			}
			if _, err := json.Marshal(output); err == nil || !strings.Contains(err.Error(), "pentaform.JSON") {
				t.Errorf("marshalling a %T gave the error %v", output, err)
			}
		}
		return "ran"
	}), "ran")
}

func TestJSONFollowsTags(t *testing.T) {
	type Base struct{ At time.Time }
	type document struct {
		Base
		Host   pf.Output[string] `json:"host"`
		Empty  string            `json:"empty,omitempty"`
		Hidden string            `json:"-"`
	}
	expect(t, valueOf(t, func(_ *pf.Context, a *net.Firewall) any {
		return pf.JSON(document{Base: Base{time.Unix(0, 0).UTC()}, Host: a.Address(), Hidden: "x"})
	}), `{"At":"1970-01-01T00:00:00Z","host":"here"}`)
}

func TestAnEnumValueThatIsNewerThanTheSDKIsKept(t *testing.T) {
	expect(t, valueOf(t, func(_ *pf.Context, a *net.Firewall) any {
		return pf.Apply(a.Rules(), func(rules []net.Rule) net.Protocol { return *rules[0].Protocol })
	}), "quic")
}

func TestAnAbsentObjectIsReadThroughOptional(t *testing.T) {
	expect(t, valueOf(t, func(_ *pf.Context, a *net.Firewall) any {
		isNil := pf.Apply(pf.Optional(a.Primary()), func(endpoint *net.Endpoint) bool { return endpoint == nil })
		return []any{isNil, net.EndpointOutput(pf.Optional(a.Primary()).Or(primary)).Port()}
	}), []any{true, 80})
}

func TestAStructuredSettingIsReadIntoAStruct(t *testing.T) {
	expect(t, valueOf(t, func(ctx *pf.Context, _ *net.Firewall) any {
		var shape struct{ Sides int }
		ctx.Config().RequireObject("shape", &shape)
		return shape.Sides
	}), 3)
}

func TestGoroutinesShareTheSession(t *testing.T) {
	const count = 32
	var want []any
	for i := range count {
		want = append(want, fmt.Sprint("region-", i, "-id"))
	}
	expect(t, valueOf(t, func(ctx *pf.Context, _ *net.Firewall) any {
		ids := make(pf.List[string], count)
		var group sync.WaitGroup
		for i := range count {
			group.Add(1)
			go func() {
				defer group.Done()
				zones, err := net.GetZones(ctx, net.GetZonesArgs{Region: pf.String(fmt.Sprint("region-", i))})
				expect(t, err, nil)
				ids[i] = plainFirewall(ctx, zones.Region).ID()
			}()
		}
		group.Wait()
		return pf.All(ids...)
	}), want)
}

func TestTransformsRunNearestFirst(t *testing.T) {
	appending := func(suffix string) pf.ResourceOption {
		return pf.Transforms(func(draft *pf.Draft) {
			name, _ := draft.Get("displayName")
			draft.Set("displayName", pf.Format("%v%v", name, suffix))
			draft.AddOptions(pf.AdditionalSecretOutputs("address"))
		})
	}
	run, err := runWith(func(ctx *pf.Context, _ *net.Firewall) any {
		outer := pf.NewComponent(ctx, "t:t:Outer", "outer", appending("3"))
		inner := pf.NewComponent(ctx, "t:t:Inner", "inner", pf.Parent(outer), appending("2"))
		return plainFirewall(ctx, "b", pf.Parent(inner), appending("1")).DisplayName()
	})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, run.Outputs["value"], "b123")
	expect(t, run.Resource("b").Secrets, []string{"Address"})
}

func TestARunWrapsTheProgramsError(t *testing.T) {
	cause := errors.New("broke")
	_, err := pftest.Run(func(*pf.Context) error { return cause }, pftest.Options{})
	expect(t, errors.Is(err, cause), true)
}

func TestMisuseIsExplainedAtItsOwnLine(t *testing.T) {
	type C = *pf.Context
	type F = *net.Firewall
	for words, misuse := range map[string]use{
		"must be finite":     func(C, F) any { return pf.Value(math.NaN()) },
		"64 signed bits":     func(C, F) any { return pf.Value(uint64(math.MaxUint64)) },
		"not valid UTF-8":    func(C, F) any { return pf.Value("\xff") },
		"binary data":        func(_ C, a F) any { return pf.Format("%v%v", "\xff", a.ID()) },
		"with its New":       func(C, F) any { return new(net.Firewall).ID() },
		"its New function":   func(C, F) any { return new(net.Firewall).Address() },
		"chan int":           func(C, F) any { return pf.Value(make(chan int)) },
		"holds itself":       func(C, F) any { m := map[string]any{}; m["m"] = m; return pf.JSON(m) },
		"zero value":         func(C, F) any { return pf.JSON(pf.Output[string]{}) },
		"resource is nil":    func(C, F) any { return pf.Parent(F(nil)) },
		"with %5v":           func(_ C, a F) any { return pf.Format("%5v", a.Address()) },
		"pentaform.Optional": func(_ C, a F) any { return pf.Apply(a.Primary(), same[net.Endpoint]) },
		"does not fit int":   func(C, F) any { return pf.Apply(pf.Untyped[int]("7"), same[int]) },
		"index out of range": func(_ C, a F) any { return pf.Apply(a.ID(), func(s string) byte { return s[99] }) },
		"must be an integer": func(ctx C, _ F) any { return ctx.Config().RequireInt("word") },
		"pentaform.dev.toml": func(ctx C, _ F) any { return ctx.Config().RequireSecret("absent") },
	} {
		t.Run(words, func(t *testing.T) {
			function := runtime.FuncForPC(reflect.ValueOf(misuse).Pointer())
			_, line := function.FileLine(function.Entry())
			place := fmt.Sprint("core_test.go:", line)
			_, err := runWith(misuse)
			if err == nil || !strings.Contains(err.Error(), words) || !strings.Contains(err.Error(), place) {
				t.Errorf("want %q at %s, got the error %v", words, place, err)
			}
		})
	}
}

package main

import (
	"reflect"
	"strings"
	"testing"

	"pentaform.local/pentaform/pftest"
	"pentaform.local/probe/net"
)

func expect(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

// giving mocks resources that all have these outputs.
func giving(outputs map[string]any) pftest.Mocks {
	return pftest.Mocks{Resource: func(pftest.Call) (pftest.Created, error) {
		return pftest.Created{Outputs: outputs}, nil
	}}
}

func TestAFunctionMockServesBothForms(t *testing.T) {
	t.Parallel()
	mocks := giving(map[string]any{"Address": "south"})
	mocks.Function = func(call pftest.Call) (any, error) {
		return net.GetZonesResult{Region: call.Inputs["Region"].(string), ZoneNames: []string{"mock-a"}}, nil
	}
	run, err := pftest.Run(functions, pftest.Options{Mocks: mocks})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, run.Outputs, map[string]any{"plain": "mock-a", "region": "south"})
}

func TestAResourceMockReachesDependents(t *testing.T) {
	t.Parallel()
	run, err := pftest.Run(unknowns, pftest.Options{Mocks: giving(map[string]any{"Address": "10.0.0.1"})})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, run.Outputs["id"], "a-id")
	expect(t, run.Outputs["comment"], "at 10.0.0.1")
	expect(t, run.Resource("b").Inputs, map[string]any{"DisplayName": "b", "Comment": "at 10.0.0.1"})
}

func TestAWrongPropertyFailsTheRun(t *testing.T) {
	t.Parallel()
	_, err := pftest.Run(wrongProperty, pftest.Options{})
	if err == nil || !strings.Contains(err.Error(), "Rules[0].CidrBlocks") {
		t.Errorf("got the error %v", err)
	}
}

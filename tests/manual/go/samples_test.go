package main

import (
	"testing"

	"pentaform.local/pentaform/pftest"
)

func TestLogin(t *testing.T) {
	mocks := pftest.Mocks{Resource: func(call pftest.Call) (pftest.Created, error) {
		if call.Type == "host:index:Password" {
			return pftest.Created{Outputs: map[string]any{"Result": "open-sesame"}}, nil
		}
		return pftest.Created{}, nil
	}}
	run, err := pftest.Run(program, pftest.Options{Mocks: mocks, Config: map[string]string{"user": "admin"}})
	if err != nil {
		t.Fatal(err)
	}
	if file := run.Resource("file").Inputs; file["Content"] != "open-sesame" || file["Mode"] != "0400" {
		t.Errorf("the file's inputs are %v", file)
	}
}

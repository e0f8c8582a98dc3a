// Writes the TypeScript, Python and Go SDKs of a schema with Pulumi's generators.
package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"

	golang "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

const tool = "benchmark"

func main() {
	source, out := os.Args[1], os.Args[2]
	var spec schema.PackageSpec
	check(json.Unmarshal(must(os.ReadFile(source)), &spec))
	// ImportSpec skips the check against the metaschema, which favours the peer.
	options := schema.ValidationOptions{AllowDanglingReferences: true}
	bound := must(schema.ImportSpec(spec, nil, schema.NewNullLoader(), options))

	write(out, "typescript", must(nodejs.GeneratePackage(tool, bound, nil, nil, false, nil)))
	write(out, "python", must(python.GeneratePackage(tool, bound, nil, nil)))
	write(out, "go", must(golang.GeneratePackage(tool, bound, nil)))
}

func write(out, language string, files map[string][]byte) {
	for name, content := range files {
		path := filepath.Join(out, language, name)
		check(os.MkdirAll(filepath.Dir(path), 0o755))
		check(os.WriteFile(path, content, 0o644))
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

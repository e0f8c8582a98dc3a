package pentaform

import "pentaform.local/pentaform/internal/wire"

// Component is a resource that only groups others. Embed it in a struct of your
// own, and give that as the [Parent] of its resources.
type Component struct{ wire.RawResource }

// NewComponent declares a component. Its type is a token of your choice, such as
// "shop:net:Network".
func NewComponent(_ *Context, typeToken, name string, opts ...ResourceOption) Component {
	return Component{wire.Declare(wire.Draft{Token: typeToken, Name: name, Options: wire.Merge(wire.Message{}, opts)})}
}

// URN is the name by which the engine knows the component.
func (c Component) URN() Output[string] {
	return Output[string]{RawNode: wire.Identity("urn", c)}
}

// Output registers an output of the component. What depends on the component waits for it.
func (c Component) Output(name string, value any) {
	message := outputMessage(name, value)
	message["of"] = wire.Number(c)
	wire.Current().Send(message)
}

// Draft is a resource that is about to be declared, as a transform sees it.
type Draft struct{ draft *wire.Draft }

// Type is the resource's type token.
func (d *Draft) Type() string { return d.draft.Token }

// Name is the resource's logical name.
func (d *Draft) Name() string { return d.draft.Name }

// Get is the input with this schema name, if it is set.
func (d *Draft) Get(property string) (Output[any], bool) {
	expression, isSet := d.draft.Inputs[property]
	if !isSet {
		return Output[any]{}, false
	}
	return Output[any]{RawNode: wire.Node("value", wire.Message{"of": expression})}, true
}

// Set replaces the input with this schema name. A nil value unsets it.
func (d *Draft) Set(property string, value any) {
	delete(d.draft.Inputs, property)
	if expression := wire.Encode(value); expression != nil {
		d.draft.Inputs[property] = expression
	}
}

// AddOptions adds options after the resource's own. It refuses [Parent] and [Transforms].
func (d *Draft) AddOptions(opts ...ResourceOption) {
	added := wire.Merge(wire.Message{}, opts)
	if added["parent"] != nil || added["transforms"] != nil {
		wire.Fail("a transform cannot change the parent or the transforms of %q", d.Name())
	}
	wire.Merge(d.draft.Options, opts)
}

// Transforms passes the resource, and each of its descendants, to functions that
// may change it before it is declared. A resource's own run first.
func Transforms(transforms ...func(*Draft)) ResourceOption {
	return listOption("transforms", transforms, func(transform func(*Draft)) any {
		return wire.Transform(func(draft *wire.Draft) { transform(&Draft{draft}) })
	})
}

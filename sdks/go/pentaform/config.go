package pentaform

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"pentaform.local/pentaform/internal/wire"
)

// Config reads the stack's settings, from pentaform.<stack>.toml. A Get method
// also reports whether the setting is there, and a Require method fails the
// program if it is not. Both fail it if the setting has the wrong form.
type Config struct{ stack *wire.Hello }

// Config returns the stack's settings.
func (*Context) Config() Config { return Config{&wire.Current().Hello} }

// Get reads a setting as text.
func (c Config) Get(key string) (string, bool) {
	if slices.Contains(c.stack.SecretConfig, key) {
		wire.Fail("the setting %q is secret: read it with GetSecret or RequireSecret", key)
	}
	text, found := c.stack.Config[key]
	return text, found
}

// GetInt reads a setting as an integer.
func (c Config) GetInt(key string) (int, bool) {
	return parsed(c, key, "an integer", strconv.Atoi)
}

// GetFloat reads a setting as a number.
func (c Config) GetFloat(key string) (float64, bool) {
	return parsed(c, key, "a finite number", func(text string) (float64, error) {
		number, err := strconv.ParseFloat(text, 64)
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return 0, strconv.ErrRange
		}
		return number, err
	})
}

// GetBool reads a setting that is true or false.
func (c Config) GetBool(key string) (value, found bool) {
	return parsed(c, key, "true or false", func(text string) (bool, error) {
		if text != "true" && text != "false" {
			return false, strconv.ErrSyntax
		}
		return text == "true", nil
	})
}

// GetObject reads a structured setting into target, as json.Unmarshal does.
func (c Config) GetObject(key string, target any) bool {
	text, found := c.Get(key)
	if found {
		if err := json.Unmarshal([]byte(text), target); err != nil {
			wire.Fail("the setting %q does not fit %T: %v", key, target, err)
		}
	}
	return found
}

// GetSecret reads a setting, secret or not, as a secret output.
func (c Config) GetSecret(key string) OptionalOutput[string] {
	return OptionalOutput[string]{RawNode: secretSetting(key)}
}

// Require reads a setting as text.
func (c Config) Require(key string) string { return required(c, key, c.Get) }

// RequireInt reads a setting as an integer.
func (c Config) RequireInt(key string) int { return required(c, key, c.GetInt) }

// RequireFloat reads a setting as a number.
func (c Config) RequireFloat(key string) float64 { return required(c, key, c.GetFloat) }

// RequireBool reads a setting that is true or false.
func (c Config) RequireBool(key string) bool { return required(c, key, c.GetBool) }

// RequireObject reads a structured setting into target, as json.Unmarshal does.
func (c Config) RequireObject(key string, target any) {
	c.Require(key)
	c.GetObject(key, target)
}

// RequireSecret reads a setting, secret or not, as a secret output.
func (c Config) RequireSecret(key string) Output[string] {
	if _, isPlain := c.stack.Config[key]; !isPlain && !slices.Contains(c.stack.SecretConfig, key) {
		wire.Fail("the setting %q is required: seal it in pentaform.%s.toml with `pentaform config set --secret`", key, c.stack.Stack)
	}
	return Output[string]{RawNode: secretSetting(key)}
}

func secretSetting(key string) wire.RawNode {
	return wire.Unary("secret", wire.Node("config", wire.Message{"key": key}))
}

func parsed[T any](c Config, key, expected string, parse func(string) (T, error)) (value T, found bool) {
	text, found := c.Get(key)
	if !found {
		return value, false
	}
	value, err := parse(text)
	if err != nil {
		wire.Fail("the setting %q must be %s, but is %q", key, expected, text)
	}
	return value, true
}

func required[T any](c Config, key string, get func(string) (T, bool)) T {
	value, found := get(key)
	if !found {
		wire.Fail("the setting %q is required: add it to pentaform.%s.toml", key, c.stack.Stack)
	}
	return value
}

package pentaform

import "pentaform.local/pentaform/internal/wire"

// Log shows messages through the engine, each once its value is known.
type Log struct{ session *wire.Session }

// Log returns the run's log.
func (*Context) Log() Log { return Log{wire.Current()} }

// Info shows a message.
func (l Log) Info(message Input[string]) { l.send("info", message) }

// Warning shows a warning.
func (l Log) Warning(message Input[string]) { l.send("warning", message) }

// Error shows an error, and fails the run.
func (l Log) Error(message Input[string]) { l.send("error", message) }

func (l Log) send(level string, message Input[string]) {
	l.session.Send(wire.Message{"type": "log", "level": level, "message": wire.Encode(message)})
}

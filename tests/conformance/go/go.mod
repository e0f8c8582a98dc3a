module example.com/conformance

go 1.22

require (
	pentaform.local/pentaform v0.0.0
	pentaform.local/probe v0.0.0
)

replace pentaform.local/pentaform => ./sdks/go/pentaform

replace pentaform.local/probe => ./sdks/go/probe

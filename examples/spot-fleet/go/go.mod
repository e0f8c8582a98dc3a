module example.com/spot-fleet

go 1.22

require (
	pentaform.local/aws v0.0.0
	pentaform.local/pentaform v0.0.0
)

replace pentaform.local/aws => ./sdks/go/aws

replace pentaform.local/pentaform => ./sdks/go/pentaform

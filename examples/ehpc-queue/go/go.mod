module example.com/ehpc-queue

go 1.22

require (
	pentaform.local/aliyun v0.0.0
	pentaform.local/pentaform v0.0.0
)

replace pentaform.local/aliyun => ./sdks/go/aliyun

replace pentaform.local/pentaform => ./sdks/go/pentaform

module example.com/capacity

go 1.22

require (
	pentaform.local/ack v0.0.0
	pentaform.local/kubeform v0.0.0
	pentaform.local/kubernetes v0.0.0
	pentaform.local/pentaform v0.0.0
)

replace pentaform.local/ack => ./sdks/go/ack

replace pentaform.local/kubeform => ./sdks/go/kubeform

replace pentaform.local/kubernetes => ./sdks/go/kubernetes

replace pentaform.local/pentaform => ./sdks/go/pentaform

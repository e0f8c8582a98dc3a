module pentaform.local/pentaform

go 1.22

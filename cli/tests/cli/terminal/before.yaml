resources:
  site: {type: host.Directory, properties: {path: site}}
  pages:
    type: host.Directory
    properties: {path: site/pages}
    options: {parent: "${site}"}
  index:
    type: host.File
    properties:
      path: site/pages/index.txt
      content: "one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nnine\nten\n"
    options: {parent: "${pages}"}
  policy:
    type: host.File
    properties:
      path: site/policy.json
      content: '{"Version": 1, "Allow": ["read", "list"]}'
    options: {parent: "${site}"}
  settings:
    type: host.Value
    properties:
      input:
        tags: {env: test, cost centre: "12"}
        rules: [{port: 80, open: true}, {port: 22, open: true}]
  job:
    type: host.Command
    properties: {create: "true", triggers: [1, 2]}
  log: {type: host.File, properties: {path: log.txt, content: ""}}
  spare: {type: host.Value, properties: {input: 1}}
  old: {type: host.File, properties: {path: old.txt, content: gone}}
outputs:
  size: ${index.size}

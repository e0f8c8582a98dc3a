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
      content: "one\ntwo\nthree\nfour\nfive\nsix\n7\neight\nnine\nten\n"
    options: {parent: "${pages}"}
  policy:
    type: host.File
    properties:
      path: site/policy.json
      content: '{"Allow":["read","write","list"],"Version":1}'
    options: {parent: "${site}"}
  settings:
    type: host.Value
    properties:
      input:
        tags: {env: live, owner: {team: web}}
        rules: [{port: 443, open: false}, {port: 22, open: true}]
  job:
    type: host.Command
    properties: {create: "true", triggers: [3, 4]}
  log: {type: host.File, properties: {path: log.txt, content: ""}}
  spare: {type: host.Value, properties: {input: 1}}
  password: {type: host.Password}
outputs:
  password: ${password.result}

config:
  environment: {default: test, allowed: [test, live]}
  count: {default: 2, minimum: 1}
  note: {required: false}
  token: {secret: true, default: hunter2}
  layout: {default: {rows: [4, 5]}}

conditions:
  isLive: {fn::equals: ["${environment}", live]}
  isQuiet: {fn::and: [{fn::not: isLive}, {fn::equals: ["${note}", null]}]}

variables:
  sizes: {test: small, live: large}
  found:
    fn::invoke:
      function: shop.stock.getCrate
      arguments: {label: "${second.label}!"}

resources:
  second:
    type: shop:stock:Crate
    name: the second
    properties:
      label: {fn::join: [+, "${first.marks}"]}
      count: ${first.shelves[0].row}
      weight: ${first.count}
      size: {fn::select: ["${environment}", "${sizes}"]}
      port: ${first.label}
      beside: ${first}
      tags:
        owner: ${first.tags["a.b"]}
        deep: ${first.extra.deep[1]}
        quiet: {fn::if: [isQuiet, "yes", null]}
      extra: {fn::toJSON: {rows: "${layout.rows}", sealed: "${first.sealed}"}}
    options: {parent: "${first}", ignoreChanges: [tags.owner], timeouts: {create: 60}}
  first:
    type: shop.stock.Crate
    properties:
      label: ${pentaform.project}-${pentaform.stack}-${count} costs $5, $${plain}
      count: ${count}
      sealed: true
      marks: [a, "${environment}"]
      tags: {a.b: dotted, unset: null, token: "${token}"}
      shelves: [{row: "${layout.rows[1]}", note: "${note}"}]
      port: 80
      photo: {fn::stringAsset: picture}
      extra: {deep: [null, x], data: {fn::literal: {fn::if: "${no}"}}, wide: 9007199254740993}
  spare:
    type: shop.stock.Crate
    condition: isLive
    properties: {label: "${found.label}"}

outputs:
  label: ${second.label}
  spare: {fn::if: [isLive, "${spare.label}", null]}
  hidden: {fn::secret: "${first.count}"}

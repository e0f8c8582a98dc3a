description: Every form of Pentaform YAML. The stacks `dev` and `live` take different branches.

config:
  environment:
    default: test
    allowed: [test, live]
    description: "type: ignore */ Which of the two it is.\nA second line, with </summary> and a \\"
  count: {default: 2, minimum: 1}
  spareCount: {type: integer, required: false}
  ratio: {default: 0.5}
  isSealed: {default: false}
  maybeSealed: {type: boolean, required: false}
  note: {required: false}
  other: {required: false}
  owner: {}
  token: {secret: true, default: hunter2}
  pin: {type: integer, secret: true}
  extraToken: {secret: true, required: false}
  vault: {type: object, secret: true, required: false}
  layout: {default: {rows: [4, 5], wide: 1000000}}
  marks: {type: list, required: false}
  unused: {default: nothing reads this}

conditions:
  isLive: {fn::equals: ["${environment}", live]}
  isQuiet: {fn::and: [{fn::not: isLive}, {fn::equals: ["${note}", null]}]}
  isOdd:
    fn::or:
      - fn::and: [{fn::equals: ["${note}", "${other}"]}, {fn::equals: ["${isSealed}", true]}]
      - fn::not: {fn::equals: ["${note}", "${owner}"]}
      - fn::equals: ["${spareCount}", 3]
      - fn::equals: ["${maybeSealed}", true]
  hasMarks: {fn::not: {fn::equals: ["${marks}", null]}}
  never: false

variables:
  sizes: {test: small, live: large}
  shelves: {test: [{row: 1}], live: [{row: 2, note: top}, {row: 3}]}
  found:
    fn::invoke:
      function: shop.stock.getCrate
      arguments: {label: "${second.label}!"}
      options: {provider: "${north}", dependsOn: ["${first}"]}
  foundLive:
    fn::invoke:
      function: shop.stock.getCrate
      condition: isLive
      arguments: {label: live}

resources:
  north:
    type: shop.Provider

  first:
    type: shop.stock.Crate
    properties:
      label: ${pentaform.project}-${pentaform.stack}-${count} costs $5 or 100%, $${plain} {braces} `ticks`
      count: ${count}
      weight: ${ratio}
      sealed: ${isSealed}
      marks: [a, "${environment}"]
      tags: {a.b: dotted, token: "${token}", extra: "${extraToken}", note: "${note}"}
      shelves: [{row: "${layout.rows[1]}", note: "${note}"}]
      port: 80
      photo: {fn::stringAsset: picture}
      extra:
        deep: [null, x, 1.5, true]
        data: {fn::literal: {fn::if: "${no}"}}
        wide: 9007199254740993
        layout: ${layout}
        note: ${note}
        live: {fn::if: [isLive, [1, 2], null]}

  second:
    type: shop:stock:Crate
    name: the "second"
    properties:
      label: {fn::join: [+, "${first.marks}"]}
      count: ${first.shelves[0].row}
      weight: ${first.count}
      sealed: ${maybeSealed}
      size: {fn::select: ["${environment}", "${sizes}"]}
      shelves: {fn::select: ["${environment}", "${shelves}"]}
      marks: {fn::if: [hasMarks, "${marks}", [none]]}
      port: ${first.label}
      beside: ${first}
      tags:
        owner: ${first.tags["a.b"]}
        deep: ${first.extra.deep[1]}
        quiet: {fn::if: [isQuiet, "yes", null]}
        loud: {fn::if: [isQuiet, null, "${owner}"]}
        odd: {fn::if: [isOdd, "${first.id}", {fn::if: [isLive, live, "${first.label}"]}]}
        hidden: {fn::secret: 'say "no"'}
      extra: {fn::toJSON: {rows: "${layout.rows}", sealed: "${first.sealed}", none: null, count: "${spareCount}"}}
    options:
      parent: ${first}
      provider: ${north}
      protect: false
      ignoreChanges: [tags.owner]
      replaceOnChanges: [size]
      additionalSecretOutputs: [weight]
      aliases: [earlier]
      createBeforeDelete: true
      timeouts: {create: 60, delete: 90}

  spare:
    type: shop.stock.Crate
    condition: isLive
    properties:
      label: ${found.label} and ${foundLive.label}
      count: ${spareCount}

  lid:
    type: shop.stock.Crate
    condition: isLive
    properties:
      label: lid of ${spare.id}
    options: {deletedWith: "${spare}", retainOnDelete: true}

  ghost:
    type: shop.stock.Crate
    condition: never
    properties: {label: ghost}

  config:
    type: shop.stock.Crate
    properties:
      label: |
        #!/bin/sh
        echo "${first.label}" \
          {"ratio": ${ratio}, "sealed": ${isSealed}, "deep": ${first.extra.deep[2]}, "port": ${first.port}}
      count: ${pin}
      size: ${second.size}
      marks: {fn::secret: [one, "${owner}"]}
      port: {fn::if: [isLive, 443, http]}
      tags:
        script: |
          line one

            indented "two" \n
        spare: {fn::if: [isLive, "${spare.label}", null]}
        found: {fn::if: [isLive, "${foundLive.label}", none]}
        mixed: {fn::join: ["-", [{fn::if: [isLive, a, "${first.label}"]}, {fn::select: ["${environment}", "${sizes}"]}]]}
      extra: ${vault}
      photo: {fn::assetArchive: {a.txt: {fn::stringAsset: a}, b.txt: {fn::remoteAsset: "file:///b"}}}
    options:
      protect: true
      dependsOn: ["${spare}", "${second}"]

  late:
    type: shop.stock.Crate
    condition: {fn::and: [isLive, hasMarks]}
    properties: {label: late}
    options: {parent: "${spare}"}

  existing:
    type: host.File
    get: {id: pentaform.dev.toml}

  adopted:
    type: shop.stock.Crate
    properties:
      label: ${existing.path}

outputs:
  label: ${second.label}
  spare: {fn::if: [isLive, "${spare.label}", null]}
  hidden: {fn::secret: "${first.count}"}
  note: ${note}
  all: {size: "${second.size}", numbers: [1, "${count}"], stack: "${pentaform.stack}"}

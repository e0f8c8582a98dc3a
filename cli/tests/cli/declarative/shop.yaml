name: shop
version: 1.0.0
config:
  variables:
    region: {type: string}
types:
  shop:stock:Size:
    type: string
    enum: [{value: small}, {value: large}]
  shop:stock:Shelf:
    type: object
    properties:
      row: {type: integer, language: {pentaform: {wireName: Row}}}
      note: {type: string, language: {pentaform: {wireName: Note}}}
    required: [row]
resources:
  shop:stock:Crate:
    language: {pentaform: {wireName: "ALIYUN::Stock::Crate"}}
    inputProperties: &crate
      label: {type: string, language: {pentaform: {wireName: Label}}}
      count: {type: integer, language: {pentaform: {wireName: Count}}}
      weight: {type: number, language: {pentaform: {wireName: Weight}}}
      sealed: {type: boolean, language: {pentaform: {wireName: Sealed}}}
      size: {$ref: "#/types/shop:stock:Size", language: {pentaform: {wireName: Size}}}
      marks: {type: array, items: {type: string}, language: {pentaform: {wireName: Marks}}}
      tags: {type: object, language: {pentaform: {wireName: Tags}}}
      shelves:
        type: array
        items: {$ref: "#/types/shop:stock:Shelf"}
        language: {pentaform: {wireName: Shelves}}
      port: {oneOf: [{type: integer}, {type: string}]}
      extra: {$ref: "pulumi.json#/Any", language: {pentaform: {wireName: Extra}}}
      photo: {$ref: "pulumi.json#/Asset"}
      beside: {$ref: "#/resources/shop:stock:Crate"}
    requiredInputs: [label]
    properties: *crate
    required: [label]
  shop:stock/v1:Order:
    language: {pentaform: {apiVersion: shop.example/v1, kind: Order}}
    inputProperties:
      metadata: {type: object}
      spec: {$ref: "#/types/shop:stock:Shelf"}
functions:
  shop:stock:getCrate:
    language: {pentaform: {wireName: "DATASOURCE::Stock::Crate"}}
    inputs: &look
      properties:
        label: {type: string, language: {pentaform: {wireName: Label}}}
    outputs: *look

# Every feature that the CRD importer reads, in both formats.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ovens.baking.bakery.example}
spec:
  group: baking.bakery.example
  names: {kind: Oven, plural: ovens}
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: false
      storage: false
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: Use v1.
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: Bakes bread.
          type: object
          required: [spec]
          x-kubernetes-validations: [{rule: self.spec.door.side == oldSelf.spec.door.side}]
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              required: [fuel, heat, note, serial]
              properties:
                serial:
                  type: string
                  minLength: 2
                  allOf: [{pattern: "^[a-z]+$"}]
                  x-kubernetes-validations: [{rule: self == oldSelf}]
                fuel: {type: string, enum: [gas, "", "*", gas, null]}
                heat: {type: integer, default: 200, minimum: 0, exclusiveMinimum: true, maximum: 300}
                note: {type: string, nullable: true, description: "Für den Bäcker."}
                racks: {type: integer, enum: [2, 4]}
                steam: {type: number, multipleOf: 0.5}
                timer:
                  anyOf: [{type: integer}, {type: string}]
                  pattern: "^[0-9]+m$"
                  x-kubernetes-int-or-string: true
                door: {type: object, properties: {side: {type: string}, glass: {type: boolean}}}
                modes:
                  type: array
                  maxItems: 3
                  items: {type: string, maxLength: 8}
                  x-kubernetes-list-type: set
                trayStatuses:
                  type: array
                  items: {type: object, required: [name], properties: {name: {type: string}}}
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                prices: {type: object, maxProperties: 9, additionalProperties: {type: number, minimum: 0}}
                anything: {x-kubernetes-preserve-unknown-fields: true}
                extras:
                  type: object
                  properties: {fan_speed: {type: integer}}
                  x-kubernetes-preserve-unknown-fields: true
                job:
                  type: object
                  properties: {spec: {type: object, properties: {image: {type: string}}}}
                  x-kubernetes-embedded-resource: true
                manifest:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                ready: {type: boolean, x-kubernetes-validations: [{rule: self == oldSelf}]}
---
apiVersion: v1
kind: Namespace
metadata: {name: bakery}
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: mills.milling.bakery.example}
spec:
  group: milling.bakery.example
  version: v1
  names: {kind: Mill, plural: mills}
  scope: Cluster
  validation:
    openAPIV3Schema:
      properties:
        stones: {items: {properties: {size: {oneOf: [{type: string}, {type: integer}]}}}}

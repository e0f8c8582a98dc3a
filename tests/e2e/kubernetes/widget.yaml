apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.shop.TEST.example}
spec:
  group: shop.TEST.example
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema: &schema
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - {rule: "!has(self.size) || self.size != 13", message: thirteen is unlucky}
              properties:
                size: {type: integer}
                colour: {type: string, default: grey}
                serial: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}
                frame:
                  type: object
                  x-kubernetes-validations: [{rule: self == oldSelf}]
                  properties:
                    depth: {type: integer, default: 4}
                    holes: {type: array, maxItems: 9, items: {type: integer}, x-kubernetes-list-type: set}
                    pins:
                      type: array
                      maxItems: 9
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys: [slot]
                      items: {type: object, required: [slot], properties: {slot: {type: integer}}}
                parts: {type: array, items: {type: string}, x-kubernetes-list-type: set}
            status:
              type: object
              properties:
                observedGeneration: {type: integer}
                address: {type: string}
                conditions:
                  type: array
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
    - name: v2
      served: true
      storage: false
      subresources: {status: {}}
      schema: *schema

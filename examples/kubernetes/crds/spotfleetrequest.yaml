# The source of schema/packages/kubeform.json, for tests and examples. A cluster that runs the real
# controller gets its definition from that controller's release.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: spotfleetrequests.aws.kubeform.com
spec:
  group: aws.kubeform.com
  names:
    kind: SpotFleetRequest
    listKind: SpotFleetRequestList
    plural: spotfleetrequests
    singular: spotfleetrequest
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: A request for a fleet of EC2 Spot instances, which Kubeform's controller places through Terraform.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: The fleet that the controller should request.
              type: object
              required:
                - iamFleetRole
                - launchSpecification
                - providerRef
                - targetCapacity
              properties:
                allocationStrategy:
                  description: How capacity is spread over Spot pools, such as `lowestPrice` or `diversified`.
                  type: string
                clientToken:
                  description: The token that keeps a repeated request from making a second fleet. The controller sets it.
                  type: string
                excessCapacityTerminationPolicy:
                  description: 'Whether lowering `targetCapacity` ends running instances: `Default` does, `NoTermination` does not.'
                  type: string
                fleetType:
                  description: '`maintain` replaces interrupted instances; `request` launches them once.'
                  type: string
                iamFleetRole:
                  description: The ARN of the role with which the fleet launches and terminates instances.
                  type: string
                id:
                  description: The request's id in AWS. The controller sets it.
                  type: string
                instanceInterruptionBehaviour:
                  description: 'What an interrupted instance does: `terminate`, `stop` or `hibernate`.'
                  type: string
                instancePoolsToUseCount:
                  description: With `lowestPrice`, how many of the cheapest pools to spread over.
                  type: integer
                launchSpecification:
                  description: The kinds of instance that the fleet may launch.
                  type: array
                  items:
                    type: object
                    required:
                      - ami
                      - instanceType
                    properties:
                      ami:
                        description: The id of the image to boot.
                        type: string
                      associatePublicIPAddress:
                        description: Whether an instance gets a public IP address.
                        type: boolean
                      availabilityZone:
                        description: The zone to launch in.
                        type: string
                      ebsBlockDevice:
                        description: EBS volumes to attach besides the root.
                        type: array
                        items:
                          type: object
                          required:
                            - deviceName
                          properties:
                            deleteOnTermination:
                              description: Whether the volume goes when its instance does.
                              type: boolean
                            deviceName:
                              description: Where it is attached, such as `/dev/sdf`.
                              type: string
                            encrypted:
                              description: Whether it is encrypted at rest.
                              type: boolean
                            iops:
                              description: Provisioned I/O operations a second.
                              type: integer
                            snapshotID:
                              description: A snapshot to fill it from.
                              type: string
                            volumeSize:
                              description: The volume's size, in GiB.
                              type: integer
                            volumeType:
                              description: The kind of volume, such as `gp2` or `io1`.
                              type: string
                      ebsOptimized:
                        description: Whether an instance has dedicated bandwidth to EBS.
                        type: boolean
                      ephemeralBlockDevice:
                        description: Instance-store disks to attach.
                        type: array
                        items:
                          type: object
                          required:
                            - deviceName
                            - virtualName
                          properties:
                            deviceName:
                              description: Where it is attached, such as `/dev/sdb`.
                              type: string
                            virtualName:
                              description: Which disk, such as `ephemeral0`.
                              type: string
                      iamInstanceProfile:
                        description: An instance profile, by name.
                        type: string
                      iamInstanceProfileArn:
                        description: An instance profile, by ARN.
                        type: string
                      instanceType:
                        description: An instance type, such as `m5.large`.
                        type: string
                      keyName:
                        description: The key pair that may log in.
                        type: string
                      monitoring:
                        description: Whether CloudWatch gets metrics every minute.
                        type: boolean
                      placementGroup:
                        description: The placement group to launch in.
                        type: string
                      placementTenancy:
                        description: '`default` for shared hardware, or `dedicated`.'
                        type: string
                      rootBlockDevice:
                        description: Settings for the volume that an instance boots from.
                        type: array
                        items:
                          type: object
                          properties:
                            deleteOnTermination:
                              description: Whether the volume goes when its instance does.
                              type: boolean
                            iops:
                              description: Provisioned I/O operations a second.
                              type: integer
                            volumeSize:
                              description: The volume's size, in GiB.
                              type: integer
                            volumeType:
                              description: The kind of volume, such as `gp2` or `io1`.
                              type: string
                      spotPrice:
                        description: The highest hourly price for a unit of this kind, in place of the fleet's.
                        type: string
                      subnetID:
                        description: The subnet to launch in.
                        type: string
                      tags:
                        description: Tags for the instances.
                        type: object
                        additionalProperties:
                          type: string
                      userData:
                        description: A script or cloud-init file for an instance's first boot.
                        type: string
                      vpcSecurityGroupIDS:
                        description: Ids of the instances' security groups.
                        type: array
                        items:
                          type: string
                      weightedCapacity:
                        description: How many units of `targetCapacity` one such instance counts for.
                        type: string
                loadBalancers:
                  description: Names of Classic load balancers that instances join.
                  type: array
                  items:
                    type: string
                providerRef:
                  description: The Secret, in the same namespace, with the AWS credentials and region.
                  type: object
                  properties:
                    name:
                      description: The Secret's name.
                      type: string
                replaceUnhealthyInstances:
                  description: Whether instances that fail their health checks are replaced.
                  type: boolean
                spotPrice:
                  description: The highest hourly price to pay for a unit; the On-Demand price if left out.
                  type: string
                spotRequestState:
                  description: How the request stands, such as `active`. The controller sets it.
                  type: string
                targetCapacity:
                  description: 'How many units to run: instances, unless they have weights.'
                  type: integer
                targetGroupArns:
                  description: Load balancer target groups that instances join.
                  type: array
                  items:
                    type: string
                terminateInstancesWithExpiration:
                  description: Whether running instances end when the request expires.
                  type: boolean
                validFrom:
                  description: When the request starts, in RFC 3339 form; at once if left out.
                  type: string
                validUntil:
                  description: When the request expires, in RFC 3339 form.
                  type: string
                waitForFulfillment:
                  description: Whether the controller waits until the capacity is running.
                  type: boolean
            status:
              description: What the controller last saw in AWS.
              type: object
              properties:
                observedGeneration:
                  description: The `metadata.generation` that this status answers.
                  type: integer
                output:
                  description: The request as AWS has it, with computed fields such as `id` filled in.
                  type: object
                  required:
                    - iamFleetRole
                    - launchSpecification
                    - providerRef
                    - targetCapacity
                  properties:
                    allocationStrategy:
                      description: How capacity is spread over Spot pools, such as `lowestPrice` or `diversified`.
                      type: string
                    clientToken:
                      description: The token that keeps a repeated request from making a second fleet. The controller sets it.
                      type: string
                    excessCapacityTerminationPolicy:
                      description: 'Whether lowering `targetCapacity` ends running instances: `Default` does, `NoTermination` does not.'
                      type: string
                    fleetType:
                      description: '`maintain` replaces interrupted instances; `request` launches them once.'
                      type: string
                    iamFleetRole:
                      description: The ARN of the role with which the fleet launches and terminates instances.
                      type: string
                    id:
                      description: The request's id in AWS. The controller sets it.
                      type: string
                    instanceInterruptionBehaviour:
                      description: 'What an interrupted instance does: `terminate`, `stop` or `hibernate`.'
                      type: string
                    instancePoolsToUseCount:
                      description: With `lowestPrice`, how many of the cheapest pools to spread over.
                      type: integer
                    launchSpecification:
                      description: The kinds of instance that the fleet may launch.
                      type: array
                      items:
                        type: object
                        required:
                          - ami
                          - instanceType
                        properties:
                          ami:
                            description: The id of the image to boot.
                            type: string
                          associatePublicIPAddress:
                            description: Whether an instance gets a public IP address.
                            type: boolean
                          availabilityZone:
                            description: The zone to launch in.
                            type: string
                          ebsBlockDevice:
                            description: EBS volumes to attach besides the root.
                            type: array
                            items:
                              type: object
                              required:
                                - deviceName
                              properties:
                                deleteOnTermination:
                                  description: Whether the volume goes when its instance does.
                                  type: boolean
                                deviceName:
                                  description: Where it is attached, such as `/dev/sdf`.
                                  type: string
                                encrypted:
                                  description: Whether it is encrypted at rest.
                                  type: boolean
                                iops:
                                  description: Provisioned I/O operations a second.
                                  type: integer
                                snapshotID:
                                  description: A snapshot to fill it from.
                                  type: string
                                volumeSize:
                                  description: The volume's size, in GiB.
                                  type: integer
                                volumeType:
                                  description: The kind of volume, such as `gp2` or `io1`.
                                  type: string
                          ebsOptimized:
                            description: Whether an instance has dedicated bandwidth to EBS.
                            type: boolean
                          ephemeralBlockDevice:
                            description: Instance-store disks to attach.
                            type: array
                            items:
                              type: object
                              required:
                                - deviceName
                                - virtualName
                              properties:
                                deviceName:
                                  description: Where it is attached, such as `/dev/sdb`.
                                  type: string
                                virtualName:
                                  description: Which disk, such as `ephemeral0`.
                                  type: string
                          iamInstanceProfile:
                            description: An instance profile, by name.
                            type: string
                          iamInstanceProfileArn:
                            description: An instance profile, by ARN.
                            type: string
                          instanceType:
                            description: An instance type, such as `m5.large`.
                            type: string
                          keyName:
                            description: The key pair that may log in.
                            type: string
                          monitoring:
                            description: Whether CloudWatch gets metrics every minute.
                            type: boolean
                          placementGroup:
                            description: The placement group to launch in.
                            type: string
                          placementTenancy:
                            description: '`default` for shared hardware, or `dedicated`.'
                            type: string
                          rootBlockDevice:
                            description: Settings for the volume that an instance boots from.
                            type: array
                            items:
                              type: object
                              properties:
                                deleteOnTermination:
                                  description: Whether the volume goes when its instance does.
                                  type: boolean
                                iops:
                                  description: Provisioned I/O operations a second.
                                  type: integer
                                volumeSize:
                                  description: The volume's size, in GiB.
                                  type: integer
                                volumeType:
                                  description: The kind of volume, such as `gp2` or `io1`.
                                  type: string
                          spotPrice:
                            description: The highest hourly price for a unit of this kind, in place of the fleet's.
                            type: string
                          subnetID:
                            description: The subnet to launch in.
                            type: string
                          tags:
                            description: Tags for the instances.
                            type: object
                            additionalProperties:
                              type: string
                          userData:
                            description: A script or cloud-init file for an instance's first boot.
                            type: string
                          vpcSecurityGroupIDS:
                            description: Ids of the instances' security groups.
                            type: array
                            items:
                              type: string
                          weightedCapacity:
                            description: How many units of `targetCapacity` one such instance counts for.
                            type: string
                    loadBalancers:
                      description: Names of Classic load balancers that instances join.
                      type: array
                      items:
                        type: string
                    providerRef:
                      description: The Secret, in the same namespace, with the AWS credentials and region.
                      type: object
                      properties:
                        name:
                          description: The Secret's name.
                          type: string
                    replaceUnhealthyInstances:
                      description: Whether instances that fail their health checks are replaced.
                      type: boolean
                    spotPrice:
                      description: The highest hourly price to pay for a unit; the On-Demand price if left out.
                      type: string
                    spotRequestState:
                      description: How the request stands, such as `active`. The controller sets it.
                      type: string
                    targetCapacity:
                      description: 'How many units to run: instances, unless they have weights.'
                      type: integer
                    targetGroupArns:
                      description: Load balancer target groups that instances join.
                      type: array
                      items:
                        type: string
                    terminateInstancesWithExpiration:
                      description: Whether running instances end when the request expires.
                      type: boolean
                    validFrom:
                      description: When the request starts, in RFC 3339 form; at once if left out.
                      type: string
                    validUntil:
                      description: When the request expires, in RFC 3339 form.
                      type: string
                    waitForFulfillment:
                      description: Whether the controller waits until the capacity is running.
                      type: boolean
                state:
                  description: The header of the controller's Terraform state.
                  type: object
                  required:
                    - lineage
                    - serial
                    - terraform_version
                    - version
                  properties:
                    lineage:
                      description: The id that the state got when it was first made.
                      type: string
                    serial:
                      description: Counts the writes to the state.
                      type: integer
                    terraform_version:
                      description: The Terraform release that wrote it.
                      type: string
                    version:
                      description: The version of its format.
                      type: string

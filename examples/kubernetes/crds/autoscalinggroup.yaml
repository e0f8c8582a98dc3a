# The source of schema/packages/ack.json, for tests and examples. A cluster that runs the real
# controller gets its definition from that controller's release.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: autoscalinggroups.autoscaling.services.k8s.aws
spec:
  group: autoscaling.services.k8s.aws
  names:
    kind: AutoScalingGroup
    listKind: AutoScalingGroupList
    plural: autoscalinggroups
    singular: autoscalinggroup
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: An EC2 Auto Scaling group, which AWS Controllers for Kubernetes (ACK) creates and keeps in step with this object.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: The group that the controller should keep in AWS.
              type: object
              required:
                - maxSize
                - minSize
                - name
              properties:
                availabilityZoneDistribution:
                  description: How instances are spread over zones.
                  type: object
                  properties:
                    capacityDistributionStrategy:
                      description: After a launch fails in a zone, `balanced-only` retries there and `balanced-best-effort` tries another.
                      type: string
                availabilityZoneImpairmentPolicy:
                  description: What happens while a zone is in trouble.
                  type: object
                  properties:
                    impairedZoneHealthCheckBehavior:
                      description: 'What to do with that zone''s failing instances: `ReplaceUnhealthy` or `IgnoreUnhealthy`.'
                      type: string
                    zonalShiftEnabled:
                      description: Whether the group may be shifted away from a zone.
                      type: boolean
                availabilityZones:
                  description: Zones to launch in. Without `vpcZoneIdentifier`, each zone's default subnet is used.
                  type: array
                  items:
                    type: string
                capacityRebalance:
                  description: Whether a Spot instance is replaced ahead of time when AWS expects to reclaim it.
                  type: boolean
                capacityReservationSpecification:
                  description: How the group uses reserved capacity.
                  type: object
                  properties:
                    capacityReservationPreference:
                      description: '`capacity-reservations-only`, `capacity-reservations-first`, `none` or `default`.'
                      type: string
                    capacityReservationTarget:
                      description: 'Which reservations to draw on: by id or by resource group.'
                      type: object
                      properties:
                        capacityReservationIDs:
                          description: Ids of reservations.
                          type: array
                          items:
                            type: string
                        capacityReservationRefs:
                          description: ACK objects that supply `capacityReservationIDs`.
                          type: array
                          items:
                            type: object
                            properties:
                              from:
                                description: The ACK object to read the value from.
                                type: object
                                properties:
                                  name:
                                    description: That object's name.
                                    type: string
                                  namespace:
                                    description: That object's namespace, where it differs from this one's.
                                    type: string
                        capacityReservationResourceGroupARNs:
                          description: ARNs of resource groups that hold reservations.
                          type: array
                          items:
                            type: string
                defaultCooldown:
                  description: Seconds that simple scaling policies pause after each scaling activity.
                  type: integer
                defaultInstanceWarmup:
                  description: Seconds that a new instance gets to settle before its metrics count. -1 clears an earlier value.
                  type: integer
                  minimum: -1
                desiredCapacity:
                  description: The size to start at and hold, from `minSize` to `maxSize`. AWS takes `minSize` if it is left out.
                  type: integer
                desiredCapacityType:
                  description: 'What `desiredCapacity` counts when types are picked by their traits: `units` (instances, the usual), `vcpu` or `memory-mib`.'
                  type: string
                  pattern: ^(units|vcpu|memory-mib)$
                healthCheckGracePeriod:
                  description: Seconds after an instance enters service in which failed checks are ignored. AWS takes 0 if it is left out.
                  type: integer
                healthCheckType:
                  description: 'Checks to run, joined by commas: `EC2` (always on), `EBS`, `ELB` and `VPC_LATTICE`.'
                  type: string
                  pattern: ^(EC2|EBS|ELB|VPC_LATTICE)(, ?(EC2|EBS|ELB|VPC_LATTICE))*$
                instanceID:
                  description: An existing instance whose settings become a new launch configuration.
                  type: string
                  pattern: ^[\x{20}-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}\r\n\t]*$
                instanceLifecyclePolicy:
                  description: When an instance is kept for inspection, still billed, in place of being terminated.
                  type: object
                  properties:
                    retentionTriggers:
                      description: The failures that keep an instance.
                      type: object
                      properties:
                        terminateHookAbandon:
                          description: '`retain` or `terminate`, for when a termination hook is abandoned.'
                          type: string
                instanceMaintenancePolicy:
                  description: How far capacity may stray while instances are being replaced.
                  type: object
                  properties:
                    maxHealthyPercentage:
                      description: The ceiling, as a percentage of the desired capacity.
                      type: integer
                    minHealthyPercentage:
                      description: The floor, as a percentage of the desired capacity.
                      type: integer
                instanceRef:
                  description: An ACK object that supplies `instanceID`.
                  type: object
                  properties:
                    from:
                      description: The ACK object to read the value from.
                      type: object
                      properties:
                        name:
                          description: That object's name.
                          type: string
                        namespace:
                          description: That object's namespace, where it differs from this one's.
                          type: string
                launchConfigurationName:
                  description: The launch configuration for new instances. One of this, `instanceID`, `launchTemplate` and `mixedInstancesPolicy` is needed.
                  type: string
                  pattern: ^[\x{20}-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}\r\n\t]*$
                launchTemplate:
                  description: The launch template for new instances. One of this, `mixedInstancesPolicy`, `launchConfigurationName` and `instanceID` is needed.
                  type: object
                  properties:
                    launchTemplateName:
                      description: The template's name.
                      type: string
                    version:
                      description: A version number, `$Latest` or `$Default`.
                      type: string
                lifecycleHookSpecificationList:
                  description: Hooks that pause instances as they start or stop. They are in place before the first launch.
                  type: array
                  items:
                    type: object
                    properties:
                      defaultResult:
                        description: 'The outcome when the hook times out: `CONTINUE` or `ABANDON`.'
                        type: string
                      heartbeatTimeout:
                        description: Seconds until the hook times out.
                        type: integer
                      lifecycleHookName:
                        description: The hook's name.
                        type: string
                      lifecycleTransition:
                        description: '`autoscaling:EC2_INSTANCE_LAUNCHING` or `autoscaling:EC2_INSTANCE_TERMINATING`.'
                        type: string
                      notificationMetadata:
                        description: Text to add to each notification.
                        type: string
                      notificationTargetARN:
                        description: The SNS topic or SQS queue to notify.
                        type: string
                      roleARN:
                        description: The IAM role that may publish to the target.
                        type: string
                      roleRef:
                        description: An ACK object that supplies `roleARN`.
                        type: object
                        properties:
                          from:
                            description: The ACK object to read the value from.
                            type: object
                            properties:
                              name:
                                description: That object's name.
                                type: string
                              namespace:
                                description: That object's namespace, where it differs from this one's.
                                type: string
                loadBalancerNames:
                  description: Classic load balancers to attach. Newer kinds go in `targetGroupARNs`.
                  type: array
                  items:
                    type: string
                maxInstanceLifetime:
                  description: 'Seconds after which an instance is replaced: at least 86400, or 0 for never.'
                  type: integer
                  minimum: 0
                  x-kubernetes-validations:
                    - rule: self == 0 || self >= 86400
                      message: must be 0, or at least 86400
                maxSize:
                  description: The most capacity that the group may have. Weighted instances can overshoot it by up to the largest weight.
                  type: integer
                minSize:
                  description: The least capacity that the group may have.
                  type: integer
                mixedInstancesPolicy:
                  description: Combines several instance types, and On-Demand with Spot.
                  type: object
                  properties:
                    instancesDistribution:
                      description: The split between On-Demand and Spot, and how each picks its types.
                      type: object
                      properties:
                        onDemandAllocationStrategy:
                          description: 'How On-Demand types are picked: `lowest-price` or `prioritized`.'
                          type: string
                        onDemandBaseCapacity:
                          description: Capacity that is always On-Demand, and filled first.
                          type: integer
                        onDemandPercentageAboveBaseCapacity:
                          description: The On-Demand share of the rest, in percent.
                          type: integer
                        spotAllocationStrategy:
                          description: How Spot pools are picked, such as `price-capacity-optimized`.
                          type: string
                        spotInstancePools:
                          description: With `lowest-price`, how many of the cheapest pools to spread over.
                          type: integer
                        spotMaxPrice:
                          description: The highest hourly price to pay for a unit of Spot capacity.
                          type: string
                    launchTemplate:
                      description: The base template and its variations.
                      type: object
                      properties:
                        launchTemplateSpecification:
                          description: The template that the overrides start from.
                          type: object
                          properties:
                            launchTemplateName:
                              description: The template's name.
                              type: string
                            version:
                              description: A version number, `$Latest` or `$Default`.
                              type: string
                        overrides:
                          description: The instance types to choose among, each named or described by its traits.
                          type: array
                          items:
                            type: object
                            properties:
                              imageID:
                                description: An AMI to use in place of the template's.
                                type: string
                              instanceRequirements:
                                description: Picks instance types by their traits, in place of `instanceType`. AWS needs at least `vCPUCount` and `memoryMiB`.
                                type: object
                                properties:
                                  acceleratorCount:
                                    description: How many GPUs, FPGAs or inference chips an instance has.
                                    type: object
                                    properties:
                                      max:
                                        description: The upper bound; none if left out.
                                        type: integer
                                      min:
                                        description: The lower bound; none if left out.
                                        type: integer
                                  acceleratorManufacturers:
                                    description: Accepted makers of accelerators, such as `nvidia`.
                                    type: array
                                    items:
                                      type: string
                                  acceleratorNames:
                                    description: Accepted models of accelerator, such as `a100`.
                                    type: array
                                    items:
                                      type: string
                                  acceleratorTotalMemoryMiB:
                                    description: The memory of all accelerators together, in MiB.
                                    type: object
                                    properties:
                                      max:
                                        description: The upper bound; none if left out.
                                        type: integer
                                      min:
                                        description: The lower bound; none if left out.
                                        type: integer
                                  acceleratorTypes:
                                    description: 'Accepted kinds of accelerator: `gpu`, `fpga` or `inference`.'
                                    type: array
                                    items:
                                      type: string
                                  allowedInstanceTypes:
                                    description: Only these types may match; `*` is a wildcard. Cannot go with `excludedInstanceTypes`.
                                    type: array
                                    items:
                                      type: string
                                  bareMetal:
                                    description: Whether bare-metal types are `included`, `excluded` or `required`.
                                    type: string
                                  baselineEBSBandwidthMbps:
                                    description: Sustained bandwidth to EBS, in Mbps.
                                    type: object
                                    properties:
                                      max:
                                        description: The upper bound; none if left out.
                                        type: integer
                                      min:
                                        description: The lower bound; none if left out.
                                        type: integer
                                  baselinePerformanceFactors:
                                    description: Rules out types that are slower than a chosen family.
                                    type: object
                                    properties:
                                      cpu:
                                        description: The floor for processor speed.
                                        type: object
                                        properties:
                                          references:
                                            description: The one family that sets the floor.
                                            type: array
                                            maxItems: 1
                                            items:
                                              type: object
                                              properties:
                                                instanceFamily:
                                                  description: An instance family, such as `c6i`.
                                                  type: string
                                  burstablePerformance:
                                    description: Whether burstable (T) types are `included`, `excluded` or `required`.
                                    type: string
                                  cpuManufacturers:
                                    description: Accepted makers of processors, such as `intel` or `amd`.
                                    type: array
                                    items:
                                      type: string
                                  excludedInstanceTypes:
                                    description: These types never match; `*` is a wildcard. Cannot go with `allowedInstanceTypes`.
                                    type: array
                                    items:
                                      type: string
                                  instanceGenerations:
                                    description: 'Accepted generations: `current`, `previous` or both.'
                                    type: array
                                    items:
                                      type: string
                                  localStorage:
                                    description: Whether types with instance-store disks are `included`, `excluded` or `required`.
                                    type: string
                                  localStorageTypes:
                                    description: 'Accepted kinds of instance-store disk: `hdd`, `ssd` or both.'
                                    type: array
                                    items:
                                      type: string
                                  maxSpotPriceAsPercentageOfOptimalOnDemandPrice:
                                    description: Drops types whose Spot price is above this percentage of the cheapest match's On-Demand price.
                                    type: integer
                                  memoryGiBPerVCPU:
                                    description: Memory for each vCPU, in GiB.
                                    type: object
                                    properties:
                                      max:
                                        description: The upper bound; none if left out.
                                        type: number
                                      min:
                                        description: The lower bound; none if left out.
                                        type: number
                                  memoryMiB:
                                    description: An instance's memory, in MiB.
                                    type: object
                                    properties:
                                      max:
                                        description: The upper bound; none if left out.
                                        type: integer
                                      min:
                                        description: The lower bound; none if left out.
                                        type: integer
                                  networkBandwidthGbps:
                                    description: Rated network bandwidth, in Gbps. An instance may at times get less.
                                    type: object
                                    properties:
                                      max:
                                        description: The upper bound; none if left out.
                                        type: number
                                      min:
                                        description: The lower bound; none if left out.
                                        type: number
                                  networkInterfaceCount:
                                    description: How many network interfaces an instance can have.
                                    type: object
                                    properties:
                                      max:
                                        description: The upper bound; none if left out.
                                        type: integer
                                      min:
                                        description: The lower bound; none if left out.
                                        type: integer
                                  onDemandMaxPricePercentageOverLowestPrice:
                                    description: Drops types whose On-Demand price exceeds the cheapest match's by more than this percentage.
                                    type: integer
                                  requireHibernateSupport:
                                    description: Whether only types that can hibernate match.
                                    type: boolean
                                  spotMaxPricePercentageOverLowestPrice:
                                    description: Drops types whose Spot price exceeds the cheapest match's by more than this percentage.
                                    type: integer
                                  totalLocalStorageGB:
                                    description: The size of all instance-store disks together, in GB.
                                    type: object
                                    properties:
                                      max:
                                        description: The upper bound; none if left out.
                                        type: number
                                      min:
                                        description: The lower bound; none if left out.
                                        type: number
                                  vCPUCount:
                                    description: How many vCPUs an instance has.
                                    type: object
                                    properties:
                                      max:
                                        description: The upper bound; none if left out.
                                        type: integer
                                      min:
                                        description: The lower bound; none if left out.
                                        type: integer
                              instanceType:
                                description: An instance type, such as `m5.large`.
                                type: string
                              launchTemplateSpecification:
                                description: Another template, for this override alone.
                                type: object
                                properties:
                                  launchTemplateName:
                                    description: The template's name.
                                    type: string
                                  version:
                                    description: A version number, `$Latest` or `$Default`.
                                    type: string
                              weightedCapacity:
                                description: How many units of capacity one such instance counts for.
                                type: string
                name:
                  description: The group's name in AWS, unique in its account and region. Use printable ASCII, with no colon. It cannot change.
                  type: string
                  pattern: ^[\x{20}-9;-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}\r\n\t]*$
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: cannot change
                newInstancesProtectedFromScaleIn:
                  description: Whether new instances are spared when the group shrinks.
                  type: boolean
                placementGroup:
                  description: The placement group to launch in. One of the cluster kind allows a single zone.
                  type: string
                  pattern: ^[\x{20}-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}\r\n\t]*$
                serviceLinkedRoleARN:
                  description: The role with which the group calls other AWS services; `AWSServiceRoleForAutoScaling` if left out.
                  type: string
                  pattern: ^[\x{20}-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}\r\n\t]*$
                serviceLinkedRoleRef:
                  description: An ACK object that supplies `serviceLinkedRoleARN`.
                  type: object
                  properties:
                    from:
                      description: The ACK object to read the value from.
                      type: object
                      properties:
                        name:
                          description: That object's name.
                          type: string
                        namespace:
                          description: That object's namespace, where it differs from this one's.
                          type: string
                skipZonalShiftValidation:
                  description: Allows zonal shift behind load balancers that do not balance across zones.
                  type: boolean
                tags:
                  description: Tags for the group. Its instances can inherit them, but their EBS volumes do not.
                  type: array
                  items:
                    type: object
                    properties:
                      key:
                        description: The tag's key.
                        type: string
                      value:
                        description: The tag's value.
                        type: string
                targetGroupARNs:
                  description: Load balancer target groups that instances join.
                  type: array
                  items:
                    type: string
                targetGroupRefs:
                  description: ACK objects that supply `targetGroupARNs`.
                  type: array
                  items:
                    type: object
                    properties:
                      from:
                        description: The ACK object to read the value from.
                        type: object
                        properties:
                          name:
                            description: That object's name.
                            type: string
                          namespace:
                            description: That object's namespace, where it differs from this one's.
                            type: string
                terminationPolicies:
                  description: 'Rules, tried in order, for which instance goes first: built-in names such as `OldestInstance`, or a Lambda function''s ARN.'
                  type: array
                  items:
                    type: string
                    pattern: ^(Default|AllocationStrategy|ClosestToNextInstanceHour|NewestInstance|OldestInstance|OldestLaunchConfiguration|OldestLaunchTemplate|arn:aws[a-z-]*:lambda:.+)$
                trafficSources:
                  description: Load balancers and VPC Lattice target groups that send requests to the instances.
                  type: array
                  items:
                    type: object
                    properties:
                      identifier:
                        description: The source's ARN, or a Classic load balancer's name.
                        type: string
                      type:
                        description: '`elb`, `elbv2` or `vpc-lattice`.'
                        type: string
                vpcZoneIdentifier:
                  description: Subnet ids to launch in, joined by commas. With `availabilityZones`, they have to lie in those zones.
                  type: string
                  pattern: ^[\x{20}-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}\r\n\t]*$
            status:
              description: What the controller last saw in AWS.
              type: object
              properties:
                ackResourceMetadata:
                  description: Where the group lives in AWS.
                  type: object
                  required:
                    - ownerAccountID
                    - region
                  properties:
                    arn:
                      description: The group's ARN, once the controller has created or adopted it.
                      type: string
                    ownerAccountID:
                      description: The account that the group belongs to.
                      type: string
                    partition:
                      description: Its partition, such as `aws` or `aws-cn`.
                      type: string
                    region:
                      description: Its region.
                      type: string
                conditions:
                  description: The controller's verdicts, such as `ACK.ResourceSynced` and `ACK.Terminal`.
                  type: array
                  items:
                    type: object
                    properties:
                      lastTransitionTime:
                        description: When `status` last changed.
                        type: string
                        format: date-time
                      message:
                        description: An explanation for people.
                        type: string
                      reason:
                        description: A short code for the cause.
                        type: string
                      status:
                        description: '`True`, `False` or `Unknown`.'
                        type: string
                      type:
                        description: Which condition this is.
                        type: string
                createdTime:
                  description: When AWS created the group.
                  type: string
                  format: date-time
                enabledMetrics:
                  description: What the group reports to CloudWatch.
                  type: array
                  items:
                    type: object
                    properties:
                      granularity:
                        description: How often it is reported, such as `1Minute`.
                        type: string
                      metric:
                        description: The metric's name.
                        type: string
                predictedCapacity:
                  description: The size that predictive scaling forecasts, where it is on.
                  type: integer
                status:
                  description: Set only while AWS is deleting the group.
                  type: string
                  pattern: ^[\x{20}-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}\r\n\t]*$
                suspendedProcesses:
                  description: Scaling processes that are paused.
                  type: array
                  items:
                    type: object
                    properties:
                      processName:
                        description: Which process, such as `Launch` or `HealthCheck`.
                        type: string
                      suspensionReason:
                        description: Why it was paused.
                        type: string
                warmPoolConfiguration:
                  description: The settings of the group's pool of prepared instances.
                  type: object
                  properties:
                    instanceReusePolicy:
                      description: What becomes of instances that the group no longer needs.
                      type: object
                      properties:
                        reuseOnScaleIn:
                          description: Whether they return to the pool.
                          type: boolean
                    maxGroupPreparedCapacity:
                      description: The cap on the group and the pool together.
                      type: integer
                    minSize:
                      description: The fewest instances that the pool keeps.
                      type: integer
                    poolState:
                      description: 'How pooled instances wait: `Stopped`, `Running` or `Hibernated`.'
                      type: string
                    status:
                      description: '`PendingDelete` while the pool is being removed.'
                      type: string
                warmPoolSize:
                  description: How many instances the pool holds now.
                  type: integer

# By token. An import keeps an example only if it has all that the example `needs`.
aws:ec2/spotFleetRequest:SpotFleetRequest:
  - title: Two kinds of machine, each with its own price
    description: >-
      The fleet spreads six units of capacity over two launch specifications. Each has its own
      highest price, and a machine of the second kind counts as 35 units.
    needs: [aws:iam/instanceProfile:InstanceProfile]
    program: |
      resources:
        profile:
          type: aws.iam.InstanceProfile
          properties:
            name: spot-fleet-example

        cheapCompute:
          type: aws.ec2.SpotFleetRequest
          properties:
            iamFleetRole: arn:aws:iam::123456789012:role/spot-fleet
            spotPrice: "0.03"
            allocationStrategy: diversified
            targetCapacity: 6
            validUntil: "2030-11-04T20:44:20Z"
            launchSpecifications:
              - instanceType: m4.10xlarge
                ami: ami-04681a1dbd79675a5
                spotPrice: "2.793"
                placementTenancy: dedicated
                iamInstanceProfileArn: ${profile.arn}
              - instanceType: m4.4xlarge
                ami: ami-04681a1dbd79675a5
                keyName: my-key
                spotPrice: "1.117"
                iamInstanceProfileArn: ${profile.arn}
                availabilityZone: us-west-1a
                subnetId: subnet-0123456789abcdef0
                weightedCapacity: "35"
                rootBlockDevices:
                  - volumeSize: 300
                    volumeType: gp2
                tags:
                  Name: spot-fleet-example

      outputs:
        summary: ${cheapCompute.id} is ${cheapCompute.spotRequestState}

  - title: Machines that a launch template describes
    description: >-
      The request names the template's latest version, so a change to the template reaches the fleet.
    needs: [aws:ec2/launchTemplate:LaunchTemplate]
    program: |
      resources:
        template:
          type: aws.ec2.LaunchTemplate
          properties:
            imageId: ami-04681a1dbd79675a5
            instanceType: m1.small
            keyName: some-key

        fleet:
          type: aws.ec2.SpotFleetRequest
          properties:
            iamFleetRole: arn:aws:iam::123456789012:role/spot-fleet
            spotPrice: "0.005"
            targetCapacity: 2
            validUntil: "2030-11-04T20:44:20Z"
            launchTemplateConfigs:
              - launchTemplateSpecification:
                  id: ${template.id}
                  version: ${template.latestVersion}

  - title: A choice of two sizes in one zone
    description: With a launch specification for each instance type, EC2 takes whichever is cheaper.
    needs: []
    program: |
      resources:
        fleet:
          type: aws.ec2.SpotFleetRequest
          properties:
            iamFleetRole: arn:aws:iam::123456789012:role/spot-fleet
            spotPrice: "0.005"
            targetCapacity: 2
            validUntil: "2030-11-04T20:44:20Z"
            launchSpecifications:
              - instanceType: m1.small
                ami: ami-04681a1dbd79675a5
                keyName: my-key
                availabilityZone: us-west-2a
              - instanceType: m5.large
                ami: ami-04681a1dbd79675a5
                keyName: my-key
                availabilityZone: us-west-2a

  - title: One template, spread over several subnets
    description: Each override changes only the subnet. The subnets are those of the VPC that a setting names.
    needs: [aws:ec2/launchTemplate:LaunchTemplate, aws:ec2/getSubnets:getSubnets]
    program: |
      config:
        vpcId:
          description: A VPC with two subnets or more.

      variables:
        subnets:
          fn::invoke:
            function: aws.ec2.getSubnets
            arguments:
              filters:
                - name: vpc-id
                  values: ["${vpcId}"]

      resources:
        template:
          type: aws.ec2.LaunchTemplate
          properties:
            imageId: ami-04681a1dbd79675a5
            instanceType: m1.small
            keyName: some-key

        fleet:
          type: aws.ec2.SpotFleetRequest
          properties:
            iamFleetRole: arn:aws:iam::123456789012:role/spot-fleet
            spotPrice: "0.005"
            targetCapacity: 2
            validUntil: "2030-11-04T20:44:20Z"
            launchTemplateConfigs:
              - launchTemplateSpecification:
                  id: ${template.id}
                  version: ${template.latestVersion}
                overrides:
                  - subnetId: ${subnets.ids[0]}
                  - subnetId: ${subnets.ids[1]}

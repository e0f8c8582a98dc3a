ROSTemplateFormatVersion: '2015-09-01'
Description: Queues for a cluster, sized by its stage and region.

Parameters:
  ClusterId:
    Type: String
    Description: The cluster that gets the queues.
  Stage:
    Type: String
    Default: test
    AllowedValues: [test, live]
  MaxCount:
    Type: Number
    Default: 4
    MaxValue: 100
  VSwitchIds:
    Type: CommaDelimitedList
    Default: vsw-a, vsw-b
  HostnamePrefix:
    Type: String
    Default: Null

Mappings:
  Nodes:
    test: {Type: ecs.c7.large, Disk: cloud_ssd, Size: '40'}
    live: {Type: ecs.c7.4xlarge, Disk: cloud_essd, Size: 200}
  Images:
    cn-hangzhou: {Id: centos-hangzhou}
    cn-beijing: {Id: centos-beijing}

Conditions:
  IsLive: !Equals [!Ref Stage, live]
  IsTest: !Not [IsLive]

Resources:
  Batch:
    Type: ALIYUN::EHPC::Queue
    Properties:
      ClusterId: !Ref ClusterId
      QueueName: !Sub '${ALIYUN::StackName}-${Stage}'
      MaxCount: !Ref MaxCount
      MinCount: !If [IsLive, 1, 0]
      HostnamePrefix: !Ref HostnamePrefix
      VSwitchIds: !Ref VSwitchIds
      ComputeNodes:
        - InstanceType: !FindInMap [Nodes, !Ref Stage, Type]
          ImageId: !FindInMap [Images, !Ref ALIYUN::Region, Id]
          SpotStrategy: !If [IsTest, SpotAsPriceGo, !Ref ALIYUN::NoValue]
          SystemDisk:
            Category: !FindInMap [Nodes, !Ref Stage, Disk]
            Size: !FindInMap [Nodes, !Ref Stage, Size]
  Urgent:
    Type: ALIYUN::EHPC::Queue
    Condition: IsLive
    DeletionPolicy: Retain
    Properties:
      ClusterId: !Ref ClusterId
      QueueName: !Join ['-', [!GetAtt Batch.QueueName, urgent]]
      ComputeNodes: !GetAtt Batch.ComputeNodes
      VSwitchIds: [!Select [0, !Ref VSwitchIds]]
  Nightly:
    Type: ALIYUN::EHPC::Queue
    DependsOn: [Urgent, Batch]
    Properties:
      ClusterId: !Ref ClusterId
      QueueName: nightly
      HostnameSuffix: !Join ['.', !Ref VSwitchIds]

Outputs:
  BatchId:
    Value: !Ref Batch
  UrgentName:
    Condition: IsLive
    Value: !GetAtt Urgent.QueueName

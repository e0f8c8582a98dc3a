# An E-HPC queue as a ROS template. A parameter that stays null leaves its property unset.
ROSTemplateFormatVersion: '2015-09-01'
Parameters:
  ClusterId:
    Type: String
    Description:
      en: The cluster that gets the queue.
    Default: Null
    Required: false
  ComputeNodes:
    Type: Json
    Description:
      en: The kinds of machine that the queue may start.
    Default: Null
    Required: false
    MinLength: 0
    MaxLength: 10
    AssociationProperty: List[Parameter]
  VSwitchIds:
    Type: Json
    Default: Null
    Required: false
    MaxLength: 5
  Scales:
    Type: Boolean
    Default: true
  MaxCount:
    Type: Number
    Default: 8
  HostnamePrefix:
    Type: String
    Default: Null
    Required: false
  InitialCount:
    Type: Number
    Default: Null
    Required: false
Resources:
  batch:
    Type: ALIYUN::EHPC::Queue
    Properties:
      ClusterId: !Ref ClusterId
      QueueName: batch
      EnableScaleIn: !Ref Scales
      EnableScaleOut: !Ref Scales
      MinCount: 0
      MaxCount: !Ref MaxCount
      InitialCount: !Ref InitialCount
      HostnamePrefix: !Ref HostnamePrefix
      VSwitchIds: !Ref VSwitchIds
      ComputeNodes:
        Ref: ComputeNodes
Outputs:
  Id:
    Value: !Ref batch
  MaxCount:
    Value: !GetAtt batch.MaxCount
  VSwitchIds:
    Value:
      Fn::GetAtt: [batch, VSwitchIds]
  CreateTime:
    Description: When the queue was made.
    Value:
      Fn::GetAtt: [batch, CreateTime]

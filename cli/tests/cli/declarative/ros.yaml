ROSTemplateFormatVersion: 2015-09-01
Parameters:
  Env: {Type: String, Default: test, AllowedValues: [test, live], Label: {en: Stage}}
  Count: {Type: Number, Default: '3', MaxValue: 9}
  Marks: {Type: CommaDelimitedList, Default: 'a, b'}
  Shelves: {Type: Json, Default: Null, MaxLength: 1}
  Password: {Type: String, NoEcho: 'true', Default: Null, AllowedPattern: '[a-z]+', ConstraintDescription: Letters only}
Mappings:
  ByRegion:
    north: {test: small, live: large}
    south: {test: large}
Conditions:
  IsLive: !Equals [!Ref Env, live]
  IsSmall: !Equals [!FindInMap [ByRegion, !Ref ALIYUN::Region, !Ref Env], small]
  Both: !And [!Not [IsLive], !Condition IsSmall]
Resources:
  First:
    Type: ALIYUN::Stock::Crate
    Properties:
      Label: !Sub ['${ALIYUN::StackName}-${Count}-${Own}-${!Plain}', {Own: !Select [1, [x, y]]}]
      Count: !Ref Count
      Weight: '1.5'
      Sealed: 'True'
      Size: !FindInMap [ByRegion, !Ref ALIYUN::Region, !Ref Env]
      Marks: !Ref Marks
      Shelves: !Ref Shelves
      Tags: {Number: 40, Password: !Ref Password, Both: !If [Both, both, !Ref ALIYUN::NoValue]}
  Found:
    Type: DATASOURCE::Stock::Crate
    Properties:
      Label: !Join ['/', [!Select ['0', !GetAtt First.Marks], !Join ['', !Ref Marks]]]
  Spare:
    Type: ALIYUN::Stock::Crate
    Condition: IsLive
    Properties: {Label: !Ref First}
  Last:
    Type: ALIYUN::Stock::Crate
    DependsOn: [Spare, First]
    DeletionPolicy: Retain
    Properties:
      Label: !Sub '${Found.Label}'
Outputs:
  Count: {Value: !GetAtt [First, Count]}
  Spare: {Condition: IsLive, Value: !GetAtt Spare.Label}

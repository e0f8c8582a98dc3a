"""Points Alibaba's own SDK at the stand-in: `python sdk_check.py URL`."""

import json
import sys
from collections.abc import Callable

from alibabacloud_ros20190910 import models
from alibabacloud_ros20190910.client import Client
from alibabacloud_tea_openapi.exceptions import AlibabaCloudException
from alibabacloud_tea_openapi.utils_models import Config

REGION = "cn-hangzhou"
# Every kind of character that the canonical query treats in its own way.
AWKWARD = "a b*c~d+e/f=g&h%i é"
TEMPLATE = {
    "ROSTemplateFormatVersion": "2015-09-01",
    "Parameters": {"Prefix": {"Type": "String"}},
    "Resources": {
        "Q": {"Type": "ALIYUN::EHPC::Queue", "Properties": {"HostnamePrefix": {"Ref": "Prefix"}}}
    },
    "Outputs": {"Prefix": {"Value": {"Fn::GetAtt": ["Q", "HostnamePrefix"]}}},
}
BODY = json.dumps(TEMPLATE)


def client(key: str, secret: str, token: str | None = None) -> Client:
    """With a key of its own, so that the SDK looks for no other credentials."""
    config = Config(protocol="http", endpoint=sys.argv[1].removeprefix("http://"))
    config.access_key_id, config.access_key_secret = key, secret
    if token:
        config.security_token = token
    return Client(config)


def refusal(call: Callable[[], object]) -> str:
    try:
        call()
    except AlibabaCloudException as error:
        return str(error.code)
    return "accepted"


def create(prefix: str) -> str:
    parameter = models.CreateStackRequestParameters("Prefix", prefix)
    request = models.CreateStackRequest(
        region_id=REGION,
        stack_name="checked",
        client_token="first",
        template_body=BODY,
        parameters=[parameter],
    )
    return str(ros.create_stack(request).body.stack_id)


def update(prefix: str) -> None:
    parameter = models.UpdateStackRequestParameters("Prefix", prefix)
    ros.update_stack(
        models.UpdateStackRequest(
            region_id=REGION, stack_id=stack_id, template_body=BODY, parameters=[parameter]
        )
    )


def get() -> models.GetStackResponseBody:
    return ros.get_stack(models.GetStackRequest(region_id=REGION, stack_id=stack_id)).body


ros = client("test", "test")
stack_id = create(AWKWARD)
assert create(AWKWARD) == stack_id
assert refusal(lambda: create("other")) == "InvalidIdempotenceParameter"
assert [get().status, get().status] == ["CREATE_IN_PROGRESS", "CREATE_COMPLETE"]
assert get().outputs == [{"OutputKey": "Prefix", "OutputValue": AWKWARD}]
template = ros.get_template(models.GetTemplateRequest(region_id=REGION, stack_id=stack_id))
assert template.body.template_body == BODY

assert refusal(lambda: update(AWKWARD)) == "NotSupported"
update("")
assert refusal(lambda: update("third")) == "ActionInProgress"
assert (get().status, get().outputs[0]["OutputValue"]) == ("UPDATE_COMPLETE", "")

listing = models.ListStacksRequest(region_id=REGION)
listed = client("STS.test", "temporary", "session/token+=").list_stacks(listing).body.stacks
assert [(it.stack_id, it.stack_name) for it in listed] == [(stack_id, "checked")]
assert refusal(lambda: client("test", "wrong").list_stacks(listing)) == "SignatureDoesNotMatch"

ros.delete_stack(models.DeleteStackRequest(region_id=REGION, stack_id=stack_id))
assert get().status == "DELETE_IN_PROGRESS"
assert refusal(get) == "StackNotFound"
print("the SDK agrees")

"""One shape of program, as large as the setting `count` says."""

from collections.abc import Callable

import pentaform as pf
import pentaform_host as host


def chain(count: int) -> None:
    last = host.Value("first", input=0)
    for number in range(count):
        last = host.Value(f"value{number}", input=last.output)


def fan_in(count: int) -> None:
    each = [host.Value(f"value{number}", input=number) for number in range(count)]
    host.Value("all", input=[value.output for value in each])


def callbacks(count: int) -> None:
    for number in range(count):
        doubled = host.Value(f"value{number}", input=number).id.apply(lambda id: id + id)
        host.Value(f"doubled{number}", input=doubled)


def secrets(count: int) -> None:
    for number in range(count):
        pf.log.info(pf.format("made {}", host.Password(f"password{number}").id))


def blocks(count: int) -> None:
    import pentaform_aws as aws

    aws.rds.ParameterGroup(
        "group",
        family="mysql8.0",
        parameters=[{"name": f"name{number}", "value": "1"} for number in range(count)],
    )


def history(count: int) -> None:
    host.Value("value", input=count)


SHAPES: list[Callable[[int], None]] = [chain, fan_in, callbacks, secrets, blocks, history]
shape = next(it for it in SHAPES if it.__name__ == pf.config.require("shape"))
shape(pf.config.require_int("count"))

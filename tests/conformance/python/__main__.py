"""Runs the scenario that the stack's `scenario` setting names (../README.md)."""

import pentaform as pf

import callbacks
import failures
import resources
import values

SCENARIOS = {
    "absent-required": failures.absent_required,
    "apply": callbacks.apply,
    "assets": values.assets,
    "components": resources.components,
    "config": values.config,
    "exits-early": failures.exits_early,
    "failing-callback": failures.failing_callback,
    "functions": resources.functions,
    "get": resources.get,
    "json": values.json,
    "list-of-args": callbacks.list_of_args,
    "logging": values.logging,
    "missing-property": failures.missing_property,
    "nested": values.nested,
    "optional": values.optional,
    "options": resources.options,
    "output-as-text": failures.output_as_text,
    "resource-in-apply": callbacks.resource_in_apply,
    "secrets": values.secrets,
    "stack-reference": values.stack_reference,
    "throws": failures.throws,
    "unknowns": values.unknowns,
    "values": values.values,
    "wrong-property": failures.wrong_property,
}

SCENARIOS[pf.config.require("scenario")]()

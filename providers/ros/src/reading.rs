//! From stacks to objects: refreshing, finding by id, and data sources.

use pentaform_runtime::provider::{Failure, Object, Ticket};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::{FunctionId, Owner, Property, ResourceId, Type};
use serde_json::Value as Json;

use crate::changes::sound;
use crate::stacks::{Stack, Stacks};
use crate::stored::{Health, Stored};
use crate::template::{ID_OUTPUT, Template, output_key, properties_in};
use crate::{Account, STACK_PREFIX, edge, stack_name};

impl Account {
    /// A resource without a physical id goes by its stack's.
    pub(crate) fn object(&self, resource: ResourceId, stacks: &Stacks, stack: &Stack) -> Object {
        let id = stack.output(ID_OUTPUT).and_then(Json::as_str);
        let id = id.filter(|it| !it.is_empty()).unwrap_or(&stack.stack_id);
        let stored = Stored {
            stack_id: stack.stack_id.clone(),
            region: stacks.region.to_owned(),
            health: Health::of(&stack.status),
            template: None,
        };
        stored.kept_in(Object {
            id: Some(id.to_owned()),
            outputs: self.attributes(&self.model[resource].outputs, stack),
            ..Object::default()
        })
    }

    fn attributes(&self, attributes: &[Property], stack: &Stack) -> Properties {
        let read = |attribute: &Property| {
            let json = stack.output(&output_key(attribute))?;
            let value = edge::from_wire(&self.model, &attribute.ty, json);
            if value.is_none() {
                let (stack, name) = (&stack.stack_name, attribute.wire_name());
                (self.log)(format!(
                    "the attribute {name} of the stack {stack} is not of its property's type, and is left out"
                ));
            }
            Some((
                attribute.name.clone(),
                value.filter(|it| *it != Value::Null)?,
            ))
        };
        attributes.iter().filter_map(read).collect()
    }

    pub(crate) fn read_stack(
        &self,
        resource: ResourceId,
        prior: &Object,
    ) -> Result<Option<Object>, Failure> {
        let stored = Stored::of(prior)?;
        let stacks = self.stacks(Some(&stored), None);
        let Some(stack) = stacks.settled(&stored.stack_id)? else {
            return Ok(None);
        };
        let object = self.with_template(resource, &stacks, &stack)?;
        let mut object = object.ok_or_else(|| {
            let name = &stack.stack_name;
            Failure::new(format!(
                "the stack {name} no longer holds just this resource; restore its template, or \
                 let go of it with `pentaform state rm`"
            ))
        })?;
        // ROS has no outputs for a stack that has failed.
        if stack.output(ID_OUTPUT).is_none() && Health::of(&stack.status) != Health::Sound {
            (object.id, object.outputs) = (prior.id.clone(), prior.outputs.clone());
        }
        // A sound stack may still have other secrets than state says.
        if stored.health == Health::Unsettled && Health::of(&stack.status) == Health::Sound {
            object = Stored::of(&object)?.unsettled(&object);
        }
        // Those that `find_stack` added have not drifted.
        let is_input = |name: &String| {
            self.model
                .property(Owner::Outputs(resource), name)
                .is_none()
        };
        let added = prior.outputs.clone().into_iter();
        object
            .outputs
            .extend(added.filter(|(name, _)| is_input(name)));
        Ok(Some(object))
    }

    /// `id` is a physical id, or the id or name of a stack.
    pub(crate) fn find_stack(&self, resource: ResourceId, id: &str) -> Result<Object, Failure> {
        let stacks = self.stacks(None, None);
        let mut candidates = stacks.list()?;
        candidates.retain(|it| it.stack_name.starts_with(STACK_PREFIX));
        let is_named = |it: &Stack| it.stack_id == id || it.stack_name == id;
        if candidates.iter().any(is_named) {
            candidates.retain(is_named);
        }
        let mut found = Vec::new();
        for listed in &candidates {
            // Another resource's stack may be busy for a long time.
            let stack = match is_named(listed) {
                true => stacks.settled(&listed.stack_id)?,
                false => (stacks.get(&listed.stack_id, "Enabled")?)
                    .filter(|it| it.output(ID_OUTPUT).is_some_and(|own| own == id)),
            };
            if let Some(stack) = stack {
                let object = self.with_template(resource, &stacks, &stack)?;
                found.extend(object.map(|object| (stack.stack_name, object)));
            }
        }
        let (wire_type, region) = (self.model[resource].header.wire_name(), stacks.region);
        let mut object = match <[_; 1]>::try_from(found) {
            Ok([(_, object)]) => object,
            Err(found) if found.is_empty() => {
                return Err(Failure::new(format!(
                    "no stack that Pentaform made in {region} holds an {wire_type} with the id {id:?}"
                )));
            }
            Err(found) => {
                let names = Vec::from_iter(found.into_iter().map(|(name, _)| name)).join(", ");
                return Err(Failure::new(format!(
                    "several stacks hold an {wire_type} with the id {id:?}; give one of their names: {names}"
                )));
            }
        };
        // An import takes its inputs from the outputs, and not every property is an attribute.
        for (name, held) in Stored::of(&object)?.template.into_iter().flatten() {
            if let (None, Some(held)) = (self.model.property(Owner::Outputs(resource), &name), held)
            {
                object.outputs.insert(name, held.into());
            }
        }
        Ok(object)
    }

    /// What [`properties_in`] finds in the stack's template.
    pub(crate) fn held(
        &self,
        resource: ResourceId,
        stacks: &Stacks,
        id: &str,
    ) -> Result<Option<Properties>, Failure> {
        // Reading changes nothing, however it fails.
        let template = stacks.template(id).map_err(Failure::new)?;
        Ok(template.and_then(|it| properties_in(&it, self.model[resource].header.wire_name())))
    }

    /// The object, with the inputs that its stack has. `None` if that is not one of ours for this
    /// type: an update or a deletion would take whatever else is in it.
    fn with_template(
        &self,
        resource: ResourceId,
        stacks: &Stacks,
        stack: &Stack,
    ) -> Result<Option<Object>, Failure> {
        let schema = &self.model[resource];
        let Some(held) = self.held(resource, stacks, &stack.stack_id)? else {
            return Ok(None);
        };
        let input = |(wire_name, held): (String, Value)| {
            let json = held.is_known().then(|| held.to_json());
            let property = schema
                .inputs
                .iter()
                .find(|it| it.wire_name() == wire_name)?;
            let value = json.and_then(|it| edge::from_wire(&self.model, &property.ty, &it));
            Some((property.name.clone(), value.map(|it| it.to_json())))
        };
        let object = self.object(resource, stacks, stack);
        let stored = Stored {
            template: Some(held.into_iter().filter_map(input).collect()),
            ..Stored::of(&object)?
        };
        Ok(Some(stored.kept_in(object)))
    }

    /// ROS evaluates a data source only in a stack, so one is made for the moment.
    pub(crate) fn query(
        &self,
        id: FunctionId,
        arguments: &Properties,
    ) -> Result<Properties, Failure> {
        let function = &self.model[id];
        let attributes = match function.result {
            Some(Type::Object(result)) => &self.model[result].properties[..],
            _ => &[],
        };
        let arguments = edge::to_wire(&self.model, Owner::Arguments(id), arguments);
        let template = Template::new(function.header.wire_name(), &arguments, attributes)?;
        let name = stack_name(&function.header.name, &Ticket::fresh());
        let stacks = self.stacks(None, None);
        let stack_id = stacks.create(&name, &template)?;
        let stack = stacks.settled(&stack_id).and_then(sound);
        if let Err(fault) = stacks.delete(&stack_id) {
            (self.log)(format!(
                "the stack {name} may be left over, and can be deleted: {fault}"
            ));
        }
        Ok(self.attributes(attributes, &stack?))
    }
}
